/* What changed between two saved reports of `matrix`. Stacks are matched by their modules and options. */
#pragma once

#include "report/page.h"

typedef enum { STACK_BROKE, STACK_MENDED, STACK_OTHER, STACK_ADDED, STACK_REMOVED, STACK_CHANGE_COUNT } StackChange;

typedef struct {
    const char *key, *title;
} StackChangeName;
extern const StackChangeName stack_change_names[STACK_CHANGE_COUNT];

typedef struct {
    const char *source;
    json_t *report;
} SavedMatrix;

/* Whether either report is of the first release, whose cells can be matched only by their nvcc and host compiler. */
bool stacks_go_by_programs(SavedMatrix before, SavedMatrix after);
/* Equal for the same stack in two reports. */
const char *stack_key(Arena *arena, const json_t *cell, bool by_programs);

/* Sets "before", "after", "unchanged" and a list of cells for each kind of change. Returns whether all are empty. */
bool stack_changes_write(Arena *arena, SavedMatrix before, SavedMatrix after, json_t *result);

void page_stack_changes(Page *page, const json_t *result);
/* "3 stacks broke, and fix cures 2 of them; 1 mended; 20 as before" */
const char *stack_changes_tally(Arena *arena, const json_t *result);
/* One line for "before" or "after". */
const char *stack_changes_side(Arena *arena, const json_t *side);
