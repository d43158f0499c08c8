#include "repair/build/build_options.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/variables.h"
#include "project/build_folder.h"
#include "repair/build/make_variable.h"
#include "search/command_words.h"
#include "search/step.h"

#include <string.h>

static const char *cmake_folder(const Failure *failure)
{
    const Leftovers *leftovers = &failure->leftovers;
    return leftovers->cmake_folder                                     ? leftovers->cmake_folder
           : cache_cmake_tree(failure->arena, leftovers->older_folder) ? leftovers->older_folder
                                                                       : NULL;
}

static bool has_run(const Failure *failure, const char *programs)
{
    VEC_EACH (program, failure->recording.programs)
        if (str_fits(path_name((*program)->path), programs))
            return true;
    return false;
}

static const char *place_in(Arena *arena, const char *path, size_t line)
{
    const char *here = path_absolute(arena, ".");
    return str_format(arena, "%s:%zu", path_is_inside(path, here) && here[1] ? path + strlen(here) + 1 : path, line);
}

/* The files that describe the build, as far as the recording shows them. What CMake generates is left out. */
static StrList description_files(const Failure *failure, const char *readers, const char *names)
{
    StrList files = {0};
    VEC_EACH (program, failure->recording.programs) {
        if (!str_fits(path_name((*program)->path), readers))
            continue;
        VEC_EACH (file, (*program)->files)
            if ((file->uses & FILE_READ) && str_fits(path_name(file->path), names) &&
                !str_fits(file->path, "*.so *.so.* *.d /etc/* /usr/share/* */share/cmake* */bin/*") &&
                (str_ends(file->path, "/CMakeCache.txt") || !build_folder_around(failure->arena, file->path)))
                strlist_push_new(failure->arena, &files, file->path);
    }
    return files;
}

/* The last make that read this file, or a make that failed if one did. */
static const Program *reader_of(const Failure *failure, const char *path)
{
    const Program *reader = NULL;
    VEC_EACH (program, failure->recording.programs) {
        if (!program_is_make(*program) || (reader && reader->status && !(*program)->status))
            continue;
        VEC_EACH (file, (*program)->files)
            if ((file->uses & FILE_READ) && str_equal(file->path, path))
                reader = *program;
    }
    return reader;
}

/* `added_to` gets the names of the variables that stand before a +=. */
static void add_makefile(const Failure *failure, const char *path, BuildOptions *options, StrList *added_to)
{
    Arena *arena = failure->arena;
    const Program *make = reader_of(failure, path);
    const StrList lines = str_fields(arena, failure_file(failure, path), '\n');
    for (size_t first = 0, next; first < lines.count; first = next) {
        const char *line = str_trim(arena, lines.items[first]);
        for (next = first + 1; str_ends(line, "\\") && next < lines.count; next++)
            line = str_format(arena, "%.*s %s", (int)strlen(line) - 1, line, str_trim(arena, lines.items[next]));
        const char *name = strchr(line, '=') ? str_capture(arena, line, "^(?:export +)?(\\w+)\\s*[:?+]?=") : NULL;
        if (str_contains(line, "+="))
            STRLIST_ADD(arena, added_to, str_capture(arena, line, "(\\w+)\\s*\\+="));
        if (name)
            VEC_PUSH(arena, options,
                     {HELD_BY_MAKEFILE, name, str_capture(arena, line, "=\\s*([^#]*?)\\s*(?:#|$)"),
                      .origin = place_in(arena, path, first + 1), .make = make});
    }
}

static void add_cache(const Failure *failure, const char *folder, BuildOptions *options)
{
    Arena *arena = failure->arena;
    const char *cache = failure_file(failure, path_join(arena, folder, "CMakeCache.txt"));
    const StrList lines = str_split(arena, cache, "\r\n");
    VEC_EACH (line, lines) {
        const char *name = str_capture(arena, *line, "^(\\w+):(?:BOOL|STRING|UNINITIALIZED)=");
        if (name)
            VEC_PUSH(arena, options,
                     {HELD_BY_CACHE, name, str_after(*line, "="),
                      .is_boolean = str_starts(*line + strlen(name), ":BOOL") && !str_starts(name, "CMAKE_") &&
                                    !str_contains(cache, str_format(arena, "\n%s-ADVANCED", name))});
    }
}

