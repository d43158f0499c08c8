/* Finds passwords and tokens in text, and masks them. A secret is known in two ways:
 *   - by its place: after a telling name, as in -DAPI_KEY=x, "host=db password=x" and --password x, or in the login
 *     of a URL. SECRET_MASK takes its place.
 *   - by its value, wherever that stands, if the environment has it: as a whole variable, for which $NAME is put, or
 *     in such a place within one. A compiler says "'x' undeclared" of -DAPI_KEY=x.
 * Switches, sizes, types and paths are no secrets, since a false mask spoils a command that is printed to be typed.
 * The time grows in line with the text and the environment. */
#pragma once

#include "base/env.h"

#define SECRET_MASK "***"

/* Each of these gives `text` itself if it holds no secret, and accepts NULL. */
const char *secrets_masked(Arena *arena, const char *text, Env env);
/* Whether a secret can be told by its place alone, without the environment. */
bool text_holds_secret(Arena *arena, const char *text);

/* For many texts, the environment is read once. */
typedef struct Secrets Secrets;
const Secrets *secrets_of(Arena *arena, Env env);
const char *secrets_hide(Arena *arena, const Secrets *secrets, const char *text);

/* Masks a flag from its first secret to its last with one SECRET_MASK. The name stays, so -DAPI_KEY=*** can be matched
 * with the real flag later. */
const char *secrets_masked_flag(Arena *arena, const char *flag, Env env);
