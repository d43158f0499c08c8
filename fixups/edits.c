/* Edits to an environment: applied to a value, and written as the shell code that does the same. */
#include "fixups/fix.h"

#include "base/embedded.h"
#include "base/text.h"
#include "formats/secrets.h"

#include <string.h>

#define HEADING                                                                                                        \
    "# Written by cucanary fix. Source it before building.\n# It is rewritten with the folder, so keep your own "      \
    "lines in another file.\n"

static const char *separator_of(const EnvEdit *edit)
{
    return edit->kind == EDIT_REMOVE_FLAG ? " " : ":";
}

EnvEdit edit_without_secret(Arena *arena, EnvEdit edit, Env env)
{
    if (edit.kind == EDIT_REMOVE_FLAG)
        edit.value = secrets_masked_flag(arena, edit.value, env);
    return edit;
}

static const char *mask_in(const EnvEdit *edit)
{
    const char *mask = edit->kind == EDIT_REMOVE_FLAG && edit->value ? strstr(edit->value, SECRET_MASK) : NULL;
    return mask == edit->value ? NULL : mask;
}

bool edit_covers_value(const EnvEdit *edit, const char *value)
{
    const char *mask = mask_in(edit);
    if (!mask)
        return str_equal(edit->value, value);
    const size_t head = (size_t)(mask - edit->value);
    return strncmp(value, edit->value, head) == 0 && str_ends(value + head, mask + strlen(SECRET_MASK));
}

MaskedFlag edit_masked_flag(Arena *arena, const EnvEdit *edit)
{
    const char *mask = mask_in(edit);
    return mask ? (MaskedFlag){str_format(arena, " %.*s", (int)(mask - edit->value), edit->value),
                               str_format(arena, "%s ", mask + strlen(SECRET_MASK))}
                : (MaskedFlag){0};
}

bool edits_have_masked_flag(EnvEdits edits)
{
    VEC_EACH (edit, edits)
        if (mask_in(edit))
            return true;
    return false;
}

/* Exactly as cucanary_without_masked in fixups/templates/masked-flag.sh. NULL when no flag is left. */
static const char *without_masked(Arena *arena, const char *flags, MaskedFlag flag)
{
    flags = str_format(arena, " %s ", flags ? flags : "");
    for (const char *rest; (rest = str_after(str_after(flags, flag.head), flag.tail));)
        flags = str_format(arena, "%.*s %s", (int)(strstr(flags, flag.head) - flags), flags, rest);
    return strlen(flags) > 2 ? str_slice(arena, flags + 1, strlen(flags) - 2) : NULL;
}

Env edits_apply(Arena *arena, Env env, EnvEdits edits)
{
    VEC_EACH (edit, edits) {
        if (edit_is_for_another_node(edit))
            continue;
        if (edit->kind == EDIT_SET || edit->kind == EDIT_UNSET)
            env = env_with(arena, env, edit->variable, edit->kind == EDIT_SET ? edit->value : NULL);
        else if (mask_in(edit))
            env = env_with(arena, env, edit->variable,
                           without_masked(arena, env_get(env, edit->variable), edit_masked_flag(arena, edit)));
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
    if (mask_in(edit))
        return env;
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
    if (edits_have_masked_flag(edits))
        buf_format(&script, "%s\n", embedded_text("fixups/templates/masked-flag.sh"));
    VEC_EACH (edit, edits) {
        const char *name = edit->variable, *value = edit->value ? text_shell_word(arena, edit->value) : NULL;
        const MaskedFlag flag = edit_masked_flag(arena, edit);
        if (edit->node)
            buf_format(&script, "if [ \"$(command -p uname -n)\" = %s ]; then\n", text_shell_word(arena, edit->node));
        if (edit->kind == EDIT_SET)
            buf_format(&script, "export %s=%s\n", name, value);
        else if (edit->kind == EDIT_UNSET)
            buf_format(&script, "unset %s\n", name);
        else if (flag.head)
            buf_format(&script, "cucanary_without_masked \"${%s-}\" %s %s\n", name, text_shell_word(arena, flag.head),
                       text_shell_word(arena, flag.tail));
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
    buf_format(&script, "unset -f cucanary_without%s\nunset cucanary_list\n",
               edits_have_masked_flag(edits) ? " cucanary_without_masked" : "");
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
