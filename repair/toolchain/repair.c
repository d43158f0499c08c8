#include "repair/toolchain/repair.h"

#include "base/path.h"
#include "repair/cures.h"
#include "repair/toolchain/gather.h"
#include "repair/toolchain/installed.h"
#include "repair/toolchain/proof.h"

enum { MOST_ATTEMPTS = 32 };

static bool add_what_is_given(const RepairJob *job, FixSet *set, Error *error)
{
    Arena *arena = set->arena;
    const ProfileFacts *profile = &set->toolkit->facts.profile;
    const char *folder = path_join(arena, path_parent(arena, profile->path), FRAGMENT_FOLDER);
    const Fragments beside = folder ? fragments_read(arena, folder) : (Fragments){0};
    set->profile_text =
        job->scope == REPAIR_FOR_PROFILE ? managed_block_read(arena, profile->text).without : profile->text;
    set->extras = job->extras;
    VEC_EACH (fix, job->given)
        *set = fix_set_with(set, fix);
    VEC_EACH (fragment, beside)
        if (!fragment->generated && !str_contains(set->profile_text, fragment->text) &&
            !fragments_add_trusted(arena, folder, fragment->name, &set->site_fragments, error))
            return false;
    VEC_EACH (fragment, job->folder_fragments)
        VEC_PUSH(arena, &set->site_fragments, *fragment);
    return plan_accepts_toolkit(set->toolkit, error);
}

/* The clean environment first, since the caller's may hide a fault. */
static FixSet cure_everywhere(Search *search, FixSet set, Fixes banned, bool thorough)
{
    const RepairJob *job = search->job;
    if (job->goal == GOAL_NO_CURES)
        return set;
    if (job->everyone)
        set = search_gather_fixes(search, job->everyone, set, banned, thorough);
    return search_gather_fixes(search, job->shell, set, banned, thorough);
}

static const Fix *first_unproven(Search *search, const FixSet *set)
{
    VEC_EACH (fix, set->fixes)
        if (fix->found_in &&
            !fix_is_proven(search->arena, fix, trial_run(search_stage(search, fix->found_in, set), search->full_depth)))
            return fix;
    return NULL;
}

/* Compares the set with each stack that users have now. `*judged` is the trial that the judgement is about. */
static Judgement judge(Search *search, const FixSet *set, Trial **judged)
{
    const RepairJob *job = search->job;
    Judgement judgement;
    if (job->everyone) {
        *judged = search_stage(search, job->everyone, set);
        judgement = search_compare(search, job->everyone, *judged, search->full_depth);
        if (judgement.outcome != TRIAL_NO_WORSE)
            return judgement;
    }
    *judged = search_stage(search, job->shell, set);
    judgement = search_compare(search, job->shell, *judged, search->full_depth);
    VEC_EACH (in_use, job->in_use)
        if (judgement.outcome == TRIAL_NO_WORSE)
            judgement = search_compare(search, *in_use, *judged, search->full_depth);
    return judgement;
}

static void accept_set(Search *search, const FixSet *set, Fixes dropped, Repair *repair)
{
    const RepairJob *job = search->job;
    repair->end = REPAIR_PROVEN;
    repair->set = *set;
    repair->dropped = dropped;
    repair->result = trial_run(search_stage(search, job->shell, set), search->full_depth);
    if (job->everyone)
        repair->for_everyone = trial_run(search_stage(search, job->everyone, set), search->full_depth);
}

/* The first attempt tries fixes with the quick canaries only, until the final proof. If that proof fails, later
 * attempts examine in full. A fix that is still unproven then is banned, so that another fix for its fault gets a
 * turn. */
static bool search_until_proven(Search *search, Repair *repair, Error *error)
{
    Fixes banned = {0};
    repair->end = REPAIR_REFUSED;
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        const bool thorough = attempt > 0;
        FixSet set = cure_everywhere(search, repair->set, banned, thorough);
        Fixes dropped = {0};
        if (!search_gave_up(search) && !search_keep_installed(search, &set, &dropped, error))
            return false;
        Trial *judged;
        repair->refusal = judge(search, &set, &judged);
        repair->staged_at = search_folder_of(search, judged);
        if (search_gave_up(search))
            return true;
        const Fix *unproven = first_unproven(search, &set);
        if (!unproven && repair->refusal.outcome == TRIAL_NO_WORSE)
            accept_set(search, &set, dropped, repair);
        if (repair->end == REPAIR_PROVEN || (thorough && !unproven))
            return true;
        if (thorough)
            VEC_PUSH(search->arena, &banned, *unproven);
    }
    return true;
}

static bool has_dry_run(const Observation *observation)
{
    return observation->facts.nvcc.here && observation->facts.nvcc.dryrun.commands.count;
}

