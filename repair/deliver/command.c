/* The environment for the command of `exec` or `build`, with a fix folder where it needs one. */
#include "repair/deliver/folder.h"

#include "base/path.h"
#include "fixups/outputs/default_folder.h"
#include "repair/cures.h"

/* The folder is named by a digest of its content, so that jobs with different environments never rewrite each other's
 * folder. With a home that is read-only or full, it goes below the temporary folder. */
static bool deliver_by_content(const DeliveryJob *job, Trial *shell, Purpose purpose, Delivery *delivery, Error *error)
{
    const Workspace *workspace = job_workspace(job);
    Arena *arena = workspace->arena;
    const Observation *toolkit = trial_run(shell, DEPTH_QUICK)->observation;
    const char *usual = fix_folder_default(workspace, toolkit, false, error);
    FolderJob folder;
    FixFolder beside;
    if (!usual || !folder_job_prepare(job, shell, NULL, &folder, error) ||
        !folder_job_set_purpose(job, purpose, &folder, error))
        return false;
    /* The user's own fragments in the folder of `fix` hold for `exec` too. */
    if (path_is_folder(usual)) {
        if (!fix_folder_read(arena, usual, &beside, error))
            return false;
        repair_job_inherit(&folder.repair, &(FixFolder){.site_fragments = beside.site_fragments});
    }
    const StrList earlier = path_glob(arena, path_parent(arena, usual), str_format(arena, "%s-*", path_name(usual)));
    VEC_EACH (path, earlier)
        if (folder_job_reuse(job, &folder, *path, delivery))
            return true;
    if (!delivery_search(&folder.repair, delivery, error))
        return false;
    if (!folder_job_is_worth_writing(&folder, delivery))
        return true;
    const char *digest = plan_digest(&delivery->repair.set);
    bool overtaken;
    if (folder_job_write(job, &folder, str_format(arena, "%s-%.8s", usual, digest), delivery, &overtaken, error))
        return true;
    if (error->kind != ERROR_SYSTEM)
        return false;
    *error = (Error){0};
    const char *temporary = fix_folder_default(workspace, toolkit, true, error);
    return temporary &&
           folder_job_write(job, &folder, str_format(arena, "%s-%.8s", temporary, digest), delivery, &overtaken, error);
}

static bool wants_fixing(const Examination *examination)
{
    cures_assess(examination);
    VEC_EACH (finding, examination->findings.list)
        if ((*finding)->cure)
            return true;
    return examination->observation->facts.installed.folder && findings_find(&examination->findings, FINDING_FIX_STALE);
}

/* Whether the command gets the examined toolchain without a fix folder. It does not with --ccbin, or with an --nvcc
 * that is not PATH's. */
static bool is_in_effect(const Examination *examination)
{
    const Observation *observation = examination->observation;
    return !observation->stack.ccbin &&
           (!observation->stack.nvcc || !observation->facts.nvcc.place.path || observation->facts.nvcc.is_on_path);
}

/* Whether CUDA_HOME names a folder with the usual include and lib64, or is unset and can be set to such a folder. The
 * toolkits of conda, Debian and pip have none. */
static bool has_usable_cuda_home(const Observation *observation)
{
    const Facts *facts = &observation->facts;
    return !facts->nvcc.here || facts->build.home_is_complete ||
           (facts->build.root_is_complete && str_is_empty(env_get(observation->stack.env, "CUDA_HOME")));
}

/* For a command that needs no fix folder. */
static Env completed_environment(Arena *arena, const Observation *observation)
{
    EnvEdits edits = {0};
    if (observation->facts.build.root_is_complete && str_is_empty(env_get(observation->stack.env, "CUDA_HOME")))
        VEC_PUSH(arena, &edits, {EDIT_SET, "CUDA_HOME", observation->facts.nvcc.root});
    plan_build_variables(arena, observation, &edits);
    plan_mpi_home(arena, observation, &edits);
    return edits_apply(arena, observation->stack.env, edits);
}

