/* Edits to an environment: applied to a value, and written as the shell code that does the same. */
#include "fixups/fix.h"

#include "base/embedded.h"
#include "base/text.h"

#include <string.h>

#define HEADING                                                                                                        \
    "# Written by cucanary fix. Source it before building.\n# It is rewritten with the folder, so keep your own "      \
    "lines in another file.\n"

static const char *separator_of(const EnvEdit *edit)
{
    return edit->kind == EDIT_REMOVE_FLAG ? " " : ":";
}

Env edits_apply(Arena *arena, Env env, EnvEdits edits)
{
    VEC_EACH (edit, edits) {
        if (edit_is_for_another_node(edit))
            continue;
        if (edit->kind == EDIT_SET || edit->kind == EDIT_UNSET)
            env = env_with(arena, env, edit->variable, edit->kind == EDIT_SET ? edit->value : NULL);
        else
            env = env_without_entry(arena, env, edit->variable, edit->value, separator_of(edit));
        const char *rest = env_get(env, edit->variable);
        if (edit->kind == EDIT_PREPEND)
            env = env_with(arena, env, edit->variable,
                           rest ? str_format(arena, "%s:%s", edit->value, rest) : edit->value);
    }
    return env;
}

EnvEdits edits_that_add(Arena *arena, Env before, Env after)
{
    EnvEdits edits = {0};
    VEC_EACH (entry, after.entries) {
        const char *name = str_slice(arena, *entry, strcspn(*entry, "="));
        if (strlist_has(before.entries, *entry) || !env_name_is_plain(name))
            continue;
        if (!str_ends(name, "PATH") || str_equal(name, "CUDA_PATH")) {
            if (str_is_empty(env_get(before, name)))
                VEC_PUSH(arena, &edits, {EDIT_SET, name, env_get(after, name)});
            continue;
        }
        const StrList was = env_list(arena, before, name), is = env_list(arena, after, name);
        size_t added = 0;
        while (added < is.count && !strlist_has(was, is.items[added]))
            added++;
        while (added > 0)
            VEC_PUSH(arena, &edits, {EDIT_PREPEND, name, is.items[--added]});
    }
    return edits;
}

static Env take_back(Arena *arena, Env env, const EnvEdit *edit)
{
    const char *now = env_get(env, edit->variable);
    if (edit->kind == EDIT_UNSET || edit->kind == EDIT_SET)
        return (edit->kind == EDIT_UNSET ? !now : str_equal(now, edit->value))
                   ? env_with(arena, env, edit->variable, edit->was)
                   : env;
    if (edit->kind == EDIT_REMOVE_FLAG)
        return env_with(arena, env, edit->variable, now ? str_format(arena, "%s %s", edit->value, now) : edit->value);
    EnvEdit opposite = {edit->kind == EDIT_PREPEND ? EDIT_REMOVE : EDIT_PREPEND, edit->variable, edit->value};
    return edits_apply(arena, env, (EnvEdits){&opposite, 1});
}

Env edits_take_back(Arena *arena, Env env, EnvEdits edits)
{
    for (size_t i = edits.count; i-- > 0;)
        if (!edit_is_for_another_node(&edits.items[i]))
            env = take_back(arena, env, &edits.items[i]);
    return env;
}

const char *edits_as_sh(Arena *arena, EnvEdits edits)
{
    Buf script = {.arena = arena};
    buf_format(&script, HEADING "%s\n", embedded_text("fixups/templates/without.sh"));
    VEC_EACH (edit, edits) {
        const char *name = edit->variable, *value = edit->value ? text_shell_word(arena, edit->value) : NULL;
        if (edit->node)
            buf_format(&script, "if [ \"$(command -p uname -n)\" = %s ]; then\n", text_shell_word(arena, edit->node));
        if (edit->kind == EDIT_SET)
            buf_format(&script, "export %s=%s\n", name, value);
        else if (edit->kind == EDIT_UNSET)
            buf_format(&script, "unset %s\n", name);
        else
            buf_format(&script, "cucanary_without \"${%s-}\" %s '%s'\n", name, value, separator_of(edit));
        if (edit->kind == EDIT_PREPEND)
            buf_format(&script, "export %s=%s\"${cucanary_list:+:$cucanary_list}\"\n", name, value);
        else if (edit->kind == EDIT_REMOVE || edit->kind == EDIT_REMOVE_FLAG)
            buf_format(&script, "if [ -n \"$cucanary_list\" ]; then export %s=\"$cucanary_list\"; else unset %s; fi\n",
                       name, name);
        if (edit->node)
            buf_add(&script, "fi\n");
    }
    buf_add(&script, "unset -f cucanary_without\nunset cucanary_list\n");
    return buf_text(&script);
}

const char *edits_as_csh(Arena *arena, EnvEdits edits, const char *value_script)
{
    Buf script = {.arena = arena};
    StrList lists = {0};
    buf_add(&script, HEADING);
    VEC_EACH (edit, edits) {
        if (edit->kind == EDIT_SET && !edit->node)
            buf_format(&script, "setenv %s %s\n", edit->variable, text_shell_word(arena, edit->value));
        else if (edit->kind == EDIT_UNSET && !edit->node)
            buf_format(&script, "unsetenv %s\n", edit->variable);
        else
            strlist_push_new(arena, &lists, edit->variable);
    }
    VEC_EACH (name, lists)
        buf_format(&script, "setenv %s \"`/bin/sh '%s' %s`\"\nif (\"$%s\" == \"\") unsetenv %s\n", *name, value_script,
                   *name, *name, *name);
    return buf_text(&script);
}
