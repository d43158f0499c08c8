#include "repair/toolchain/proof.h"

#include "search/prover.h"

static bool passes(const Examination *examination, const char *name)
{
    const Canary *canary = canary_named(examination->observation, name);
    return canary && canary->status == CANARY_PASS;
}

static bool persists(const Examination *examination, const Finding *finding)
{
    const Finding *same = findings_match(&examination->findings, finding);
    return same && (same->severity != SEVERITY_NOTE || finding->severity == SEVERITY_NOTE);
}

/* A toolkit may accept a compiler with which nothing compiles, such as a clang that finds no C++ library. Choosing that
 * one is no cure. A missing libcudadevrt.a, say, is not held against it, since any compiler would meet that. */
static bool chosen_compiler_fails(const Examination *examination)
{
    const Observation *observation = examination->observation;
    if (canary_status(observation, CANARY_HEADER_FUNCTIONAL) == CANARY_PASS ||
        canary_status(observation, CANARY_COMPILE_LINK) == CANARY_SKIP)
        return false;
    VEC_EACH (finding, examination->findings.list)
        if ((*finding)->severity == SEVERITY_ERROR &&
            ((*finding)->cause.kind == CAUSE_HOST_COMPILER || catalogue_rule((*finding)->id)->depends_on_compiler))
            return true;
    return false;
}

static bool is_cured(const Fix *fix, const Examination *examination)
{
    return !persists(examination, fix->finding) && !(fix->ccbin && chosen_compiler_fails(examination));
}

bool fix_is_proven(Arena *arena, Fix *fix, const Examination *result)
{
    const Observation *observation = result->observation;
    fix->proven_by = (StrList){0};
    VEC_EACH (name, fix->finding->canaries)
        if (passes(result, *name))
            strlist_push(arena, &fix->proven_by, *name);
    /* No canary failed for a fault that was foreseen from the facts. If it was to break the build, only a compilation
     * shows that it is gone; for a warning, a device link will do as well. */
    const CanaryId witnesses[] = {CANARY_COMPILE_LINK,
                                  fix->finding->severity == SEVERITY_ERROR ? CANARY_NONE : CANARY_CUDADEVRT};
    for (size_t i = 0; i < COUNT_OF(witnesses) && !fix->finding->canaries.count; i++)
        if (canary_status(observation, witnesses[i]) == CANARY_PASS)
            strlist_push(arena, &fix->proven_by, canary_find(observation, witnesses[i])->name);
    return fix->proven_by.count && is_cured(fix, result);
}

static const Change *change_for(Arena *arena, const Fix *fix)
{
    return change_new(arena, (Change){CHANGE_FIX, .fix = fix, .evidence = EVIDENCE_SEEN});
}

/* TRIAL_PASSES if `next` is no worse than the draft as it stands. */
static TrialResult compare_with_draft(const Draft *draft, Trial *next, Depth depth, bool may_uncover_errors)
{
    const TrialOutcome outcome = search_compare(draft->search, draft->trial, next, depth).outcome;
    if (outcome == TRIAL_PROVES_NOTHING)
        return TRIAL_UNFINISHED;
    return outcome == TRIAL_NO_WORSE || (outcome == TRIAL_NEW_ERROR && may_uncover_errors) ? TRIAL_PASSES
                                                                                           : TRIAL_FAILS_OTHERWISE;
}

/* A fix may uncover an error that a later one cures, so new errors count only against the whole set. */
static TrialResult try_adding(void *context, Changes candidates)
{
    const Draft *draft = context;
    const Fix *fix = candidates.items[0]->fix;
    const FixSet set = fix_set_with(&draft->set, fix);
    Trial *next = search_stage(draft->search, draft->base, &set);
    /* A compiler that cannot even link is rejected by the cheap canaries. */
    TrialResult result = fix->ccbin ? compare_with_draft(draft, next, DEPTH_QUICK, true) : TRIAL_PASSES;
    if (result == TRIAL_PASSES)
        result = compare_with_draft(draft, next, draft->depth, true);
    return result == TRIAL_PASSES && !is_cured(fix, trial_run(next, draft->depth)) ? TRIAL_FAILS_ALIKE : result;
}

