/* An environment as a value. Edits return a new one and leave the old one as it was. */
#pragma once

#include "base/str.h"

typedef struct {
    StrList entries; /* NAME=value */
} Env;

Env env_from(Arena *arena, char *const *entries);
/* NULL when unset. */
const char *env_get(Env env, const char *name);
/* A NULL value unsets. */
Env env_with(Arena *arena, Env env, const char *name, const char *value);
/* `entry` is NAME=value. Other text changes nothing. */
Env env_with_entry(Arena *arena, Env env, const char *entry);
Env env_without_prefix(Arena *arena, Env env, const char *prefix);
/* Takes an entry out of a list that has `separator` between its entries, and unsets a list that is then empty. */
Env env_without_entry(Arena *arena, Env env, const char *name, const char *entry, const char *separator);
StrList env_names(Arena *arena, Env env);

typedef enum {
    SECRET_HINT_NONE,
    SECRET_HINT_WEAK, /* as SORT_KEY and DEPLOY_KEY, which only their values tell apart */
    SECRET_HINT_STRONG,
} SecretHint;

SecretHint env_name_hint(const char *name);
/* One long word of letters and digits, unlike a path, a flag or x86_64-conda-linux-gnu. */
bool env_value_looks_random(const char *value);
/* Whether a whole variable may be a password or a token, by its name or its value, and so is best left out.
 * formats/secrets.h finds those within a text. */
bool env_is_secret(Env env, const char *name);
/* Whether a shell can set a variable of this name. Accepts NULL. */
bool env_name_is_plain(const char *name);
/* The non-empty entries of a colon-separated variable. */
StrList env_list(Arena *arena, Env env, const char *name);
/* Finds a program on this environment's PATH. */
const char *env_which(Arena *arena, Env env, const char *program);
