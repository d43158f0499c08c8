/* Strings, lists and versions to and from Jansson's JSON values. */
#pragma once

#include "base/str.h"
#include "base/version.h"

#include <jansson.h>
#include <time.h>

/* New references. Text is made valid UTF-8; NULL and an unknown version become null. */
json_t *tree_text(const char *text);
json_t *tree_texts(StrList texts);
json_t *tree_version(Version version);
/* In UTC, as "2000-01-01T00:00:00Z". */
json_t *tree_time(time_t moment);

/* NULL or an empty list for what is absent or of another type. The texts belong to the tree. */
const char *tree_get_text(const json_t *object, const char *key);
StrList tree_get_texts(Arena *arena, const json_t *object, const char *key);
StrList tree_array_texts(Arena *arena, const json_t *array);

/* Indented, with a final newline. */
const char *tree_dump(Arena *arena, const json_t *tree);
/* Hands a reference to the arena, which releases it. Accepts NULL. */
json_t *tree_kept_by(Arena *arena, json_t *tree);

/* An object that serves as a set of texts, and that the arena releases. json_object_get tells whether it has one. */
json_t *tree_set_new(Arena *arena);
/* Returns whether the text is new to the set. */
bool tree_set_add(json_t *set, const char *text);
