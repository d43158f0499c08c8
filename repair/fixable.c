#include "repair/fixable.h"

#include "repair/cures.h"
#include "repair/toolchain/repair.h"

static bool has_cures(const Cell *cell)
{
    VEC_EACH (finding, cell->result->findings.list)
        if ((*finding)->severity == SEVERITY_ERROR && !(*finding)->cure)
            return false;
    return findings_fail(&cell->result->findings, false);
}

/* Whether a stack that passes has the same CUDA half, or the same MPI half. */
static bool passes_elsewhere(Cells cells, const Cell *cell, Half half)
{
    VEC_EACH (other, cells)
        if (str_equal((*other)->halves[half], cell->halves[half]) &&
            examination_verdict((*other)->result, false) == VERDICT_PASS)
            return true;
    return false;
}

/* A key that stacks share when one search can answer for them all, as for one broken toolkit beside three sound MPIs.
 * It names their errors, and their CUDA or MPI half unless a stack that passes has that half too. */
static const char *failure_key(Arena *arena, Cells cells, const Cell *cell)
{
    StrList parts = {0};
    if (!cell->halves[HALF_CUDA])
        return cell->offered.line;
    if (!passes_elsewhere(cells, cell, HALF_CUDA))
        STRLIST_ADD(arena, &parts, cell->halves[HALF_CUDA]);
    if (!cell->offered.stack.no_mpi && !passes_elsewhere(cells, cell, HALF_MPI))
        STRLIST_ADD(arena, &parts, cell->halves[HALF_MPI]);
    if (!parts.count)
        return cell->offered.line;
    VEC_EACH (finding, cell->result->findings.list)
        STRLIST_ADD(arena, &parts,
                    (*finding)->severity == SEVERITY_ERROR ? catalogue_rule((*finding)->id)->name : NULL);
    return strlist_join(arena, parts, " ");
}

static void search_for_fix(void *context, size_t index)
{
    Cell *cell = ((const Cells *)context)->items[index];
    Repair repair;
    cell->fixable = cell->trial->workload.depth == DEPTH_QUICK ||
                    (repair_search(&(RepairJob){REPAIR_FOR_FOLDER, cell->trial}, &repair, &(Error){0}) &&
                     repair.end == REPAIR_PROVEN && !findings_fail(&repair.result->findings, false));
}

bool cells_find_fixable(Workspace *workspace, Cells cells, Error *error)
{
    Arena *arena = workspace->arena;
    VEC_EACH (cell, cells) {
        if ((*cell)->quick)
            cures_assess((*cell)->quick);
        if ((*cell)->full)
            cures_assess((*cell)->full);
    }
    Cells searched = {0};
    StrList failures = {0};
    VEC_EACH (cell, cells) {
        const char *failure = has_cures(*cell) ? failure_key(arena, cells, *cell) : NULL;
        if (failure && !strlist_has(failures, failure))
            VEC_PUSH(arena, &searched, *cell);
        strlist_push(arena, &failures, failure);
    }
    workspace_each(workspace, searched.count, search_for_fix, &searched);
    for (size_t i = 0; i < failures.count; i++)
        for (size_t first = 0; first < i; first++)
            cells.items[i]->fixable |=
                str_equal(failures.items[first], failures.items[i]) && cells.items[first]->fixable;
    return workspace_is_sound(workspace, error);
}
