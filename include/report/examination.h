/* An examination as a report, and that report as text. */
#pragma once

#include "check/examine.h"
#include "report/page.h"

/* A new reference. */
json_t *tree_facts(const Facts *facts);
/* Adds "facts", "canaries", "findings" and "critical_path". */
void report_add_examination(json_t *report, const Examination *examination);

/* "2026-03-01 14:05 UTC" and "debian 13, glibc 2.41, in IMAGE". NULL if the report does not say. */
const char *report_time(Arena *arena, const json_t *report);
const char *report_system(Arena *arena, const json_t *report);
/* A line with the time, the modules and the options. */
void page_checked(Page *page, const json_t *report);

/* A few lines that say what was examined. */
void page_toolchain(Page *page, const json_t *report);
void page_all_facts(Page *page, const json_t *report);
/* Only on a verbose page. */
void page_canaries(Page *page, const json_t *report);
/* The tally and the time. */
void page_summary(Page *page, const json_t *report);
/* All that `check` prints. */
void page_examination(Page *page, const json_t *report);
