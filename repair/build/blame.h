/* What the log and the recording say of a failure, before anything is tried. */
#pragma once

#include "repair/build/failure.h"

/* Fills in `blame`, `foreign_header` and `unwritable`. */
void failure_place_blame(Failure *failure);
