#include "search/step_words.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/options.h"
#include "formats/variables.h"
#include "search/step.h"

#include <string.h>

/* The step may have a variable of its own making, as after PATH=$PWD/tools:$PATH in a script. */
static Env environment_under(Arena *arena, Env own, Env origin, Changes differences)
{
    Changes changes = {0};
    VEC_EACH (listed, differences) {
        const char *name = (*listed)->variable, *now = (*listed)->value;
        const char *was = env_get(origin, name), *value = env_get(own, name);
        if (value == was || str_equal(value, was))
            VEC_PUSH(arena, &changes, *listed);
        else if (!str_is_empty(was) && str_contains(value, was))
            VEC_PUSH(arena, &changes,
                     change_new(arena, (Change){CHANGE_SET, name, str_replace(arena, value, was, now ? now : "")}));
    }
    return changes_apply(arena, changes, own);
}

/* Replaces the first run of words that equals `from`. */
static StrList with_words_replaced(Arena *arena, StrList words, StrList from, StrList to)
{
    for (size_t start = 0; from.count && start + from.count <= words.count; start++) {
        size_t same = 0;
        while (same < from.count && str_equal(words.items[start + same], from.items[same]))
            same++;
        if (same < from.count)
            continue;
        StrList changed = strlist_copy(arena, (StrList){words.items, start});
        strlist_extend(arena, &changed, to);
        strlist_extend(arena, &changed, (StrList){words.items + start + same, words.count - start - same});
        return changed.count ? changed : words;
    }
    return words;
}

/* Replaces a path wherever it is a whole word or follows an option, as in -I/old/include or -ccbin=/old/g++. */
static void replace_path(Arena *arena, StrList words, const char *from, const char *to)
{
    VEC_EACH (word, words) {
        const char *start = strchr(*word, '/');
        if (start && to && (start == *word || **word == '-') && path_is_inside(start, from))
            *word = str_format(arena, "%.*s%s%s", (int)(start - *word), *word, to, start + strlen(from));
    }
}

static StrList words_under(Arena *arena, StrList words, Env origin, Env env, const char *name)
{
    const char *usual = variable_facts(name).program, *was = env_get(origin, name), *now = env_get(env, name);
    was = was || !usual ? was : env_which(arena, origin, usual);
    now = now || !usual ? now : env_which(arena, env, usual);
    const bool is_compiler = usual && was && now;
    if (was && str_fits(was, "/?*") && !strchr(was, ' ') && (is_compiler || !str_fits(was, "/usr /usr/")))
        replace_path(arena, words, was, now);
    else if (was && (is_compiler || was[strspn(was, " ")] == '-' || variable_has(name, VARIABLE_FLAGS)))
        words =
            with_words_replaced(arena, words, text_shell_split(arena, was), text_shell_split(arena, now ? now : ""));
    /* CMake writes down where PATH led it. */
    VEC_EACH (word, words) {
        const char *path = str_equal(name, "PATH") ? strchr(*word, '/') : NULL;
        if (path && str_equal(env_which(arena, origin, path_name(path)), path))
            replace_path(arena, (StrList){word, 1}, path, env_which(arena, env, path_name(path)));
    }
    return words;
}

Program step_under(Arena *arena, const Program *step, Env origin, Env env)
{
    const Changes differences = changes_between(arena, origin, env);
    Program changed = {.folder = step->folder, .argv = strlist_copy(arena, step->argv)};
    changed.env = environment_under(arena, step->env, origin, differences);
    VEC_EACH (difference, differences)
        changed.argv = words_under(arena, changed.argv, origin, env, (*difference)->variable);
    return changed;
}

void step_change_words(Arena *arena, Program *step, Changes changes)
{
    VEC_EACH (change, changes)
        if ((*change)->kind == CHANGE_ADD_FLAG)
            strlist_extend(arena, &step->argv, str_split(arena, (*change)->value, " "));
        else if ((*change)->kind == CHANGE_DROP_WORD)
            for (size_t before = 0; before != step->argv.count;) {
                before = step->argv.count;
                step->argv = with_words_replaced(arena, step->argv, (*change)->words, (StrList){0});
            }
}

