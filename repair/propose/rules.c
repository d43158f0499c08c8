/* What `fix` would add: the cures of warnings, and of faults that only a compilation or a launch shows. */
#include "repair/build/proposer.h"

#include "base/path.h"
#include "formats/dryrun.h"
#include "search/step.h"

/* The examination then gives one install line for this toolkit's layout, with all that the step will miss next. */
static void require_what_the_step_uses(const Failure *failure, Workload *workload)
{
    Arena *arena = failure->arena;
    const LogCause *cause = failure_cause(failure);
    const StrList links = option_values(arena, failure->step->argv, "-l");
    StrList headers = strlist_copy(arena, cause->rule->id == FINDING_LIBRARY_MISSING ? cause->subjects : (StrList){0});
    STRLIST_ADD(arena, &headers, path_name(failure->foreign_header));
    workload->libraries = strlist_copy(arena, workload->libraries);
    VEC_EACH (header, headers)
        if (cuda_library_of_header(*header))
            strlist_push_new(arena, &workload->libraries, cuda_library_of_header(*header)->name);
    VEC_EACH (link, links)
        if (step_kind(failure->step) && cuda_library_of_link(*link))
            strlist_push_new(arena, &workload->libraries, cuda_library_of_link(*link)->name);
}

static bool search_within_budget(Build *build, const RepairJob *job, Repair *repair)
{
    Workspace *workspace = build->workspace;
    const double started = clock_now(), timeout = workspace->timeout;
    workspace->timeout = build->budget.seconds_left < timeout ? build->budget.seconds_left : timeout;
    const bool searched = workspace->timeout > 0 && repair_search(job, repair, &(Error){0});
    workspace->timeout = timeout;
    build->budget.seconds_left -= clock_now() - started;
    return searched && !repair_gap(repair) && !repair->result->observation->something_timed_out;
}

/* A fix that only takes a setting away is judged as that change is, since it may be a choice. */
static const Change *change_for(Arena *arena, const Fix *fix)
{
    static const ChangeKind kinds[] = {[EDIT_SET] = CHANGE_FIX,
                                       [EDIT_PREPEND] = CHANGE_FIX,
                                       [EDIT_UNSET] = CHANGE_UNSET,
                                       [EDIT_REMOVE] = CHANGE_DROP_ENTRY,
                                       [EDIT_REMOVE_FLAG] = CHANGE_DROP_FLAG};
    const EnvEdit *edit = fix->edits.count == 1 && !fix->entries.count ? fix->edits.items : NULL;
    if (edit && kinds[edit->kind] != CHANGE_FIX)
        return change_new(arena, (Change){kinds[edit->kind], edit->variable, edit->value, .evidence = EVIDENCE_SEEN});
    return change_new(arena, (Change){CHANGE_FIX, .fix = fix, .evidence = EVIDENCE_SEEN});
}

static void propose_by_rule(Failure *failure, Candidates *candidates)
{
    Build *build = failure->build;
    /* No cure brings back a function or an architecture, unless the build went past the toolkit in use. */
    if (failure->blame == BLAME_TOOLKIT && failure_cause(failure)->rule->id != FINDING_LIBRARY_MISSING &&
        !failure->foreign_header && !findings_find(&build->machine->findings, FINDING_MIXED_TOOLKITS))
        return;
    const FixSet set = build_fix_set(build);
    RepairJob job = {REPAIR_FOR_FOLDER, trial_on(build->shell, build->shell->stack), .given = build->repairs};
    job.shell->workload.depth = failure_cause(failure)->layer >= LAYER_LOAD ? build->job->deepest : DEPTH_COMPILE;
    job.shell->at_depth[DEPTH_QUICK] = build->shell->at_depth[DEPTH_QUICK];
    require_what_the_step_uses(failure, &job.shell->workload);
    Repair repair;
    if (!set.toolkit || !search_within_budget(build, &job, &repair))
        return;
    build->machine = repair_conclusion(&repair, REPAIR_FOR_FOLDER);
    Changes changes = {0};
    VEC_EACH (fix, repair.set.fixes)
        if (repair.end == REPAIR_PROVEN && fix_is_material(fix) && !fixes_replacing(set.fixes, fix))
            VEC_PUSH(failure->arena, &changes, change_for(failure->arena, fix));
    candidates_add(failure, candidates, changes, TRY_ON_CHEAPEST);
    candidates_add(failure, candidates, changes, TRY_ON_COMMAND);
}

const Proposer rules_proposer = {propose_by_rule, TURN_RULES, .also_for = BLAME_TOOLKIT};
