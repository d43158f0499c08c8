#include "repair/toolchain/installed.h"

static Fixes fixes_without(Arena *arena, Fixes fixes, const Fix *removed)
{
    Fixes rest = {0};
    VEC_EACH (fix, fixes)
        if (fix != removed)
            VEC_PUSH(arena, &rest, *fix);
    return rest;
}

/* The fresh and the kept fixes, in the installed order. A fresh fix takes the place of the fix that it replaces, so
 * that an unchanged folder stays the same. */
static FixSet merged(const Search *search, const FixSet *fresh, Fixes kept)
{
    FixSet set = *fresh;
    Fixes rest = fresh->fixes;
    set.fixes = (Fixes){0};
    VEC_EACH (old, search->job->installed) {
        const Fix *newer = fixes_replacing(rest, old);
        if (newer) {
            VEC_PUSH(search->arena, &set.fixes, *newer);
            rest = fixes_without(search->arena, rest, newer);
        } else if (fixes_replacing(kept, old) && !fixes_replacing(set.fixes, old)) {
            VEC_PUSH(search->arena, &set.fixes, *old);
        }
    }
    VEC_EACH (fix, rest)
        VEC_PUSH(search->arena, &set.fixes, *fix);
    return set;
}

/* The fix's fault must have had every chance to show: a fix for -lcuda is not needless just because nobody asked for
 * -lcuda. */
static bool is_needless_in(Arena *arena, const Examination *without, const Fix *fix)
{
    const Observation *observation = without->observation;
    /* A fetched toolkit stays in use without its fix, but the fix is the only record of its packages. */
    if (fix->recipe && fix->recipe->want.kind == WANT_TOOLKIT)
        return false;
    /* A secret, or the value of an unknown variable, was not stored, and so cannot be put back to see. */
    VEC_EACH (edit, fix->edits)
        if ((edit->kind == EDIT_UNSET && !edit->was) || edit_masked_flag(arena, edit).head)
            return false;
    StrList witnesses = strlist_copy(arena, fix->proven_by);
    strlist_extend(arena, &witnesses, catalogue_rule(fix->id)->shown_by);
    VEC_EACH (name, witnesses) {
        const Canary *canary = canary_named(observation, *name);
        if (!canary || canary->status != CANARY_PASS)
            return false;
    }
    return canary_status(observation, CANARY_COMPILE_LINK) == CANARY_PASS && !observation->something_timed_out &&
           !findings_find(&without->findings, fix->id);
}

/* The bare stack, with what the fixes had taken out of the environment put back: another shell may still have it. */
static Trial *bare_with_edits_undone(const Search *search, Fixes fixes)
{
    Stack stack = *search->job->bare;
    VEC_EACH (fix, fixes)
        stack.env = edits_take_back(search->arena, edits_apply(search->arena, stack.env, fix->edits), fix->edits);
    return trial_on(search->job->shell, stack);
}

static bool is_worse(Search *search, Trial *base, const FixSet *before, const FixSet *after)
{
    return search_compare(search, search_stage(search, base, before), search_stage(search, base, after),
                          search->full_depth)
               .outcome != TRIAL_NO_WORSE;
}

/* A fix can outlive its toolkit's files, and then break what works without it. */
static bool does_harm(Search *search, const FixSet *fresh, Fix *fix)
{
    const FixSet with = merged(search, fresh, (Fixes){fix, 1});
    return is_worse(search, search->job->shell, fresh, &with);
}

/* The fixes of `left` that stay. The others are added to `*dropped`: their faults are gone, or they now do harm. */
static Fixes still_wanted(Search *search, const FixSet *fresh, Fixes left, Fixes *dropped)
{
    Arena *arena = search->arena;
    const Examination *here = trial_run(search_stage(search, search->job->shell, fresh), search->full_depth);
    if (examination_verdict(here, false) != VERDICT_PASS)
        return left;
    Trial *bare = bare_with_edits_undone(search, left);
    const FixSet all = merged(search, fresh, left);
    Fixes kept = {0};
    VEC_EACH (fix, left) {
        if (!fix_is_for_another_node(fix) && is_needless_in(arena, here, fix) &&
            is_needless_in(arena, trial_run(search_stage(search, bare, fresh), search->full_depth), fix) &&
            !is_worse(search, bare, &all, fresh) && !is_worse(search, search->job->shell, &all, fresh))
            VEC_PUSH(arena, dropped, *fix);
        else
            VEC_PUSH(arena, &kept, *fix);
    }
    const FixSet with_kept = merged(search, fresh, kept);
    if (!kept.count || !is_worse(search, search->job->shell, fresh, &with_kept))
        return kept;
    Fixes harmless = {0};
    VEC_EACH (fix, kept) {
        Fixes *list = does_harm(search, fresh, fix) ? dropped : &harmless;
        VEC_PUSH(arena, list, *fix);
    }
    return harmless;
}

bool search_keep_installed(Search *search, FixSet *set, Fixes *dropped, Error *error)
{
    const RepairJob *job = search->job;
    Fixes left = {0};
    *dropped = (Fixes){0};
    VEC_EACH (old, job->installed) {
        /* A compiler that the user names takes the place of one that a fix chose. */
        Fixes *list = old->ccbin && job->shell->stack.ccbin ? dropped : &left;
        if (!fixes_replacing(set->fixes, old))
            VEC_PUSH(search->arena, list, *old);
    }
    if (!left.count)
        return true;
    if (job->distrust && job->distrust->kind)
        return error_set(error, job->distrust->kind, "%s", job->distrust->message);
    *set = merged(search, set, job->bare ? still_wanted(search, set, left, dropped) : left);
    return true;
}