bool draft_add_if_proven(Draft *draft, const Fix *candidate)
{
    Arena *arena = draft->search->arena;
    const FixSet set = fix_set_with(&draft->set, candidate);
    /* Any fix folder cures a wrong CUDA_HOME, say. Such a fix changes no file, so it gets no examination of its own and
     * is proven with the whole set. */
    if (fix_is_material(candidate)) {
        Prover prover = {arena, try_adding, draft, REPEAT_NEVER};
        prover_remember(&prover, (Changes){0}, TRIAL_FAILS_ALIKE);
        if (prover_prove(&prover, changes_of(arena, change_for(arena, candidate))).end != PROOF_HOLDS)
            return false;
        draft->trial = search_stage(draft->search, draft->base, &set);
    }
    draft->set = set;
    return true;
}

/* The last fix was needed when it was added. A chosen compiler stays, and so does a fix for another stack. */
static bool may_be_needless(const Draft *draft, const Fix *fix)
{
    const Fixes fixes = draft->set.fixes;
    return fix != &fixes.items[fixes.count - 1] && fix->found_in == draft->base && fix_is_material(fix) && !fix->ccbin;
}

static bool is_left_out(const Draft *draft, const Fix *fix, Changes kept)
{
    VEC_EACH (change, kept)
        if ((*change)->fix == fix)
            return false;
    return may_be_needless(draft, fix);
}

static FixSet set_keeping(const Draft *draft, Changes kept)
{
    FixSet set = draft->set;
    set.fixes = (Fixes){0};
    VEC_EACH (fix, draft->set.fixes)
        if (!is_left_out(draft, fix, kept))
            VEC_PUSH(set.arena, &set.fixes, *fix);
    return set;
}

/* Passes if nothing is lost, and the fault of each fix that is left out stays away at the depth where it showed. */
static TrialResult try_keeping(void *context, Changes kept)
{
    const Draft *draft = context;
    const FixSet set = set_keeping(draft, kept);
    Trial *next = search_stage(draft->search, draft->base, &set);
    VEC_EACH (fix, draft->set.fixes) {
        if (!is_left_out(draft, fix, kept))
            continue;
        const TrialResult result = compare_with_draft(draft, next, fix->depth, false);
        if (result != TRIAL_PASSES)
            return result;
        /* Without a working compiler, the fault could not have shown. */
        const Examination *without = trial_run(next, fix->depth);
        if (canary_status(without->observation, CANARY_HOST_COMPILER) != CANARY_PASS || persists(without, fix->finding))
            return TRIAL_FAILS_ALIKE;
    }
    return TRIAL_PASSES;
}

void draft_minimise(Draft *draft)
{
    Arena *arena = draft->search->arena;
    Prover prover = {arena, try_keeping, draft, REPEAT_NEVER};
    Changes doubtful = {0};
    /* The latest fix first, so that it is kept where either of two fixes would do. */
    for (size_t i = draft->set.fixes.count; i-- > 0;)
        if (may_be_needless(draft, &draft->set.fixes.items[i]))
            VEC_PUSH(arena, &doubtful, change_for(arena, &draft->set.fixes.items[i]));
    Changes kept = prover_minimise(&prover, doubtful);
    /* prover_minimise keeps at least one fix, but the fixes that are not in doubt may be enough. */
    if (kept.count == 1 && prover_try(&prover, (Changes){0}) == TRIAL_PASSES)
        kept.count = 0;
    if (kept.count == doubtful.count)
        return;
    draft->set = set_keeping(draft, kept);
    draft->trial = search_stage(draft->search, draft->base, &draft->set);
}
