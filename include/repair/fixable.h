/* Whether `fix` would cure the stacks of a matrix that fail. */
#pragma once

#include "check/matrix.h"

/* Assesses the cells' findings, and sets `fixable` where a search has proven a fix that leaves no error. Stacks that
 * fail alike share one search. For a quick workload, which compiles nothing, a known cure for each error is enough. */
bool cells_find_fixable(Workspace *workspace, Cells cells, Error *error);
