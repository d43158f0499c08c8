#include "repair/toolchain/curing.h"

#include "repair/cures.h"

enum { MOST_ROUNDS = 32 };

typedef struct {
    Search *search;
    Trial *base;
    FixSet set;
    Trial *trial; /* of that set */
    Depth depth;
    Findings tried;
    Fixes banned;
} Curing;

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

/* A step may uncover an error that a later step cures, so new errors count only against the whole set. */
static bool loses_nothing(Curing *curing, Trial *next, Depth depth)
{
    const TrialOutcome outcome = search_compare(curing->search, curing->trial, next, depth).outcome;
    return outcome == TRIAL_NO_WORSE || outcome == TRIAL_NEW_ERROR;
}

static bool is_banned(const Curing *curing, const Fix *candidate)
{
    VEC_EACH (fix, curing->banned)
        if (fix->id == candidate->id && str_equal(fix->summary, candidate->summary))
            return true;
    return false;
}

static bool try_candidate(Curing *curing, const Fix *candidate)
{
    if (is_banned(curing, candidate))
        return false;
    const FixSet set = fix_set_with(&curing->set, candidate);
    Trial *next = search_stage(curing->search, curing->base, &set);
    /* A compiler that cannot even link is rejected by the cheap canaries. */
    if (candidate->ccbin && !loses_nothing(curing, next, DEPTH_QUICK))
        return false;
    if (fix_is_material(candidate) &&
        !(loses_nothing(curing, next, curing->depth) && is_cured(candidate, trial_run(next, curing->depth))))
        return false;
    curing->set = set;
    /* Every folder cures such a fault, as the final proof will show, so the examination at hand goes on serving. */
    curing->trial = fix_is_material(candidate) ? next : curing->trial;
    return true;
}

static bool is_wanted(const RepairJob *job, const Finding *finding)
{
    return !(job->for_every_node && finding->cause.this_node_only) &&
           !(job->command_proves && finding->severity != SEVERITY_ERROR);
}

/* The compiler that users have now goes first. A newer one may pass here, and yet lose them an optional canary. */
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

/* Returns whether it added a fix. */
static bool cure_one(Curing *curing)
{
    Arena *arena = curing->search->arena;
    const Examination *examination = trial_run(curing->trial, curing->depth);
    VEC_EACH (finding, examination->findings.list) {
        if (findings_match(&curing->tried, *finding) || !is_wanted(curing->search->job, *finding))
            continue;
        VEC_PUSH(arena, &curing->tried.list, *finding);
        const Fixes candidates = with_installed_compiler_first(
            arena, curing->search->job->installed, cures_propose(arena, examination->observation, *finding));
        VEC_EACH (candidate, candidates) {
            candidate->found_in = curing->base;
            candidate->depth = curing->depth;
            if ((curing->search->job->scope == REPAIR_FOR_FOLDER || fix_fits_a_profile(candidate)) &&
                try_candidate(curing, candidate))
                return true;
        }
    }
    return false;
}

/* A later fix may have made an earlier one needless. The last was needed when it was added. */
static void drop_needless(Curing *curing)
{
    for (size_t i = 0; i + 1 < curing->set.fixes.count; i++) {
        const Fix *fix = &curing->set.fixes.items[i];
        if (fix->found_in != curing->base || !fix_is_material(fix) || fix->ccbin)
            continue;
        const FixSet set = fix_set_without(&curing->set, fix);
        Trial *next = search_stage(curing->search, curing->base, &set);
        if (search_compare(curing->search, curing->trial, next, fix->depth).outcome != TRIAL_NO_WORSE)
            continue;
        /* Without a working compiler, the fault could not have shown. */
        const Examination *without = trial_run(next, fix->depth);
        if (canary_status(without->observation, CANARY_HOST_COMPILER) == CANARY_PASS &&
            !persists(without, fix->finding)) {
            curing->set = set;
            curing->trial = next;
            i--;
        }
    }
}

/* Whether the unfixed stack can stand for the set, which saves an examination. */
static bool changes_nothing(const FixSet *set)
{
    const char *profile = set->toolkit->facts.profile.text;
    return !set->fixes.count && !set->site_fragments.count &&
           str_equal(set->profile_text ? set->profile_text : "", profile ? profile : "");
}

FixSet search_cure(Search *search, Trial *base, FixSet set, Fixes banned, bool thorough)
{
    Curing curing = {search,
                     base,
                     set,
                     changes_nothing(&set) ? base : search_stage(search, base, &set),
                     thorough ? search->full_depth : DEPTH_QUICK,
                     {.arena = search->arena},
                     banned};
    for (int round = 0; round < MOST_ROUNDS; round++) {
        /* Compared with itself, a trial only has to finish. */
        if (!loses_nothing(&curing, curing.trial, curing.depth))
            break;
        int cured = 0;
        while (cured < MOST_ROUNDS && !search_gave_up(search) && cure_one(&curing))
            cured++;
        if (cured)
            drop_needless(&curing);
        Trial *whole = search_stage(search, base, &curing.set);
        if (curing.trial == whole && curing.depth == search->full_depth)
            break;
        curing.trial = whole;
        curing.depth = search->full_depth;
    }
    return curing.set;
}
