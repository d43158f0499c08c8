#include "repair/build/proposer.h"

#include "base/path.h"
#include "repair/cures.h"

void candidates_add(const Failure *failure, Candidates *candidates, Changes changes, TrialScope scope)
{
    if (changes.count)
        VEC_PUSH(failure->arena, candidates, {changes, scope});
}

void candidates_add_one(const Failure *failure, Candidates *candidates, Change change, TrialScope scope)
{
    candidates_add(failure, candidates, changes_of(failure->arena, change_new(failure->arena, change)), scope);
}

void candidates_add_likeliest(const Failure *failure, Candidates *candidates, Changes changes, TrialScope scope)
{
    enum { MOST_TRIED_ALONE = 3 };
    for (size_t i = 0; i < changes.count && i < MOST_TRIED_ALONE; i++)
        candidates_add(failure, candidates, (Changes){&changes.items[i], 1}, scope);
    if (changes.count > 1)
        candidates_add(failure, candidates, changes, scope);
}

Changes changes_of_fixes(Arena *arena, Fixes fixes, Evidence evidence)
{
    Changes changes = {0};
    VEC_EACH (fix, fixes)
        VEC_PUSH(arena, &changes, change_new(arena, (Change){CHANGE_FIX, .fix = fix, .evidence = evidence}));
    return changes;
}

Finding *finding_of_rule(Arena *arena, FindingId id)
{
    return finding_add_titled(&(Findings){arena}, id, SEVERITY_ERROR);
}

void fixes_add_for(const FixSet *set, FindingId id, Cause cause, Fixes *fixes)
{
    if (!set->toolkit)
        return;
    Finding *finding = finding_of_rule(set->arena, id);
    finding->cause = cause;
    const Fixes cures = cures_propose(set->arena, set->toolkit, finding);
    VEC_EACH (cure, cures)
        VEC_PUSH(set->arena, fixes, *cure);
}

void fixes_add_folder(const Failure *failure, const FixSet *set, const char *variable, const char *folder, Fixes *fixes)
{
    /* The system's own folders are searched anyway, and ahead of their turn they break other things. */
    if (path_is_folder(folder) && !str_fits(folder, "/usr/include /usr/lib /usr/lib64 /usr/lib/*-gnu") &&
        !paths_have(env_list(failure->arena, failure->env, variable), folder))
        fixes_add_for(set, FINDING_MISSING_SETTING, (Cause){CAUSE_MISSING_ENTRY, variable, folder}, fixes);
}

bool failure_may_lie_in(const Failure *failure, Layer first, Layer last)
{
    const Layer layer = failure_cause(failure)->layer;
    return layer <= LAYER_CONFIGURE || layer == LAYER_PROGRAM || (layer >= first && layer <= last);
}
