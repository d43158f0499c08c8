/* A table in which each row has wildcard patterns, and then the traits of whatever matches them. */
#pragma once

#include "base/str.h"
#include "formats/rows.h"

typedef struct {
    StrList patterns;
    unsigned traits; /* a bit for each */
    const char *cells[ROWS_MOST_CELLS];
} TraitRow;

/* Keep a table in static storage, with the first three members set. Its rows are read at the first use. */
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
