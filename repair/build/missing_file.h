/* A header or a library that a build does not find is often in a package that the environment names, as in FFTW_ROOT.
 */
#pragma once

#include "repair/build/failure.h"

/* Whether the file that the log misses lies in such a folder. */
bool missing_file_is_near(const Failure *failure);
/* The folder to add to a search path, or CAUSE_NONE. */
Cause missing_file_cause(const Failure *failure);
