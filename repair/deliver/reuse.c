/* A job script runs `exec` again and again. Where the fix folder of an earlier run is still there, no fixes are
 * searched for, but the toolchain is examined afresh with that folder in effect. */
#include "repair/deliver/folder.h"

#include "base/json.h"
#include "repair/cures.h"

static Fixes proposals_for(const Examination *examination)
{
    Arena *arena = examination->findings.arena;
    Fixes all = {0};
    VEC_EACH (finding, examination->findings.list) {
        const Fixes candidates = cures_propose(arena, examination->observation, *finding);
        VEC_EACH (candidate, candidates)
            VEC_PUSH(arena, &all, *candidate);
    }
    return all;
}

static const Fix *fix_listed(Fixes fixes, const json_t *listed)
{
    VEC_EACH (fix, fixes)
        if (str_equal(catalogue_rule(fix->id)->name, tree_get_text(listed, "id")) &&
            str_equal(fix->summary, tree_get_text(listed, "summary")))
            return fix;
    return NULL;
}

/* Each of the folder's fixes must be proposed again here, or else be only a fragment of the profile. A fix that edits
 * the environment or chooses a compiler may have been made for another job. */
static bool recall_fixes(const Examination *quick, const FixFolder *folder, Fixes *fixes)
{
    Arena *arena = quick->findings.arena;
    const Fixes wanted = proposals_for(quick);
    size_t index;
    const json_t *listed, *list = json_object_get(folder->manifest, "fixes");
    json_array_foreach (list, index, listed) {
        const Fix *fresh = fix_listed(wanted, listed), *stored = fix_listed(folder->fixes, listed);
        const bool is_only_fragment = stored && stored->fragment.name && !stored->edits.count && !stored->ccbin;
        if (!fresh && !is_only_fragment)
            return false;
        Fix fix = fresh ? *fresh : *stored;
        fix.proven_by = tree_get_texts(arena, listed, "proven_by");
        VEC_PUSH(arena, fixes, fix);
    }
    return true;
}

static bool leaves_work(const RepairJob *job, const Examination *result)
{
    cures_assess(result);
    VEC_EACH (finding, result->findings.list)
        if ((*finding)->severity == SEVERITY_ERROR || ((*finding)->cure && job->goal != GOAL_BUILD))
            return true;
    return false;
}

/* The set of the fixes that the folder at `path` lists, made for the toolkit as it is now. */
static bool recall_set(RepairJob repair, const Examination *quick, const char *path, FixSet *set)
{
    FixFolder held;
    return fix_folder_read(quick->findings.arena, path, &held, &(Error){0}) && held.manifest && !held.distrust.kind &&
           recall_fixes(quick, &held, &repair.given) && repair_untried_set(&repair, set);
}

/* Whether writing the delivery's set would leave the folder as it is. Fills in what writing would. */
static bool is_written_already(DeliveryJob job, const FolderJob *folder, const char *path, Delivery *delivery)
{
    bool overtaken;
    job.dry_run = true;
    return folder_job_write(&job, folder, path, delivery, &overtaken, &(Error){0}) && !delivery->outcome.changed;
}

bool folder_job_reuse(const DeliveryJob *job, const FolderJob *folder, const char *path, Delivery *delivery)
{
    const RepairJob *repair = &folder->repair;
    Trial *shell = repair->shell;
    const Examination *quick = trial_run(shell, DEPTH_QUICK);
    Delivery reused = {.repair.unfixed = quick};
    if (repair->given.count || repair->goal == GOAL_NO_CURES ||
        (repair->goal == GOAL_BUILD && !findings_fail(&quick->findings, false)) ||
        !recall_set(*repair, quick, path, &reused.repair.set) || !is_written_already(*job, folder, path, &reused))
        return false;
    const FolderPlan plan = plan_folder(&reused.repair.set, path);
    Trial *in_effect = trial_on(shell, plan_put_in_effect(job_workspace(job)->arena, &plan, shell->stack));
    const Judgement judgement = trial_compare(job->now, in_effect, shell->workload.depth);
    if (judgement.outcome != TRIAL_NO_WORSE || leaves_work(repair, judgement.after))
        return false;
    cures_assess(quick);
    reused.repair.end = REPAIR_PROVEN;
    reused.examination = reused.repair.result = judgement.after;
    reused.nvcc = reused.repair.set.toolkit->facts.nvcc.place.path;
    *delivery = reused;
    return true;
}
