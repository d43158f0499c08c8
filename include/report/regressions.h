/* The stacks that passed in the report of `matrix --baseline`, and pass no longer. */
#pragma once

#include "report/stack_changes.h"

typedef enum { REGRESSION_BROKE, REGRESSION_GONE, REGRESSION_UNTRIED, REGRESSION_KINDS } Regression;
/* As the report's "change" has them. */
extern const char *const regression_names[REGRESSION_KINDS];

/* The stacks that this run's --module, --nvcc, --ccbin and --mpi allow. An empty list allows any. */
typedef struct {
    StrList modules;
    StrList nvccs, compilers, mpis; /* an MPI may be "none" */
    bool needs_mpi;
} StackFilter;

/* Why no stack of this report passed, or NULL if one did. */
const char *regressions_obstacle(Arena *arena, const json_t *baseline);
/* Sets "baseline", "regressions" and "left_out" in a finished report of `matrix`. False if the filter has left out all
 * that passed. */
bool regressions_write(Arena *arena, SavedMatrix baseline, StackFilter filter, json_t *report);
size_t regressions_count(const json_t *report, Regression kind);
/* "; 2 regressions", to follow the tally of the stacks. Empty without a baseline. */
const char *regressions_tally(Arena *arena, const json_t *report);
void page_regressions(Page *page, const json_t *report);
