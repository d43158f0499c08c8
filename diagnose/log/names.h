/* Which releases have each of CUDA's names. `make tables` writes the table. */
#pragma once

#include "diagnose/log/signatures.h"
#include "diagnose/log/table.h"

/* The fields of a row. */
enum { NAME_KEY, NAME_FIRST, NAME_LAST, NAME_CHANGED, NAME_FUNCTION };

Table names_open(void);
/* Finds a name in `text` with the history that `lookup` asks for. A structure or a namespace and its member count as
 * one name. */
bool names_find(Table names, const char *text, Lookup lookup, Row *row);
/* A sentence on the releases that have it. */
const char *names_history(Arena *arena, const Row *row, Lookup lookup);