/* The quick examination goes first. It shows most curable faults, and the fix's proof is then the only full
 * examination. */
static bool needs_folder(const DeliveryJob *job, bool with_cures)
{
    const Depth depth = job->now->workload.depth;
    if (!with_cures)
        return examination_verdict(trial_run(job->now, depth), job->strict) == VERDICT_PASS &&
               !is_in_effect(trial_run(job->now, depth));
    const Examination *quick = trial_run(job->now, DEPTH_QUICK);
    return wants_fixing(quick) || !is_in_effect(quick) || !has_usable_cuda_home(quick->observation) ||
           wants_fixing(trial_run(job->now, depth));
}

/* Changes `*env` only if a folder was written. */
static bool deliver_in_effect(const DeliveryJob *job, const char *folder, Purpose purpose, Delivery *delivery, Env *env,
                              Error *error)
{
    Trial *shell = job_unwrapped(job);
    if (!(folder ? deliver_to_path(job, shell, folder, purpose, delivery, error)
                 : deliver_by_content(job, shell, purpose, delivery, error)))
        return false;
    if (delivery->folder) {
        const FolderPlan plan = plan_folder(&delivery->repair.set, delivery->folder);
        *env = plan_put_in_effect(job_workspace(job)->arena, &plan, shell->stack).env;
    }
    return true;
}

bool deliver_for_command(const DeliveryJob *job, const char *folder, bool with_cures, Delivery *delivery, Env *env,
                         Error *error)
{
    Trial *now = job->now;
    *env = now->stack.env;
    if (job->wants_folder || job->given.count || needs_folder(job, with_cures)) {
        const Purpose purpose = with_cures ? PURPOSE_COMMAND : PURPOSE_COMMAND_WITHOUT_CURES;
        if (!deliver_in_effect(job, folder, purpose, delivery, env, error))
            return false;
        if (delivery->folder)
            return true;
        /* A warning that could not be cured is no reason to keep a sound build from running. */
        const Examination *quick = trial_run(now, DEPTH_QUICK);
        if (!is_in_effect(quick) || findings_fail(&quick->findings, job->strict)) {
            if (!delivery->gap && examination_verdict(delivery->examination, job->strict) == VERDICT_PASS)
                delivery->gap = "the toolchain that was examined could not be put in effect";
            return true;
        }
    }
    delivery_of_examination(trial_run(now, now->workload.depth), delivery);
    if (with_cures)
        *env = completed_environment(job_workspace(job)->arena, delivery->examination->observation);
    return workspace_is_sound(job_workspace(job), error);
}

bool deliver_for_build(const DeliveryJob *job, const char *folder, Delivery *delivery, Env *env, Error *error)
{
    Arena *arena = job_workspace(job)->arena;
    const Examination *quick = trial_run(job->now, DEPTH_QUICK);
    Error refusal = {0};
    *delivery = (Delivery){0};
    *env = completed_environment(arena, quick->observation);
    if (folder || job->given.count || repair_is_foreseen(quick) || !is_in_effect(quick) ||
        !has_usable_cuda_home(quick->observation))
        deliver_in_effect(job, folder, PURPOSE_BUILD, delivery, env, &refusal);
    if (refusal.kind && folder)
        return error_set(error, refusal.kind, "%s", refusal.message);
    if (!delivery->folder) {
        const char *gap = refusal.kind ? str_copy(arena, refusal.message) : delivery->gap;
        const Judgement judgement = delivery->repair.refusal;
        delivery_of_examination(quick, delivery);
        delivery->gap = gap;
        delivery->repair.refusal = judgement;
    }
    return workspace_is_sound(job_workspace(job), error);
}

FixSet job_first_build_set(const DeliveryJob *job)
{
    FolderJob folder;
    Repair repair = {0};
    Error error = {0};
    if (folder_job_prepare(job, job_unwrapped(job), NULL, &folder, &error)) {
        folder.repair.goal = GOAL_BUILD;
        repair_search(&folder.repair, &repair, &error);
    }
    return repair.set;
}
