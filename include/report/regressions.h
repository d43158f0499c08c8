/* The stacks that passed in the report of `matrix --baseline`, and pass no longer. */
#pragma once

#include "report/stack_changes.h"

typedef enum { REGRESSION_BROKE, REGRESSION_GONE, REGRESSION_UNTRIED, REGRESSION_KINDS } Regression;
/* As the report's "change" has them. */
extern const char *const regression_names[REGRESSION_KINDS];

/* Sets "baseline" and "regressions" in a finished report of `matrix`. */
void regressions_write(Arena *arena, SavedMatrix baseline, json_t *report);
size_t regressions_count(const json_t *report, Regression kind);
/* "; 2 regressions", to follow the tally of the stacks. Empty without a baseline. */
const char *regressions_tally(Arena *arena, const json_t *report);
void page_regressions(Page *page, const json_t *report);
