/* Proven fixes in a report, and as text. */
#pragma once

#include "repair/deliver.h"
#include "report/page.h"

/* Adds "fixes", "kept" and "dropped", and what report_add_outcome does. Names in the scratch folder become those of the
 * fix folder, or of the real nvcc and profile. */
void report_add_delivery(Arena *arena, json_t *report, const Delivery *delivery, bool dry_run);
/* Adds "changed" and "saved", and for a dry run, "dry_run" and "diff". */
void report_add_outcome(json_t *report, const Outcome *outcome, bool dry_run);

void page_fixes(Page *page, const json_t *report);
void page_saved(Page *page, const json_t *report);
void page_diff(Page *page, const json_t *report);
/* All that a command which writes fixes prints. `next_steps` says how to use what it wrote. */
void page_delivery(Page *page, const json_t *report, void (*next_steps)(Page *page, const json_t *report));
