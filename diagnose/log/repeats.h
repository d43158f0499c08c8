/* Tells when two lines are one message from two places, so that the second need not be matched again. */
#pragma once

#include "diagnose/log/clean.h"
#include "diagnose/log/prefilter.h"

/* Equal for "a/x.cu(12): error: no member y" and "b/z.cu(40): error: no member y". It leaves out line numbers, offsets,
 * long numbers such as process ids, and the paths of source files. A header's path stays, since an error in
 * /usr/include means something else. `keys` are the line's, so a clue in a path tells lines apart too.  */
uint64_t repeat_key(const CleanLine *line, const KeySet *keys);
