/* A job script runs `exec` again and again. The search is spared when its folder is there, and the verdict is not. */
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

/* Each of the folder's fixes must be wanted here, or else mend the toolkit alone: one that edits the environment or
 * chooses a compiler may be for another job's. */
static bool recall_fixes(const Examination *quick, const FixFolder *folder, Fixes *fixes)
{
    Arena *arena = quick->findings.arena;
    const Fixes wanted = proposals_for(quick);
    size_t index;
    const json_t *listed, *list = json_object_get(folder->manifest, "fixes");
    json_array_foreach (list, index, listed) {
        const Fix *fresh = fix_listed(wanted, listed), *stored = fix_listed(folder->fixes, listed);
        const Fix *fix = fresh                                                                       ? fresh
                         : stored && stored->fragment.name && !stored->edits.count && !stored->ccbin ? stored
                                                                                                     : NULL;
        if (!fix)
            return false;
        VEC_PUSH(arena, fixes, *fix);
        fixes->items[fixes->count - 1].proven_by = tree_get_texts(arena, listed, "proven_by");
    }
    return true;
}

static bool leaves_work(const RepairJob *job, const Examination *result)
{
    cures_assess(result);
    VEC_EACH (finding, result->findings.list)
        if ((*finding)->severity == SEVERITY_ERROR || ((*finding)->cure && !job->command_proves))
            return true;
    return false;
}

bool folder_job_reuse(const DeliveryJob *job, const FolderJob *folder, const char *path, Delivery *delivery)
{
    Arena *arena = job_workspace(job)->arena;
    Trial *shell = folder->repair.shell;
    const Examination *quick = trial_run(shell, DEPTH_QUICK);
    RepairJob repair = folder->repair;
    DeliveryJob look = *job;
    Delivery reused;
    FixFolder held;
    bool overtaken;
    Error error = {0};
    repair.without_proof = look.dry_run = true;
    if (repair.given.count || repair.without_cures ||
        (repair.command_proves && !findings_fail(&quick->findings, false)) ||
        !fix_folder_read(arena, path, &held, &error) || !held.manifest || held.distrust.kind ||
        !recall_fixes(quick, &held, &repair.given) || !delivery_search(&repair, &reused, &error) ||
        reused.repair.end != REPAIR_PROVEN || !folder_job_write(&look, folder, path, &reused, &overtaken, &error) ||
        reused.outcome.changed)
        return false;
    const FolderPlan plan = plan_folder(&reused.repair.set, path);
    Trial *in_effect = trial_on(shell, plan_put_in_effect(arena, &plan, shell->stack));
    const Judgement judgement = trial_compare(job->now, in_effect, shell->workload.depth);
    if (judgement.outcome != TRIAL_NO_WORSE || leaves_work(&repair, judgement.after))
        return false;
    reused.examination = reused.repair.result = judgement.after;
    *delivery = reused;
    return true;
}
