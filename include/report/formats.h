/* A report tree as text for programs. Each result ends with a newline. */
#pragma once

#include "base/env.h"

#include <jansson.h>

const char *format_json(Arena *arena, const json_t *report);
/* The same content: any YAML reader gives the tree that a JSON reader does. */
const char *format_yaml(Arena *arena, const json_t *report);
/* A test case for each canary and finding. */
const char *format_junit(Arena *arena, const json_t *report);
/* For people. `plain` is the report as text, shown for a command that has no layout in these formats; or NULL. */
const char *format_html(Arena *arena, const json_t *report, const char *plain);
const char *format_markdown(Arena *arena, const json_t *report, const char *plain);
/* The command is given, since a report of an error does not name it. `file_name` may be NULL. */
const char *format_prometheus(Arena *arena, const json_t *report, const char *command, const char *file_name);
