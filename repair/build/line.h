/* Changes as one line for a POSIX shell, to be typed where cucanary was. It leaves that shell as it is. */
#pragma once

#include "repair/build/state.h"

/* The changes hold no CHANGE_FIX: those are in the build's fix folder by now. */
const char *line_for(const Build *build, Changes changes);
/* The same where the fix folder is yet to be written, as after a dry run: `cucanary build` starts the command. */
const char *line_through_cucanary(const Build *build, Changes changes);
/* False if a secret in it will be masked, so that it cannot be typed as it is printed. */
bool line_is_shown_whole(const Build *build, const char *line);
/* An absolute path as it is best typed here: relative, if it lies in the current folder. */
const char *path_as_typed(Arena *arena, const char *path);
