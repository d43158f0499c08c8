/* A table whose rows start with wildcard patterns and the names of the traits that those have. */
#pragma once

#include "base/str.h"
#include "formats/rows.h"

typedef struct {
    StrList patterns;
    unsigned traits; /* a bit for each */
    const char *cells[ROWS_MOST_CELLS];
} TraitRow;

/* Keep one in static storage, with the first three members set. It is read at its first use. */
typedef struct {
    const char *path;
    const char *const *trait_names;
    size_t trait_count;
    Arena *arena;
    VEC(TraitRow) rows;
} TraitTable;

/* A trait that the table misspells is a bug, and aborts. */
const TraitTable *trait_table_read(TraitTable *table);
bool trait_row_fits(const TraitRow *row, const char *text);
bool trait_table_gives(TraitTable *table, const char *text, unsigned trait);
