/* A JSON or YAML document as a Jansson tree, within the limits of report/saved.h and base/yaml.h. */
#pragma once

#include "base/error.h"
#include "base/str.h"

#include <jansson.h>

/* A new reference, or NULL with an ERROR_INPUT that starts with `name`. */
json_t *document_parse(Arena *arena, const char *name, const char *bytes, size_t size, Error *error);
bool document_is_json(Arena *arena, const char *bytes, size_t size);
