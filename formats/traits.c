#include "formats/traits.h"

#include <fnmatch.h>
#include <stdlib.h>

static unsigned trait_bit(const TraitTable *table, const char *name)
{
    for (size_t i = 0; i < table->trait_count; i++)
        if (str_equal(table->trait_names[i], name))
            return 1U << i;
    abort();
}

const TraitTable *trait_table_read(TraitTable *table)
{
    if (table->arena)
        return table;
    Arena *arena = table->arena = arena_new();
    for (Rows rows = rows_open(table->path); rows_next(&rows);) {
        TraitRow row = {str_split(arena, rows.cells[0], " ")};
        const StrList names = str_split(arena, rows.cells[1], " ");
        VEC_EACH (name, names)
            row.traits |= trait_bit(table, *name);
        for (size_t i = 0; i < ROWS_MOST_CELLS; i++)
            row.cells[i] = rows.cells[i] ? str_copy(arena, rows.cells[i]) : NULL;
        VEC_PUSH(arena, &table->rows, row);
    }
    return table;
}

bool trait_row_fits(const TraitRow *row, const char *text)
{
    VEC_EACH (pattern, row->patterns)
        if (text && fnmatch(*pattern, text, 0) == 0)
            return true;
    return false;
}

bool trait_table_gives(TraitTable *table, const char *text, unsigned trait)
{
    trait_table_read(table);
    VEC_EACH (row, table->rows)
        if ((row->traits & (1U << trait)) && trait_row_fits(row, text))
            return true;
    return false;
}
