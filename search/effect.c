/* A change in words. */
#include "search/rule.h"

#include "base/text.h"
#include "search/settings.h"

#include <string.h>

static const char *effect_of_setting(Arena *arena, const Change *change, Env env)
{
    const char *name = change->variable, *was = env_get(env, name), *now = change->value;
    if (!str_is_empty(was) && strlen(now) > strlen(was) + 1 && (str_starts(now, was) || str_ends(now, was)))
        return str_format(
            arena, "adds %s to %s",
            str_slice(arena, str_starts(now, was) ? now + strlen(was) + 1 : now, strlen(now) - strlen(was) - 1), name);
    return str_format(arena, "sets %s=%s", name, text_shell_word(arena, now));
}

static const char *plain_effect(Arena *arena, const Change *change, Env env)
{
    switch (change->kind) {
    case CHANGE_SET:
        return effect_of_setting(arena, change, env);
    case CHANGE_ADD_FLAG:
        return str_format(arena, "adds %s", change->value);
    case CHANGE_DROP_WORD:
        return str_format(arena, "goes without %s", change->value);
    case CHANGE_ADD_OPTION:
        return str_format(arena, "gives %s %s", change->variable, text_shell_word(arena, change->value));
    case CHANGE_REPLACE_WORD:
        return change->words.count
                   ? str_format(arena, "has %s in place of %s", text_shell_line(arena, change->words), change->variable)
                   : str_format(arena, "gives up %s", change->variable);
    case CHANGE_RUN_FIRST:
        return str_format(arena, "first runs %s", change->value);
    case CHANGE_CLEAN:
        return "removes the objects of earlier builds, and compiles them again";
    case CHANGE_RENEW:
        return str_format(arena,
                          "configures afresh, with the options of %s but not the compilers and flags that it remembers",
                          change->variable);
    case CHANGE_STACK:
        return "changes the toolkit, compiler or modules that you have now";
    case CHANGE_SET_ASIDE:
        return str_format(arena, "renames %s", change->value);
    case CHANGE_FIX:
    case CHANGE_OWN_ENVIRONMENT:
        return "uses a fix folder";
    default:
        return str_format(arena, "gives up %s", setting_label(arena, env, change));
    }
}

const char *change_effect(Arena *arena, const Change *change, Env env)
{
    const char *effect = plain_effect(arena, change, env);
    if (change->origin)
        effect = str_format(arena, "%s (set at %s)", effect, change->origin);
    if (change->left_out)
        effect = str_format(arena, "%s, and so leaves %s out", effect, change->left_out);
    if (change->guessed_gpu)
        effect = str_format(
            arena,
            "%s. No GPU is known: put the compute capability of yours in place of %d.%d, or give cucanary --arch",
            effect, change->guessed_gpu / 10, change->guessed_gpu % 10);
    return effect;
}
