#include "check/matrix.h"

#include "base/file.h"
#include "check/shared_verdicts.h"

static bool is_about_the_release(const Finding *finding)
{
    static const FindingId ids[] = {FINDING_ARCH_REMOVED,       FINDING_ARCH_TOO_NEW,     FINDING_TOOLKIT_TOO_OLD,
                                    FINDING_CUDA_API_REMOVED,   FINDING_POLICY_VIOLATION, FINDING_DRIVER_TOO_OLD,
                                    FINDING_TORCH_CUDA_MISMATCH};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        if (finding->id == ids[i])
            return true;
    return false;
}

bool finding_rules_toolkit_out(const Finding *finding)
{
    return finding->severity == SEVERITY_ERROR && is_about_the_release(finding);
}

static Cells cells_of(const Trial *base, OfferedStacks stacks)
{
    Arena *arena = base->examiner->workspace->arena;
    Cells cells = {0};
    VEC_EACH (offered, stacks) {
        Cell *cell = ARENA_NEW(arena, Cell);
        *cell = (Cell){*offered, stacks_trial(base, offered)};
        VEC_PUSH(arena, &cells, cell);
    }
    return cells;
}

/* With a dead module, the other findings are about the tools that took its place, and would mislead. */
static const Examination *with_dead_modules_alone(const Examination *examination)
{
    Arena *arena = examination->findings.arena;
    if (!findings_find(&examination->findings, FINDING_MODULE_DEAD))
        return examination;
    Examination *only = ARENA_NEW(arena, Examination);
    *only = (Examination){examination->observation, {.arena = arena}};
    VEC_EACH (finding, examination->findings.list)
        if ((*finding)->id == FINDING_MODULE_DEAD && (*finding)->severity == SEVERITY_ERROR)
            VEC_PUSH(arena, &only->findings.list, *finding);
    return only->findings.list.count ? only : examination;
}

static const Examination *examine_cell(Cell *cell, Depth depth)
{
    const Examination *examination = trial_run(cell->trial, depth);
    /* What a thousand stacks build would fill a small /tmp. */
    folder_remove(examination->observation->folder);
    cell->result = with_dead_modules_alone(examination);
    return examination;
}

static void examine_quickly(void *context, size_t index)
{
    Cell *cell = ((const Cells *)context)->items[index];
    cell->quick = examine_cell(cell, DEPTH_QUICK);
    cell->full = cell->trial->workload.depth == DEPTH_QUICK ? cell->quick : NULL;
    cell_set_side_keys(cell->quick->findings.arena, cell);
}

static void examine_fully(void *context, size_t index)
{
    Cell *cell = ((const Cells *)context)->items[index];
    cell->full = examine_cell(cell, cell->trial->workload.depth);
}

bool matrix_examine(const Trial *base, OfferedStacks stacks, bool each_in_full, Cells *cells, Error *error)
{
    Workspace *workspace = base->examiner->workspace;
    *cells = cells_of(base, stacks);
    workspace_each(workspace, cells->count, each_in_full ? examine_fully : examine_quickly, cells);
    while (workspace_is_sound(workspace, NULL)) {
        Cells round = cells_to_examine_next(workspace->arena, *cells);
        if (!round.count)
            break;
        workspace_each(workspace, round.count, examine_fully, &round);
    }
    if (!workspace_is_sound(workspace, error))
        return false;
    VEC_EACH (cell, *cells)
        if (cell_is_unsettled(*cell))
            cell_take_shared_verdicts(*cells, *cell);
    return true;
}

static bool has_rejected_toolkit(Arena *arena, Cells rejected, const Cell *cell)
{
    const char *nvcc = stack_program(arena, &cell->offered.stack, ROLE_TOOLKIT);
    VEC_EACH (other, rejected)
        VEC_EACH (finding, (*other)->result->findings.list)
            if (finding_rules_toolkit_out(*finding) &&
                str_equal((*other)->result->observation->facts.nvcc.place.path, nvcc))
                return true;
    return false;
}

/* As when a CMake option that is likely to be on asks for an architecture that this toolkit has dropped. */
static bool may_not_suit_the_project(const Examination *examination)
{
    VEC_EACH (finding, examination->findings.list)
        if ((*finding)->severity == SEVERITY_WARNING && examination->observation->workload.project.was_read &&
            (is_about_the_release(*finding) || (*finding)->id == FINDING_LIBRARY_MISSING))
            return true;
    return false;
}

static bool pick_among(Workspace *workspace, Cells cells, PickRules rules, bool avoids_doubtful, Pick *pick,
                       Error *error)
{
    *pick = (Pick){0};
    for (size_t i = 0; i < cells.count && !pick->chosen && !(rules.deadline > 0 && clock_now() > rules.deadline); i++) {
        Cell *cell = cells.items[i];
        Cells rest = {cells.items + i, cells.count - i};
        if (rules.skips_unfit_toolkits && has_rejected_toolkit(workspace->arena, pick->rejected, cell))
            continue;
        /* After a first rejection more are likely, so the next few are looked at together. */
        const size_t batch = i && !rules.skips_unfit_toolkits ? (size_t)workspace->jobs : 1;
        if (!cell->quick)
            workspace_each(workspace, rest.count < batch ? rest.count : batch, examine_quickly, &rest);
        if (!workspace_is_sound(workspace, error))
            return false;
        const bool strict = rules.strict || (avoids_doubtful && may_not_suit_the_project(cell->result));
        if (cell_is_unsettled(cell) && cell_is_known_to_fail(cells, cell))
            cell_take_shared_verdicts(cells, cell);
        else if (cell_is_unsettled(cell) && !findings_fail(&cell->quick->findings, strict))
            examine_fully(&rest, 0);
        cell->lost_by_warning =
            findings_fail(&cell->result->findings, strict) && !findings_fail(&cell->result->findings, false);
        if (cell->full && examination_verdict(cell->result, strict) == VERDICT_PASS)
            pick->chosen = cell;
        else
            VEC_PUSH(workspace->arena, &pick->rejected, cell);
    }
    return workspace_is_sound(workspace, error);
}

bool matrix_pick(const Trial *base, OfferedStacks stacks, PickRules rules, Pick *pick, Error *error)
{
    Workspace *workspace = base->examiner->workspace;
    const Cells cells = cells_of(base, stacks);
    if (!pick_among(workspace, cells, rules, true, pick, error))
        return false;
    VEC_EACH (cell, pick->rejected)
        if (!pick->chosen && !rules.strict && (*cell)->lost_by_warning)
            return pick_among(workspace, cells, rules, false, pick, error);
    return true;
}
