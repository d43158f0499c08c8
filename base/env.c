#include "base/env.h"

#include "base/path.h"

#include <ctype.h>
#include <string.h>

Env env_from(Arena *arena, char *const *entries)
{
    return (Env){strlist_from(arena, (const char *const *)entries)};
}

const char *env_get(Env env, const char *name)
{
    const size_t length = strlen(name);
    VEC_EACH (entry, env.entries)
        if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=')
            return *entry + length + 1;
    return NULL;
}

Env env_without_prefix(Arena *arena, Env env, const char *prefix)
{
    Env kept = {0};
    VEC_EACH (entry, env.entries)
        if (!str_starts(*entry, prefix))
            strlist_push(arena, &kept.entries, *entry);
    return kept;
}

Env env_with(Arena *arena, Env env, const char *name, const char *value)
{
    Env edited = env_without_prefix(arena, env, str_format(arena, "%s=", name));
    if (value)
        strlist_push(arena, &edited.entries, str_format(arena, "%s=%s", name, value));
    return edited;
}

StrList env_list(Arena *arena, Env env, const char *name)
{
    return str_split(arena, env_get(env, name), ":");
}

const char *env_which(Arena *arena, Env env, const char *program)
{
    return path_which(arena, program, env_get(env, "PATH"));
}

Env env_with_entry(Arena *arena, Env env, const char *entry)
{
    const char *value = str_after(entry, "=");
    return value ? env_with(arena, env, str_slice(arena, entry, (size_t)(value - entry) - 1), value) : env;
}

/* Exactly as cucanary_without in fixups/templates/without.sh. */
Env env_without_entry(Arena *arena, Env env, const char *name, const char *entry, const char *separator)
{
    const char *list = env_get(env, name);
    const char *padded = str_format(arena, "%s%s%s", separator, list ? list : "", separator);
    const char *unwanted = str_format(arena, "%s%s%s", separator, entry, separator);
    while (str_contains(padded, unwanted))
        padded = str_replace(arena, padded, unwanted, separator);
    return env_with(arena, env, name, strlen(padded) > 2 ? str_slice(arena, padded + 1, strlen(padded) - 2) : NULL);
}

StrList env_names(Arena *arena, Env env)
{
    StrList names = {0};
    VEC_EACH (entry, env.entries)
        strlist_push(arena, &names, str_slice(arena, *entry, strcspn(*entry, "=")));
    return names;
}

bool env_value_looks_random(const char *value)
{
    enum { SHORTEST = 16 };
    size_t run = 0, longest = 0;
    for (const char *at = value; *at; at++) {
        run = isalnum((unsigned char)*at) ? run + 1 : 0;
        longest = run > longest ? run : longest;
    }
    return longest >= SHORTEST && !strchr("/-", *value) && !strchr(value, ' ') && strpbrk(value, "0123456789");
}

SecretHint env_name_hint(const char *name)
{
    static const char *const strong[] = {"PASSW",      "PASSPHRASE", "SECRET",     "CREDENTIAL",   "APIKEY", "API_KEY",
                                         "ACCESS_KEY", "API_TOKEN",  "AUTH_TOKEN", "ACCESS_TOKEN", "DB_PASS"};
    static const char *const weak[] = {"TOKEN", "COOKIE", "_KEY_"};
    static const char *const weak_ends[] = {"KEY", "_PASS", "_PAT", "_AUTH", "_PWD"};
    for (size_t i = 0; i < COUNT_OF(strong); i++)
        if (strcasestr(name, strong[i]))
            return SECRET_HINT_STRONG;
    for (size_t i = 0; i < COUNT_OF(weak); i++)
        if (strcasestr(name, weak[i]))
            return SECRET_HINT_WEAK;
    for (size_t i = 0; i < COUNT_OF(weak_ends); i++)
        if (str_ends(name, weak_ends[i]))
            return SECRET_HINT_WEAK;
    return SECRET_HINT_NONE;
}

bool env_is_secret(Env env, const char *name)
{
    const char *value = env_get(env, name);
    return value && (env_name_hint(name) || str_fits(value, "*://*@*") || env_value_looks_random(value));
}

bool env_name_is_plain(const char *name)
{
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    return !str_is_empty(name) && !name[strspn(name, allowed)] && (*name < '0' || *name > '9');
}
