/* The project that was read, and its needs. */
#pragma once

#include "probe/observation.h"
#include "report/page.h"

/* Adds "project" and "needs", if there is a project. */
void report_add_needs(Arena *arena, json_t *report, const Observation *observation);
void page_needs(Page *page, const json_t *report);
/* After a pass that rests on guesses about the tree: says so, and points to `build --dry-run`. */
void page_project_doubt(Page *page, const json_t *report);
