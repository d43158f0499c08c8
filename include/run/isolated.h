/* Runs a function in a child process, for work on input that could crash it or keep it for ever. */
#pragma once

#include "base/error.h"
#include "base/str.h"

/* Returns the text that `work` returned. NULL with `error` unset when the child crashed or took longer than `seconds`;
 * with an ERROR_SYSTEM when there could be no child. */
const char *isolated_run(Arena *arena, const char *(*work)(void *context), void *context, unsigned seconds,
                         Error *error);