void step_make_folders(Arena *arena, Program *step)
{
    static const char script[] = "command -p mkdir -p \"$0\" \"$1\" && cd \"$1\" && shift && exec \"$@\"";
    const char *output = step_output(arena, step);
    const char *folder = output ? path_parent(arena, path_from(arena, step->folder, output)) : step->folder;
    if (path_exists(folder) && path_exists(step->folder))
        return;
    StrList argv = STRLIST(arena, "/bin/sh", "-c", script, folder, step->folder);
    strlist_extend(arena, &argv, step->argv);
    step->argv = argv;
    step->folder = "/";
}

/* nvcc and gcc take options from variables too. */
static bool environment_writes(Arena *arena, Env env)
{
    const StrList names = env_names(arena, env);
    VEC_EACH (name, names) {
        const bool is_read_directly = str_fits(*name, "NVCC_*FLAGS OMPI_*FLAGS");
        const StrList options = options_in_text(arena, is_read_directly ? env_get(env, *name) : NULL);
        VEC_EACH (option, options)
            if (option_has(*option, OPTION_OUTPUT) || option_has(*option, OPTION_WRITES))
                return true;
    }
    return false;
}

/* The linker and the assembler have too many ways to write a file, as -Wl,--gc-sections,-Map=app.map does. */
static bool hands_on_a_file(Arena *arena, const char *option)
{
    return str_fits(option, "-W[lap],* -X* --*-options*") && !option_has(option, OPTION_OUTPUT) &&
           str_capture(arena, option, "(?<!-rpath|-rpath-link|-soname|-L)[,= ][^-,=][^,]*[./]");
}

bool step_write_to(Arena *arena, Program *step, const char *scratch)
{
    const StrList words = step->argv;
    const char *output = step_output(arena, step);
    /* A cache would keep what a trial compiled, and answer the next one from memory. */
    const size_t first = step_compiler_place(step);
    StrList kept = STRLIST(arena, words.items[first]);
    for (size_t at = first + 1, length; at < words.count; at += length) {
        length = option_length(words, at);
        const StrList option = {words.items + at, length};
        const char *text = strlist_join(arena, option, " ");
        if (option_has(text, OPTION_WRITES) || hands_on_a_file(arena, text))
            return false;
        if (!option_has(text, OPTION_OUTPUT))
            strlist_extend(arena, &kept, option);
    }
    STRLIST_ADD(arena, &kept, "-o", path_join(arena, scratch, output ? path_name(output) : "a.out"));
    /* A Fortran compiler writes its modules into the current folder. */
    if (str_fits(step_source(step), "*.[fF]*"))
        STRLIST_ADD(arena, &kept, str_format(arena, "-J%s", scratch));
    const StrList names = env_names(arena, step->env);
    VEC_EACH (name, names)
        if (variable_has(*name, VARIABLE_WRITES))
            step->env = env_with(arena, step->env, *name, NULL);
    step->env = env_with(arena, env_with(arena, step->env, "CCACHE_DISABLE", "1"), "TMPDIR", scratch);
    step->argv = kept;
    /* A project's own script may be called gcc, and do anything. */
    const char *program = strchr(kept.items[0], '/') ? path_from(arena, step->folder, kept.items[0])
                                                     : env_which(arena, step->env, kept.items[0]);
    const char *head = file_head(arena, program, sizeof "#!");
    const bool is_toolchains_script =
        str_fits(path_name(program), "nvcc mpi*") && !path_is_inside(program, step->folder);
    return head && (str_starts(head, "\177EL") || is_toolchains_script) &&
           !str_equal(path_name(path_real(arena, program)), "sccache") && !environment_writes(arena, step->env);
}
