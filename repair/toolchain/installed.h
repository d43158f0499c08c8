/* Decides what becomes of the installed fixes that a search has not found again. */
#pragma once

#include "repair/toolchain/staging.h"

/* Adds those fixes to `*set`. Any that are needless or harmful go to `*dropped` instead. */
bool search_keep_installed(Search *search, FixSet *set, Fixes *dropped, Error *error);
