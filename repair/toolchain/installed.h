/* Decides what becomes of the installed fixes that a search has not found again. */
#pragma once

#include "repair/toolchain/staging.h"

/* Adds them to `*set`, but for those that may be dropped, which go to `*dropped`. */
bool search_keep_installed(Search *search, FixSet *set, Fixes *dropped, Error *error);
