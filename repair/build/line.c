#include "repair/build/line.h"

#include "base/path.h"
#include "base/text.h"
#include "check/stacks.h"
#include "formats/secrets.h"
#include "repair/build/leftovers.h"
#include "run/foreground.h"
#include "search/command_words.h"

#include <string.h>

/* Where `now` is `was` less some fields: their numbers for cut, as in "1,3-". Otherwise NULL. */
static const char *fields_kept(Arena *arena, const char *was, const char *now, char separator)
{
    const StrList all = str_fields(arena, was, separator), kept = str_fields(arena, now, separator);
    StrList ranges = {0};
    size_t matched = 0;
    for (size_t first = 0, end; first < all.count; first = end + 1) {
        for (end = first; end < all.count && matched < kept.count && str_equal(all.items[end], kept.items[matched]);
             end++)
            matched++;
        if (end > first)
            strlist_push(arena, &ranges,
                         end == all.count   ? str_format(arena, "%zu-", first + 1)
                         : end == first + 1 ? str_format(arena, "%zu", end)
                                            : str_format(arena, "%zu-%zu", first + 1, end));
    }
    return matched == kept.count && ranges.count ? strlist_join(arena, ranges, ",") : NULL;
}

/* A long value, or one with a secret in it, is not spelled but cut from the variable. */
static const char *assignment(Arena *arena, Env shell, const Change *change)
{
    enum { LONGEST_SPELLED = 160 };
    const char *name = change->variable, *value = change->value;
    const char *was = env_get(shell, name);
    const size_t added = str_is_empty(was) || strlen(value) <= strlen(was) ? 0 : strlen(value) - strlen(was);
    if (added && str_starts(value, was))
        return str_format(arena, "%s=\"$%s\"%s", name, name, text_shell_word(arena, value + strlen(was)));
    if (added && str_ends(value, was))
        return str_format(arena, "%s=%s\"$%s\"", name, text_shell_word(arena, str_slice(arena, value, added)), name);
    const bool is_spelled = strlen(value) <= LONGEST_SPELLED && secrets_masked(arena, value, shell) == value;
    for (const char *separator = ": "; *separator && !is_spelled && !strchr(value, '\n'); separator++) {
        const char *fields = fields_kept(arena, env_get(shell, name), value, *separator);
        if (fields)
            return str_format(arena, "%s=\"$(printf %%s \"$%s\" | cut -d'%c' -f%s)\"", name, name, *separator, fields);
    }
    return str_format(arena, "%s=%s", name, text_shell_word(arena, value));
}

const char *path_as_typed(Arena *arena, const char *path)
{
    const char *here = path_absolute(arena, "."), *rest = path + strlen(here);
    return path_is_inside(path, here) && *rest == '/' && rest[1] != '-' ? rest + 1 : path;
}

static bool is_object(const char *path)
{
    return str_ends(path, ".o") && path_is_file(path);
}

static bool goes_with_its_folder(StrList set_aside, const char *path)
{
    VEC_EACH (folder, set_aside)
        if (!str_equal(*folder, path) && path_is_inside(path, *folder))
            return true;
    return false;
}

/* Objects and the files of CHANGE_CLEAN are removed, since the build is known to make them again. Other leftovers are
 * only renamed. */
static void add_set_aside(Arena *arena, Changes changes, StrList *steps)
{
    const StrList paths = changes_values(arena, changes, CHANGE_SET_ASIDE);
    StrList removal = STRLIST(arena, "rm", "-f");
    VEC_EACH (change, changes)
        VEC_EACH (path, (*change)->words)
            if ((*change)->kind == CHANGE_CLEAN)
                strlist_push_new(arena, &removal, path_as_typed(arena, *path));
    VEC_EACH (path, paths)
        if (is_object(*path))
            strlist_push_new(arena, &removal, path_as_typed(arena, *path));
    if (removal.count > 2)
        strlist_push(arena, steps, text_shell_line(arena, removal));
    VEC_EACH (path, paths)
        if (!is_object(*path) && path_exists(*path) && !goes_with_its_folder(paths, *path))
            strlist_push(arena, steps,
                         text_shell_line(arena, STRLIST(arena, "mv", path_as_typed(arena, *path),
                                                        path_as_typed(arena, leftover_new_name(arena, *path)))));
}

/* A script that read its answers from a file must get them again. */
static const char *with_its_input(Arena *arena, const char *command)
{
    off_t offset;
    const char *file = foreground_input_file(&offset) ? path_real(arena, "/dev/stdin") : NULL;
    return file ? str_format(arena, "%s <%s", command, text_shell_word(arena, path_as_typed(arena, file))) : command;
}

/* The line runs `argv` in `env` with the changes made. `folder` is the fix folder whose env.sh gives `env`, or NULL. */
static const char *line_of(const Build *build, StrList argv, Env env, const char *folder, Changes changes)
{
    Arena *arena = build->arena;
    Env shell = folder ? env : build_user_env(build);
    StrList steps = {0}, unset = {0}, set = {0};
    if (folder)
        steps = STRLIST(arena, str_format(arena, ". %s", text_shell_word(arena, path_join(arena, folder, "env.sh"))));
    Env wanted = changes_apply(arena, changes, env);
    VEC_EACH (change, changes)
        if ((*change)->stack) {
            steps = STRLIST(arena, (*change)->stack->line);
            shell = (*change)->stack->stack.env;
            wanted = changes_apply(arena, changes, shell);
        }
    const Changes differences = changes_between(arena, shell, wanted);
    VEC_EACH (difference, differences)
        if ((*difference)->kind == CHANGE_UNSET)
            strlist_push(arena, &unset, (*difference)->variable);
        else
            strlist_push(arena, &set, assignment(arena, shell, *difference));
    StrList first = {0};
    add_set_aside(arena, changes, &first);
    strlist_extend(arena, &first, changes_lines_to_run(arena, changes));
    const char *command = with_its_input(arena, text_shell_line(arena, argv));
    if (!steps.count && !changes_lines_to_run(arena, changes).count) {
        StrList words =
            STRLIST(arena, unset.count ? str_format(arena, "env -u %s", strlist_join(arena, unset, " -u ")) : NULL);
        strlist_extend(arena, &words, set);
        strlist_push(arena, &words, command);
        strlist_push(arena, &first, strlist_join(arena, words, " "));
        return strlist_join(arena, first, " && ");
    }
    if (set.count)
        strlist_push(arena, &steps, str_format(arena, "export %s", strlist_join(arena, set, " ")));
    if (unset.count)
        strlist_push(arena, &steps, str_format(arena, "unset %s", strlist_join(arena, unset, " ")));
    const bool changes_the_shell = steps.count;
    strlist_extend(arena, &steps, first);
    strlist_push(arena, &steps, command);
    return str_format(arena, changes_the_shell ? "(%s)" : "%s", strlist_join(arena, steps, " && "));
}

const char *line_for(const Build *build, Changes changes)
{
    const StrList argv = command_with(build->arena, build->job->command, changes);
    if (changes_have(changes, CHANGE_OWN_ENVIRONMENT))
        return line_of(build, argv, build_user_env(build), NULL, changes);
    return line_of(build, argv, build->env, build->result->delivery.folder, changes);
}

const char *line_through_cucanary(const Build *build, Changes changes)
{
    StrList argv = strlist_copy(build->arena, build->job->real_run);
    strlist_extend(build->arena, &argv, command_with(build->arena, build->job->command, changes));
    return line_of(build, argv, build_user_env(build), NULL, changes);
}

bool line_is_shown_whole(const Build *build, const char *line)
{
    return secrets_masked(build->arena, line, build->env) == line;
}
