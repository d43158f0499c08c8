/* Reports that were saved earlier, on this machine or another. A report is JSON or YAML, decoded by base/text.h.
 * Whatever is refused is an ERROR_INPUT whose message starts with the file's name. */
#pragma once

#include "base/error.h"
#include "probe/node.h"

#include <jansson.h>

enum { SAVED_SIZE_LIMIT = 8 << 20, SAVED_VALUE_LIMIT = 200000 };

/* New references to a report that has facts, or NULL. `arena` holds nothing that the tree needs. */
json_t *saved_parse(Arena *arena, const char *name, const char *bytes, size_t size, Error *error);
/* The same, where a report of `matrix` will do too. */
json_t *saved_read_for_diff(Arena *arena, const char *path, Error *error);
bool saved_is_matrix(const json_t *report);

/* Adds each path to `files`; a folder adds its .json, .yaml and .yml files, and must hold one. */
bool saved_list(Arena *arena, StrList paths, StrList *files, Error *error);
/* The report's host or, when it is absent or redacted, the file's name without its extension. */
const char *saved_host(Arena *arena, const json_t *report, const char *path);

/* Each path is a report, or a folder of them. Adds the machine that each describes to `nodes`. */
bool saved_nodes_read(Arena *arena, StrList paths, RunNodes *nodes, Error *error);
