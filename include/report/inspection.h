/* The report of `inspect`. */
#pragma once

#include "diagnose/inspection.h"
#include "report/page.h"

/* Adds the files under `key`, and "skipped". */
void report_add_inspection(Arena *arena, json_t *report, const char *key, const Inspection *inspection,
                           GpuTargets gpus);
void page_inspection(Page *page, const json_t *report);
