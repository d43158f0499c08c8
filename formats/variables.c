#include "formats/variables.h"

#include "formats/traits.h"

enum { CELL_EFFECT = 2, CELL_CACHE_ENTRY, CELL_PROGRAM };

static const char *const trait_names[VARIABLE_TRAIT_COUNT] = {
    [VARIABLE_STAYS] = "stays",
    [VARIABLE_MAY_GO] = "may-go",
    [VARIABLE_CHOOSES] = "chooses",
    [VARIABLE_TOOLKIT] = "toolkit",
    [VARIABLE_SWITCH] = "switch",
    [VARIABLE_LOCALE] = "locale",
    [VARIABLE_LIST] = "list",
    [VARIABLE_FLAGS] = "flags",
    [VARIABLE_LATE] = "late",
    [VARIABLE_INJECTS] = "injects",
    [VARIABLE_WRITES] = "writes",
    [VARIABLE_CAPTURED] = "captured",
    [VARIABLE_JOINS_JOB] = "joins-job",
    [VARIABLE_OF_SITE] = "of-site",
    [VARIABLE_ONLY_IN_JOB] = "only-in-job",
    [VARIABLE_FABRIC] = "fabric",
    [VARIABLE_TUNES_LAUNCH] = "tunes-launch",
    [VARIABLE_NVCC_FLAGS] = "nvcc-flags",
    [VARIABLE_PASTED] = "pasted",
    [VARIABLE_CANARY_PATH] = "canary-path",
    [VARIABLE_OF_NODE] = "of-node",
};
static TraitTable table = {"formats/tables/variables.tsv", trait_names, VARIABLE_TRAIT_COUNT};

bool variable_has(const char *name, VariableTrait trait)
{
    return trait_table_gives(&table, name, trait);
}

StrList variables_with(Arena *arena, VariableTrait trait)
{
    StrList names = {0};
    trait_table_read(&table);
    VEC_EACH (row, table.rows)
        if (row->traits & (1U << trait))
            strlist_extend(arena, &names, row->patterns);
    return names;
}

static const char *first_cell(const char *name, size_t cell)
{
    trait_table_read(&table);
    VEC_EACH (row, table.rows)
        if (row->cells[cell] && trait_row_fits(row, name))
            return row->cells[cell];
    return NULL;
}

VariableFacts variable_facts(const char *name)
{
    return (VariableFacts){first_cell(name, CELL_EFFECT), first_cell(name, CELL_PROGRAM)};
}

const char *variable_of_cache_entry(const char *entry)
{
    trait_table_read(&table);
    VEC_EACH (row, table.rows)
        if (row->cells[CELL_CACHE_ENTRY] && str_fits(entry, row->cells[CELL_CACHE_ENTRY]))
            return row->patterns.items[0];
    return NULL;
}
