#include "repair/toolchain/gather.h"

#include "formats/variables.h"
#include "repair/cures.h"
#include "repair/toolchain/proof.h"

enum { MOST_ROUNDS = 32 };

static bool may_try(const RepairJob *job, Fixes banned, const Fix *candidate)
{
    VEC_EACH (fix, banned)
        if (fix->id == candidate->id && str_equal(fix->summary, candidate->summary))
            return false;
    if (job->extras.is_a_module && fix_changes_build_compilers(candidate))
        return false;
    return job->scope == REPAIR_FOR_FOLDER || fix_fits_a_profile(candidate);
}

/* Whether removing this setting needs trials of the user's build, to show that nothing is lost. Before the build has
 * run, `build` removes only what a detector blames and VARIABLE_MAY_GO allows. */
static bool needs_the_build(const Observation *observation, Cause cause)
{
    if (cause.kind != CAUSE_FLAG && cause.kind != CAUSE_ENTRY && (cause.kind != CAUSE_VARIABLE || cause.replacement))
        return false;
    VEC_EACH (culprit, observation->culprits)
        if (str_equal(culprit->variable, cause.variable))
            return true;
    return cause.kind == CAUSE_FLAG || str_equal(cause.variable, "PATH") ||
           !variable_has(cause.variable, VARIABLE_MAY_GO);
}

static bool is_wanted(const RepairJob *job, const Observation *observation, const Finding *finding)
{
    return !(job->goal == GOAL_EVERY_NODE && finding->cause.this_node_only) &&
           !(job->goal == GOAL_BUILD &&
             (finding->severity != SEVERITY_ERROR || needs_the_build(observation, finding->cause)));
}

/* The compiler that users have now goes first. A newer compiler may cure this finding, and yet fail an optional canary
 * that passes today. */
static Fixes with_installed_compiler_first(Arena *arena, Fixes installed, Fixes candidates)
{
    Fixes first = {0}, rest = {0};
    VEC_EACH (candidate, candidates) {
        bool is_installed = false;
        VEC_EACH (old, installed)
            is_installed |= str_equal(old->ccbin, candidate->ccbin);
        Fixes *list = is_installed ? &first : &rest;
        VEC_PUSH(arena, list, *candidate);
    }
    VEC_EACH (candidate, rest)
        VEC_PUSH(arena, &first, *candidate);
    return first;
}

/* Returns whether it added a fix, for a finding that is not among those `tried` before. */
static bool cure_one(Draft *draft, Findings *tried, Fixes banned)
{
    Arena *arena = draft->search->arena;
    const RepairJob *job = draft->search->job;
    const Examination *examination = trial_run(draft->trial, draft->depth);
    VEC_EACH (finding, examination->findings.list) {
        if (findings_match(tried, *finding) || !is_wanted(job, examination->observation, *finding))
            continue;
        VEC_PUSH(arena, &tried->list, *finding);
        const Fixes candidates = with_installed_compiler_first(
            arena, job->installed, cures_propose(arena, examination->observation, *finding));
        VEC_EACH (candidate, candidates) {
            candidate->found_in = draft->base;
            candidate->depth = draft->depth;
            if (may_try(job, banned, candidate) && draft_add_if_proven(draft, candidate))
                return true;
        }
    }
    return false;
}

/* Whether the unfixed stack can stand for the set, which saves an examination. */
static bool changes_nothing(const FixSet *set)
{
    const char *profile = set->toolkit->facts.profile.text;
    return !set->fixes.count && !set->site_fragments.count &&
           str_equal(set->profile_text ? set->profile_text : "", profile ? profile : "");
}

FixSet search_gather_fixes(Search *search, Trial *base, FixSet set, Fixes banned, bool thorough)
{
    Draft draft = {search, base, set, changes_nothing(&set) ? base : search_stage(search, base, &set),
                   thorough ? search->full_depth : DEPTH_QUICK};
    Findings tried = {.arena = search->arena};
    for (int round = 0; round < MOST_ROUNDS; round++) {
        /* Comparing a trial with itself only checks that it finishes. */
        if (search_compare(search, draft.trial, draft.trial, draft.depth).outcome == TRIAL_PROVES_NOTHING)
            break;
        int cured = 0;
        while (cured < MOST_ROUNDS && !search_gave_up(search) && cure_one(&draft, &tried, banned))
            cured++;
        if (cured)
            draft_minimise(&draft);
        Trial *whole = search_stage(search, base, &draft.set);
        if (draft.trial == whole && draft.depth == search->full_depth)
            break;
        draft.trial = whole;
        draft.depth = search->full_depth;
    }
    return draft.set;
}
