/* An empty file in the write layer that stands for a real one. Its mode marks it and its time is its number, so it
 * stays what it is when a program renames it. */
#pragma once

#include "base/str.h"

#include <sys/stat.h>

/* Adds `real` to `targets`. Fails with errno set. */
bool placeholder_make(Arena *arena, StrList *targets, const char *path, const char *real);
bool is_placeholder(const struct stat *status);
/* NULL for any other file. */
const char *placeholder_target(StrList targets, const struct stat *status);
