#include "check/matrix.h"

#include "base/file.h"
#include "check/halves.h"

enum { FAILURES_TO_BELIEVE = 2 };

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
    cell_tell_halves(cell->quick->findings.arena, cell);
}

static void examine_fully(void *context, size_t index)
{
    Cell *cell = ((const Cells *)context)->items[index];
    cell->full = examine_cell(cell, cell->trial->workload.depth);
}

typedef struct {
    HalfOutcome outcome;
    const Cell *shown_in;
} Evidence;

static Evidence evidence_for(Cells cells, const Cell *cell, Half half)
{
    const Cell *passed = NULL, *failed = NULL;
    size_t failures = 0;
    VEC_EACH (other, cells) {
        if (!(*other)->full || !str_equal((*other)->halves[half], cell->halves[half]))
            continue;
        const HalfOutcome outcome = half_outcome((*other)->full, half);
        passed = !passed && outcome == HALF_PASSED ? *other : passed;
        failed = !failed && outcome == HALF_FAILED ? *other : failed;
        failures += outcome == HALF_FAILED;
    }
    return passed && !failed                            ? (Evidence){HALF_PASSED, passed}
           : !passed && failures >= FAILURES_TO_BELIEVE ? (Evidence){HALF_FAILED, failed}
                                                        : (Evidence){HALF_UNDECIDED};
}

static bool is_open(const Cell *cell)
{
    return !cell->full && !findings_fail(&cell->quick->findings, false);
}

static bool is_known_to_fail(Cells cells, const Cell *cell)
{
    return evidence_for(cells, cell, HALF_CUDA).outcome == HALF_FAILED ||
           evidence_for(cells, cell, HALF_MPI).outcome == HALF_FAILED;
}

/* Takes what the full examinations of other stacks found beyond their quick ones. */
static void take_shared_results(Cells cells, Cell *cell)
{
    Arena *arena = cell->quick->findings.arena;
    Examination *result = ARENA_NEW(arena, Examination);
    *result = (Examination){cell->quick->observation, {.arena = arena}, cell->quick->ignored};
    VEC_EACH (finding, cell->quick->findings.list)
        VEC_PUSH(arena, &result->findings.list, *finding);
    for (Half half = HALF_CUDA; half < HALF_COUNT; half++) {
        const Cell *other = cell->tried_in[half] = evidence_for(cells, cell, half).shown_in;
        const Findings found = other ? other->full->findings : (Findings){0};
        VEC_EACH (finding, found.list) {
            const Finding *seen_before = findings_match(&other->quick->findings, *finding);
            if (finding_half(other->full, *finding) == half &&
                (!seen_before || seen_before->severity != (*finding)->severity))
                VEC_PUSH(arena, &result->findings.list, *finding);
        }
    }
    findings_sort(&result->findings);
    cell->result = result;
}

/* Stacks to examine in full next, no two for the same half. Those that settle two halves at once come first. */
static Cells plan_round(Arena *arena, Cells cells)
{
    Cells round = {0};
    StrList claimed = {0};
    for (size_t least = HALF_COUNT; least > 0; least--) {
        VEC_EACH (cell, cells) {
            if (!is_open(*cell) || is_known_to_fail(cells, *cell))
                continue;
            StrList wanted = {0};
            for (Half half = HALF_CUDA; half < HALF_COUNT; half++)
                if ((*cell)->halves[half] && !strlist_has(claimed, (*cell)->halves[half]) &&
                    evidence_for(cells, *cell, half).outcome == HALF_UNDECIDED)
                    strlist_push(arena, &wanted, (*cell)->halves[half]);
            if (wanted.count < least)
                continue;
            strlist_extend(arena, &claimed, wanted);
            VEC_PUSH(arena, &round, *cell);
        }
    }
    return round;
}

bool matrix_examine(const Trial *base, OfferedStacks stacks, bool each_in_full, Cells *cells, Error *error)
{
    Workspace *workspace = base->examiner->workspace;
    *cells = cells_of(base, stacks);
    workspace_each(workspace, cells->count, each_in_full ? examine_fully : examine_quickly, cells);
    while (workspace_is_sound(workspace, NULL)) {
        Cells round = plan_round(workspace->arena, *cells);
        if (!round.count)
            break;
        workspace_each(workspace, round.count, examine_fully, &round);
    }
    if (!workspace_is_sound(workspace, error))
        return false;
    VEC_EACH (cell, *cells)
        if (is_open(*cell))
            take_shared_results(*cells, *cell);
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
        if (is_open(cell) && is_known_to_fail(cells, cell))
            take_shared_results(cells, cell);
        else if (is_open(cell) && !findings_fail(&cell->quick->findings, strict))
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
