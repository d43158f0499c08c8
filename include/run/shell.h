/* The environment that a shell script leaves behind. */
#pragma once

#include "base/env.h"
#include "base/error.h"

/* `env` after sh has read the scripts, in order. */
bool shell_read_scripts(Arena *arena, StrList scripts, Env *env, Error *error);