/* A variable such as LD_PRELOAD can keep nvcc's dry run from showing where its parts are. nvcc is then asked again,
 * with the proposed edits to the environment. */
static const Observation *toolkit_to_build_on(const RepairJob *job, const Examination *unfixed)
{
    Arena *arena = unfixed->findings.arena;
    if (has_dry_run(unfixed->observation) || job->scope != REPAIR_FOR_FOLDER)
        return unfixed->observation;
    Stack stack = job->shell->stack;
    VEC_EACH (fix, job->given) {
        stack.env = edits_apply(arena, stack.env, fix->edits);
        /* The dry run also fails where there is no host compiler at all. */
        stack.ccbin = fix->ccbin ? fix->ccbin : stack.ccbin;
    }
    VEC_EACH (finding, unfixed->findings.list) {
        const Fixes cures = cures_propose(arena, unfixed->observation, *finding);
        stack.env = cures.count ? edits_apply(arena, stack.env, cures.items[0].edits) : stack.env;
    }
    if (stack.env.entries.items == job->shell->stack.env.entries.items && stack.ccbin == job->shell->stack.ccbin)
        return unfixed->observation;
    Observation *toolkit = ARENA_NEW(arena, Observation);
    *toolkit = *trial_run(trial_on(job->shell, stack), DEPTH_QUICK)->observation;
    toolkit->stack = job->shell->stack;
    return toolkit;
}

bool repair_is_foreseen(const Examination *quick)
{
    const Observation *observation = quick->observation;
    const BuildTools *tools = &observation->facts.build;
    VEC_EACH (finding, quick->findings.list)
        if ((*finding)->severity == SEVERITY_ERROR && cures_propose(quick->findings.arena, observation, *finding).count)
            return true;
    /* A $CXX that does not go with nvcc's host compiler fails only at the link, long after the configure step has
     * cached both. */
    return observation->workload.project.command.configures && (observation->workload.habits & HABIT_MIXES_CXX) &&
           tools->cxx.chosen_by && !tools->cxx_is_host && !observation->facts.host.for_cmake.command;
}

static Depth depth_of_proof(const RepairJob *job, const Examination *unfixed)
{
    if (job->goal == GOAL_BUILD)
        return repair_is_foreseen(unfixed) ? DEPTH_COMPILE : DEPTH_QUICK;
    /* However little was asked for, what is written gets a proof that compiles. */
    return job->shell->workload.depth == DEPTH_RUN ? DEPTH_RUN : DEPTH_COMPILE;
}

static bool can_build_on(const RepairJob *job, const Observation *toolkit)
{
    const NvccFacts *nvcc = &toolkit->facts.nvcc;
    /* A profile cannot help an nvcc that never reads it. */
    if (nvcc->link_here && job->scope == REPAIR_FOR_PROFILE)
        return false;
    /* A command may need no CUDA at all. Its folder then holds only edits to the environment. */
    return has_dry_run(toolkit) || (!nvcc->place.path && (job->goal == GOAL_BUILD || job->given.count));
}

static FixSet empty_set(const RepairJob *job)
{
    return (FixSet){job->shell->examiner->workspace->arena,
                    toolkit_to_build_on(job, trial_run(job->shell, DEPTH_QUICK))};
}

bool repair_untried_set(const RepairJob *job, FixSet *set)
{
    *set = empty_set(job);
    return can_build_on(job, set->toolkit) && add_what_is_given(job, set, &(Error){0});
}

/* A folder that holds no fix only gives the toolkit another name, so the command is all the proof that it needs. */
static bool has_nothing_to_prove(const Search *search, const FixSet *set)
{
    return search->full_depth == DEPTH_QUICK && !set->fixes.count && !set->site_fragments.count &&
           !search->job->installed.count;
}

static bool search_from_the_start(Search *search, Repair *repair, Error *error)
{
    if (!add_what_is_given(search->job, &repair->set, error))
        return false;
    if (!has_nothing_to_prove(search, &repair->set))
        return search_until_proven(search, repair, error);
    repair->end = REPAIR_PROVEN;
    repair->result = repair->unfixed;
    return true;
}

bool repair_search(const RepairJob *job, Repair *repair, Error *error)
{
    const Workspace *workspace = job->shell->examiner->workspace;
    *repair = (Repair){.unfixed = trial_run(job->shell, DEPTH_QUICK)};
    Search search = {job, workspace->arena, depth_of_proof(job, repair->unfixed)};
    repair->set = empty_set(job);
    if (can_build_on(job, repair->set.toolkit) && !search_from_the_start(&search, repair, error))
        return false;
    /* After a timeout, a full examination would only wait for more timeouts. */
    if (repair->end != REPAIR_PROVEN)
        repair->result = search_gave_up(&search) ? repair->unfixed : trial_run(job->shell, search.full_depth);
    return workspace_is_sound(workspace, error);
}
