/* Lets stacks that have a side in common share its verdict, as check/matrix.h describes. */
#pragma once

#include "check/matrix.h"

/* From the cell's quick examination. Call it before any of the functions below. */
void cell_set_side_keys(Arena *arena, Cell *cell);
/* Whether it has passed the quick canaries, and has no full examination yet. */
bool cell_is_unsettled(const Cell *cell);
/* Whether other stacks have shown that one of its sides fails. */
bool cell_is_known_to_fail(Cells cells, const Cell *cell);
/* Makes its result its quick findings, plus what other stacks' full examinations found on the sides that it shares. */
void cell_take_shared_verdicts(Cells cells, Cell *cell);
/* The stacks to examine in full next, no two for the same side. Those that settle both their sides come first. */
Cells cells_to_examine_next(Arena *arena, Cells cells);