BuildOptions build_options_read(const Failure *failure)
{
    Arena *arena = failure->arena;
    BuildOptions options = {0};
    const StrList words = command_all_words(arena, failure_command(failure));
    VEC_EACH (word, words) {
        const char *name = str_capture(arena, *word, "^(?:-D)?([A-Za-z_]\\w*|--(?:with|enable)-[\\w-]+)(?::\\w+)?=");
        if (name)
            VEC_PUSH(arena, &options, {HELD_BY_COMMAND, name, str_after(*word, "="), *word});
    }
    VEC_EACH (entry, failure->env.entries) {
        const char *name = str_slice(arena, *entry, strcspn(*entry, "="));
        if (str_contains(name, "ARCH") && variable_has(name, VARIABLE_CHOOSES))
            VEC_PUSH(arena, &options, {HELD_BY_ENVIRONMENT, name, str_after(*entry, "=")});
    }
    add_cache(failure, cmake_folder(failure), &options);
    const StrList makefiles = description_files(failure, "make gmake", "*");
    StrList added_to = {0};
    VEC_EACH (makefile, makefiles)
        add_makefile(failure, *makefile, &options, &added_to);
    VEC_EACH (option, options)
        option->is_a_list = option->make && (str_starts(option->value, "-") || str_contains(option->value, " -") ||
                                             strlist_has(added_to, option->name));
    return options;
}

/* Passes NAME=value to CMake, Meson or make. If the command has no way to take it, the result's kind is CHANGE_UNSET.
 */
static Change change_that_gives(const Failure *failure, const char *name, const char *value, bool to_make)
{
    Arena *arena = failure->arena;
    const StrList command = failure_command(failure);
    const char *assignment = str_format(arena, "%s=%s", name, value),
               *definition = str_format(arena, "-D%s", assignment);
    const char *folder = failure->leftovers.older_folder;
    if (!to_make && (command_runs(arena, command, "cmake") || command_runs(arena, command, "meson")))
        return (Change){CHANGE_ADD_OPTION, command_runs(arena, command, "cmake") ? "cmake" : "meson", definition};
    if (!to_make && cache_cmake_tree(arena, folder))
        return (Change){CHANGE_RUN_FIRST, .value = text_shell_line(arena, STRLIST(arena, "cmake", definition, folder))};
    /* scikit-build and many a script hand this on. */
    if (!to_make && has_run(failure, "cmake"))
        return change_appending(arena, failure->env, "CMAKE_ARGS", text_shell_word(arena, definition));
    if (command_runs(arena, command, "make"))
        return (Change){CHANGE_ADD_OPTION, "make", assignment};
    return has_run(failure, "make gmake")
               ? change_appending(arena, failure->env, "MAKEFLAGS", str_replace(arena, assignment, " ", "\\ "))
               : (Change){CHANGE_UNSET};
}

/* NULL for the CHANGE_UNSET by which change_that_gives says that there is no way. */
static const Change *with_origin(const Failure *failure, Change change, const char *origin)
{
    change.evidence = EVIDENCE_SEEN;
    change.origin = origin;
    return change.kind == CHANGE_UNSET ? NULL : change_new(failure->arena, change);
}

const Change *build_option_supply(const Failure *failure, const char *name, const char *value)
{
    const BuildOptions options = build_options_read(failure);
    VEC_EACH (option, options)
        if (option->holder == HELD_BY_COMMAND && str_equal(option->name, name))
            return build_option_set(failure, option, value);
    return with_origin(failure, change_that_gives(failure, name, value, false), NULL);
}

const Change *build_option_set(const Failure *failure, const BuildOption *option, const char *value)
{
    Arena *arena = failure->arena;
    if (option->holder == HELD_BY_ENVIRONMENT)
        return with_origin(failure, (Change){CHANGE_SET, option->name, value}, NULL);
    if (option->holder == HELD_BY_CACHE)
        return with_origin(failure, change_that_gives(failure, option->name, value, false), option->origin);
    if (option->holder == HELD_BY_MAKEFILE) {
        const MakeSetting setting = make_setting_for(failure, option, value);
        if (!setting.value)
            return NULL;
        return with_origin(failure,
                           setting.by_environment ? (Change){CHANGE_SET, option->name, setting.value}
                                                  : change_that_gives(failure, option->name, setting.value, true),
                           option->origin);
    }
    const char *word = str_format(arena, "%.*s%s", (int)(option->value - option->word), option->word, value);
    return with_origin(failure, (Change){CHANGE_REPLACE_WORD, option->word, .words = STRLIST(arena, word)}, NULL);
}

