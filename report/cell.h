/* A cell is one stack's entry in a report of `matrix` or `pick`. These read it, for every format. A saved cell may lack
 * any key. */
#pragma once

#include "report/page.h"

typedef enum { CELL_WORKS, CELL_WARNS, CELL_FIXABLE, CELL_FAILS, CELL_UNTRIED, CELL_STATE_COUNT } CellState;

CellState cell_state(const json_t *cell);
bool cell_passes(const json_t *cell);
/* Only the canaries of --quick ran, and no fix was tried. */
bool cell_is_quick(const json_t *cell);
/* "fix cures", or "fix may cure" where that is unproven. */
const char *cell_fix_claim(const json_t *cell);
/* Its cause with the id, or why it has no verdict; or NULL. */
const char *cell_reason(Arena *arena, const json_t *cell);
/* Its first error or warning, or NULL. */
const json_t *cell_cause(const json_t *cell);
/* Its modules and options. They tell it from the other cells, and are the same on another machine. */
const char *cell_name(Arena *arena, const json_t *cell);
/* The line that puts it in effect, or else its name. */
const char *cell_load(Arena *arena, const json_t *cell);
/* "CUDA 12.4.131, gcc 12.2.0, Open MPI 4.1.4" */
const char *cell_versions(Arena *arena, const json_t *cell);
/* "sm_50 to sm_90", or NULL when they are not known. */
const char *cell_arch_range(Arena *arena, const json_t *cell);
/* The architectures that it builds for, without forms such as sm_90a and sm_100f. */
StrList cell_archs(Arena *arena, const json_t *cell);

/* The module that gives the part, as "CUDA/12.4", or else its version and path. cell_mpi is NULL without an MPI. */
const char *cell_toolkit(Arena *arena, const json_t *cell);
const char *cell_compiler(Arena *arena, const json_t *cell);
const char *cell_mpi(Arena *arena, const json_t *cell);

/* ", and fix cures 2 of them", or empty. `which` follows the number. */
const char *cells_cured(Arena *arena, const json_t *cells, const char *which);
/* "3 of 4 stacks pass, and fix cures 1 more". `noun` is "stack" or "pair". */
const char *cells_tally(Arena *arena, const json_t *cells, const char *noun);

/* The verdict, the load line, and below them the cause or the GPUs. */
void page_cell(Page *page, const json_t *cell);
