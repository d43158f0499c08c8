/* A configuration that fails often keeps the tool's own error in a file, and says only "See config.log". */
#pragma once

#include "base/str.h"

/* The part of that file which tells of the last check, if that check is why the command stopped; or NULL. */
const char *pointed_log(Arena *arena, const char *output, const char *files);