const Change *build_option_redirect(const Failure *failure, const BuildOption *option, const char *from, const char *to)
{
    enum { MOST_LEVELS_UP = 2 };
    Arena *arena = failure->arena;
    /* PREFIX=/usr would find the compiler, and install there. */
    if (variable_has(option->name, VARIABLE_STAYS))
        return NULL;
    /* A program that is missing can be compared by its name only. */
    const bool by_name = !path_exists(from);
    const char *held = str_capture(arena, option->value, "^(/.*?)/*$");
    for (int up = 0; up <= MOST_LEVELS_UP; up++) {
        if (by_name ? str_equal(from, held) : path_same_file(from, option->value))
            return build_option_set(failure, option, to);
        from = path_parent(arena, from);
        to = path_parent(arena, to);
    }
    return NULL;
}

/* Whether a line of the CMake file `path` names the source, or adds a folder that holds it. */
static bool lists_source(Arena *arena, const char *path, const char *line, const char *source)
{
    const char *folder = str_capture(arena, line, "(?i)^\\s*add_subdirectory\\s*\\(\\s*\"?([\\w./-]+)");
    if (folder)
        return path_is_inside(source, path_from(arena, path_parent(arena, path), folder));
    return str_contains(line, path_name(source)) &&
           str_capture(arena, line, str_format(arena, "^[^#]*(?<![\\w.-])\\Q%s\\E(?![\\w.])", path_name(source)));
}

static BuildOption switch_in_file(Arena *arena, const char *path, const char *source)
{
    const StrList lines = str_fields(arena, file_text(arena, path), '\n');
    BuildOptions open = {0}; /* one for each if() around the line, without a name unless it tests a single variable */
    VEC_EACH (line, lines) {
        const char *keyword = str_capture(arena, *line, "(?i)^\\s*(if|elseif|else|endif)\\s*\\(");
        BuildOption *innermost = open.count ? &open.items[open.count - 1] : NULL;
        if (str_fits(keyword, "[iI][fF]")) {
            VEC_PUSH(arena, &open,
                     {HELD_BY_CACHE, str_capture(arena, *line, "\\(\\s*(?:NOT\\s+)?(\\w+)\\s*\\)"),
                      str_capture(arena, *line, "\\(\\s*NOT\\s") ? "ON" : "OFF",
                      .origin = place_in(arena, path, (size_t)(line - lines.items) + 1)});
        } else if (keyword && innermost) {
            keyword = str_lower(arena, keyword);
            innermost->value = str_equal(innermost->value, "ON") ? "OFF" : "ON";
            if (str_equal(keyword, "elseif"))
                innermost->name = NULL;
            if (str_equal(keyword, "endif"))
                open.count--;
        } else if (innermost && lists_source(arena, path, *line, source)) {
            /* CMake sets these itself, whatever the command says. */
            for (size_t i = open.count; i-- > 0;)
                if (open.items[i].name && !str_fits(open.items[i].name, "*_FOUND CMAKE_* UNIX WIN32 APPLE MSVC"))
                    return open.items[i];
        }
    }
    return (BuildOption){0};
}

BuildOption build_switch_against(const Failure *failure, const char *source)
{
    Arena *arena = failure->arena;
    for (const char *folder = path_parent(arena, source); folder[1]; folder = path_parent(arena, folder)) {
        const BuildOption found = switch_in_file(arena, path_join(arena, folder, "CMakeLists.txt"), source);
        if (found.name)
            return found;
    }
    return (BuildOption){0};
}

StrList build_files_read(const Failure *failure)
{
    StrList files = description_files(failure, "make gmake", "*");
    strlist_extend(failure->arena, &files,
                   description_files(failure, "cmake python* pip* meson",
                                     "CMake*.txt *.cmake meson.build setup.py _sysconfigdata*"));
    return files;
}

const char *build_text_origin(const Failure *failure, const char *text)
{
    Arena *arena = failure->arena;
    const StrList files = build_files_read(failure);
    VEC_EACH (file, files) {
        /* Python reads the compiled form of its settings. */
        const char *module = str_capture(arena, *file, "__pycache__/([^.]*)");
        const char *path =
            module ? str_format(arena, "%s/%s.py", path_parent(arena, path_parent(arena, *file)), module) : *file;
        const StrList lines = str_fields(arena, file_text(arena, path), '\n');
        VEC_EACH (line, lines)
            if (str_contains(*line, text) && !str_starts(str_trim(arena, *line), "#"))
                return place_in(arena, path, (size_t)(line - lines.items) + 1);
    }
    return NULL;
}
