/* Finds a file system that does not answer, without hanging on it. */
#pragma once

#include "base/str.h"

/* Looks up each path in a child process. Returns the index of the path that took over `seconds`, or the number of paths
 * if none did. */
size_t stalled_path(StrList paths, double seconds);
