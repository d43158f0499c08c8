/* Fetching for a toolchain, where the canaries are the proof. */
#include "repair/fetch.h"

#include "base/path.h"
#include "fixups/fetched.h"
#include "repair/deliver/common.h"
#include "repair/fetch/download.h"
#include "repair/fetch/supply.h"
#include "repair/toolchain/proof.h"
#include "search/prover.h"

/* Gives the job one fetched fix of an earlier folder. False if the store has lost its entry and --fetch could not get
 * that. Without --fetch, the examination then shows what is missing. */
static bool recall(DeliveryJob *job, const Fix *old)
{
    Arena *arena = job_workspace(job)->arena;
    const StoreEntry *entry = fetcher_get_exact(job->fetcher, old->recipe);
    if (!entry)
        return !job->fetcher->may_download;
    if (entry->recipe.want.kind == WANT_TOOLKIT)
        job_change_toolkit(job, entry);
    Fix fix = fix_of_store_entry(
        arena, entry, finding_add(&(Findings){arena}, old->id, SEVERITY_ERROR, "%s", "the fix folder has it"));
    fix.summary = str_replace(arena, old->summary, old->store_entry, entry->path);
    fix.family = old->family ? fix.ccbin : NULL;
    fix.proven_by = old->proven_by;
    VEC_PUSH(arena, &job->given, fix);
    return true;
}

bool job_recall_fetched(DeliveryJob *job, const char *folder, Error *error)
{
    Arena *arena = job_workspace(job)->arena;
    FixFolder held;
    if (!folder || !fix_folder_read(arena, folder, &held, &(Error){0}) || held.distrust.kind)
        return true;
    const Fix *toolkit = fixes_fetched(held.fixes, WANT_TOOLKIT);
    const char *nvcc = manifest_toolkit(held.manifest, "nvcc"), *named = job_unwrapped(job)->stack.nvcc;
    bool is_whole = true;
    if (toolkit && (!job->fetcher->toolkit_named_by || (named && path_is_inside(named, toolkit->store_entry))))
        is_whole = recall(job, toolkit);
    VEC_EACH (fix, held.fixes)
        if (is_whole && fix->recipe && fix != toolkit &&
            (toolkit ? fixes_fetched(job->given, WANT_TOOLKIT) != NULL
                     : !nvcc || path_same_file(nvcc, trial_facts(job_unwrapped(job), DEPTH_QUICK)->nvcc.place.path)))
            is_whole = recall(job, fix);
    return is_whole || error_set(error, ERROR_SYSTEM, "%s", job->fetcher->obstacle);
}

typedef struct {
    const Examination *before;
    const Lacks *lacks;
    Supply *supply;
} SupplyTrial;

static const Finding *new_error(const Examination *before, const Examination *after)
{
    VEC_EACH (finding, after->findings.list)
        if ((*finding)->severity == SEVERITY_ERROR && !findings_match(&before->findings, *finding))
            return *finding;
    return NULL;
}

/* The search has seen that the canaries are no worse than without the fixes. What was lacking must be gone too. Another
 * toolkit has other canaries, so it must bring no error that the one in use has not. */
static TrialResult try_supply(void *context, Changes changes)
{
    const SupplyTrial *trial = context;
    const Supply *supply = changes.items[0]->supply;
    const Repair *repair = &supply->repair;
    const Lacks left = lacks_of(repair->result);
    const bool had_none = !trial->before->observation->facts.nvcc.place.path;
    if (repair->end != REPAIR_PROVEN ||
        (trial->lacks->because[WANT_TOOLKIT] && !had_none && new_error(trial->before, repair->result)))
        return TRIAL_FAILS_OTHERWISE;
    for (size_t kind = 0; kind < COUNT_OF(left.because); kind++)
        if (trial->lacks->because[kind] && !left.because[kind])
            return TRIAL_PASSES;
    return TRIAL_FAILS_ALIKE;
}

static bool is_proven(SupplyTrial *trial)
{
    Arena *arena = trial->lacks->arena;
    Prover prover = {arena, try_supply, trial, REPEAT_NEVER};
    prover_remember(&prover, (Changes){0}, TRIAL_FAILS_ALIKE);
    const Change change = {CHANGE_FIX, .evidence = EVIDENCE_SEEN, .supply = trial->supply};
    return prover_prove(&prover, changes_of(arena, change_new(arena, change))).end == PROOF_HOLDS;
}

static void note_that_it_fails(Fetcher *fetcher, const SupplyTrial *trial)
{
    const Repair *repair = &trial->supply->repair;
    const Finding *error = new_error(trial->before, repair->refusal.after ? repair->refusal.after : repair->result);
    if (!fetcher->obstacle)
        fetcher->obstacle = str_format(trial->lacks->arena, "what was fetched is not used, since %s%s",
                                       error ? "with it " : "it does not cure this", error ? error->summary : "");
}

static Lacks lacks_with_release(const DeliveryJob *job, const Examination *examination)
{
    Lacks lacks = lacks_of(examination);
    const Version release = job->fetcher->release;
    window_narrow(lacks.arena, &lacks.window, "this module", release, release);
    if (!lacks.because[WANT_TOOLKIT] && version_release_differs(release, lacks.window.in_use))
        lacks.because[WANT_TOOLKIT] = finding_add(&(Findings){lacks.arena}, FINDING_NVCC_NOT_FOUND, SEVERITY_ERROR,
                                                  "CUDA %s is not here", version_release(lacks.arena, release));
    return lacks;
}

void job_fetch(DeliveryJob *job, RepairGoal goal, const char *program)
{
    if (!job->fetcher->is_asked && goal != GOAL_BUILD)
        return;
    const Examination *before = trial_run(job->now, DEPTH_QUICK);
    Lacks lacks = goal == GOAL_BUILD ? lacks_before_build(before, program) : lacks_with_release(job, before);
    if (!job->fetcher->is_asked) {
        /* A command that does not start gets no search, which would note this. */
        if (program && !env_which(lacks.arena, job->now->stack.env, program))
            supply_foresee(*job, before->observation, lacks);
        return;
    }
    Supply supply = {*job, goal, .compiler_alone = goal == GOAL_EVERY_NODE};
    /* What is on this machine comes first, and its cures may uncover more. */
    if (goal != GOAL_BUILD && !lacks.because[WANT_TOOLKIT]) {
        if ((!findings_fail(&before->findings, false) &&
             !findings_fail(&trial_run(job->now, job->now->workload.depth)->findings, false)) ||
            !supply_search(&supply))
            return;
        before = supply.repair.result;
        lacks = lacks_with_release(job, before);
    }
    if (!supply_extend(&supply, before->observation, lacks))
        return;
    SupplyTrial trial = {before, &lacks, &supply};
    if (!is_proven(&trial)) {
        note_that_it_fails(job->fetcher, &trial);
        return;
    }
    VEC_EACH (fix, supply.job.given)
        if (!fix->proven_by.count)
            fix_is_proven(lacks.arena, fix, supply.repair.result);
    *job = supply.job;
}

void job_foresee_fetch(const DeliveryJob *job, const Examination *remaining)
{
    if (!job->fetcher->is_asked && findings_fail(&remaining->findings, false))
        supply_foresee(*job, remaining->observation, lacks_of(remaining));
}
