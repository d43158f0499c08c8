#include "report/matrix.h"

#include "report/examination.h"
#include "report/tree.h"

/* The Role bits of the parts whose modules load but give no program. A compiler that was found in their place is the
 * system's, and must not be reported as the stack's. */
static unsigned dead_parts(const Examination *examination)
{
    unsigned roles = 0;
    VEC_EACH (module, examination->observation->facts.modules.dead)
        roles |= module->roles;
    return roles;
}

static void add_toolkit(Arena *arena, json_t *tree, const Stack *stack, const Facts *facts)
{
    const char *nvcc = facts->nvcc.place.path;
    json_object_set_new(tree, "nvcc", tree_text(nvcc ? nvcc : stack->nvcc));
    json_object_set_new(tree, "cuda", tree_version(facts->nvcc.version));
    json_object_set_new(tree, "archs", tree_texts(arch_list_names(arena, facts->archs.supported)));
}

static void add_compiler(Arena *arena, json_t *tree, const Stack *stack, const Facts *facts)
{
    const Compiler *compiler = &facts->host.compiler;
    json_object_set_new(tree, "ccbin", tree_text(stack->ccbin ? stack->ccbin : compiler->path));
    json_object_set_new(tree, "compiler", tree_text(compiler->command ? compiler_label(arena, compiler) : NULL));
}

static void add_mpi(Arena *arena, json_t *tree, const Stack *stack, const Facts *facts)
{
    const MpiFacts *mpi = &facts->mpi;
    const char *wrapper = stack->mpi ? stack->mpi : mpi->wrapper ? mpi->wrapper->path : NULL;
    json_object_set_new(tree, "mpi", tree_text(mpi->identity.vendor ? mpi_label(arena, mpi->identity) : wrapper));
    json_object_set_new(tree, "mpi_wrapper", tree_text(wrapper));
}

json_t *tree_cell(const Cell *cell)
{
    static const Facts unknown;
    const Examination *examination = cell->result;
    const OfferedStack *offered = &cell->offered;
    const Facts *facts = &examination->observation->facts;
    const unsigned dead = dead_parts(examination);
    Arena *arena = examination->findings.arena;
    StrList shared = {0};
    for (Half half = HALF_CUDA; half < HALF_COUNT; half++)
        if (cell->tried_in[half])
            strlist_push_new(arena, &shared, cell->tried_in[half]->offered.line);
    json_t *tree = json_pack("{so so so s{so so so}}", "load", tree_text(offered->line), "modules",
                             tree_texts(offered->stack.modules), "options", tree_texts(offered->options), "parts",
                             "compiler", tree_text(offered->parts.compiler), "toolkit",
                             tree_text(offered->parts.toolkit), "mpi", tree_text(offered->parts.mpi));
    add_toolkit(arena, tree, &offered->stack, dead & ROLE_TOOLKIT ? &unknown : facts);
    add_compiler(arena, tree, &offered->stack, dead & ROLE_COMPILER ? &unknown : facts);
    add_mpi(arena, tree, &offered->stack, dead & ROLE_MPI ? &unknown : facts);
    report_set_verdict(tree, !cell->lost_by_warning && examination_verdict(examination, false) == VERDICT_PASS);
    json_object_set_new(tree, "fixable", json_boolean(cell->fixable));
    json_object_set_new(tree, "quick", json_boolean(cell->trial->workload.depth == DEPTH_QUICK));
    json_object_set_new(tree, "findings", tree_findings(&examination->findings));
    json_object_set_new(tree, "not_tried", tree_text(examination_gap(examination)));
    json_object_set_new(tree, "shared_with", tree_texts(shared));
    return tree;
}

void report_add_cells(json_t *report, const char *key, Cells cells)
{
    json_t *array = json_array();
    VEC_EACH (cell, cells)
        json_array_append_new(array, tree_cell(*cell));
    json_object_set_new(report, key, array);
}

void report_add_matrix(json_t *report, Cells cells)
{
    if (cells.count) {
        json_t *facts = tree_facts(&cells.items[0]->result->observation->facts);
        json_object_set(report, "os", json_object_get(facts, "os"));
        json_decref(facts);
    }
    report_add_cells(report, "cells", cells);
}
