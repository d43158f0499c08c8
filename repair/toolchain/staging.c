#include "repair/toolchain/staging.h"

#include "base/path.h"
#include "fixups/outputs/entries.h"

static FolderPlan write_in_scratch(Workspace *workspace, const FixSet *set)
{
    const FolderPlan plan = plan_folder(set, workspace_new_path(workspace, "fix"));
    entries_write(workspace->arena, plan.folder, plan.entries, &workspace->error);
    return plan;
}

Stack repair_stage(Workspace *workspace, const FixSet *set, Stack stack)
{
    const FolderPlan plan = write_in_scratch(workspace, set);
    return plan_put_in_effect(workspace->arena, &plan, stack);
}

Trial *search_stage(Search *search, const Trial *base, const FixSet *set)
{
    const char *digest = plan_digest(set);
    VEC_EACH (staged, search->staged)
        if (staged->base == base && str_equal(staged->digest, digest))
            return staged->trial;
    const FolderPlan plan = write_in_scratch(base->examiner->workspace, set);
    Trial *trial = trial_on(base, base->stack);
    trial->workload.depth = search->full_depth;
    if (search->job->scope == REPAIR_FOR_PROFILE)
        trial->stack.nvcc = path_join(search->arena, plan.folder, "real/nvcc");
    else
        trial->stack = plan_put_in_effect(search->arena, &plan, base->stack);
    VEC_PUSH(search->arena, &search->staged, {base, digest, plan.folder, trial});
    return trial;
}

const char *search_folder_of(const Search *search, const Trial *trial)
{
    VEC_EACH (staged, search->staged)
        if (staged->trial == trial)
            return staged->folder;
    return NULL;
}

bool search_gave_up(const Search *search)
{
    return search->unfinished.outcome == TRIAL_PROVES_NOTHING;
}

Judgement search_compare(Search *search, Trial *before, Trial *after, Depth depth)
{
    if (search_gave_up(search))
        return search->unfinished;
    const Judgement judgement = trial_compare(before, after, depth);
    if (judgement.outcome == TRIAL_PROVES_NOTHING)
        search->unfinished = judgement;
    return judgement;
}

FixSet fix_set_with(const FixSet *set, const Fix *added)
{
    FixSet changed = *set;
    changed.fixes = (Fixes){0};
    VEC_EACH (fix, set->fixes) {
        Fix kept = *fix;
        /* There is only one host compiler, so an earlier fix that chose one now takes the added fix's choice. */
        if (kept.ccbin && added->ccbin) {
            kept.ccbin = added->ccbin;
            kept.family = added->family;
            kept.summary = added->summary;
        }
        if (!str_equal(fix->fragment.name, added->fragment.name))
            VEC_PUSH(set->arena, &changed.fixes, kept);
    }
    VEC_PUSH(set->arena, &changed.fixes, *added);
    return changed;
}
