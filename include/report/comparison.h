/* Groups equal machines and lists what sets the groups apart. Reports are added one at a time and not kept, so memory
 * grows only with the names and with what differs. */
#pragma once

#include "report/page.h"
#include "report/traits.h"

typedef struct Comparison Comparison;

Comparison *comparison_new(Arena *arena, TraitFilter filter);

/* Machines that share a `host`, such as two images checked on one node, go by their `source` instead. Neither text is
 * copied. */
void comparison_add(Comparison *comparison, json_t *report, const char *host, const char *source);
/* Whether the reports so far have every key that the filter names. */
bool comparison_check_keys(const Comparison *comparison, Error *error);
/* Sets "groups" and "differences" in `result`. Returns whether all machines are equal. */
bool comparison_write(const Comparison *comparison, json_t *result);

/* The text for "groups" and "differences". */
void comparison_render_groups(Page *page, const json_t *result);
void comparison_render_differences(Page *page, const json_t *result);
/* A value of a difference, on one line. */
const char *comparison_value_text(Arena *arena, const json_t *value);
/* An object's "hosts", folded, and shortened unless the page is verbose. */
const char *comparison_hosts_text(const Page *page, const json_t *object);
