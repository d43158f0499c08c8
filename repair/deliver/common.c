#include "repair/deliver/common.h"

#include "base/path.h"
#include "repair/cures.h"

Workspace *job_workspace(const DeliveryJob *job)
{
    return job->now->examiner->workspace;
}

Trial *job_unwrapped(const DeliveryJob *job)
{
    const Stack now = job->now->stack, unwrapped = fix_folder_unwrap(job_workspace(job)->arena, now);
    const bool is_same = unwrapped.nvcc == now.nvcc && unwrapped.env.entries.items == now.env.entries.items;
    return is_same ? job->now : trial_on(job->now, unwrapped);
}

StrList job_options(const DeliveryJob *job, const Observation *toolkit)
{
    const char *nvcc = toolkit->facts.nvcc.place.path;
    StrList options = STRLIST(job_workspace(job)->arena, nvcc ? "--nvcc" : NULL, nvcc);
    strlist_extend(job_workspace(job)->arena, &options, job->options);
    return options;
}

bool repair_job_inherit(RepairJob *repair, const FixFolder *folder)
{
    Arena *arena = repair->shell->examiner->workspace->arena;
    const char *here = trial_facts(repair->shell, DEPTH_QUICK)->nvcc.here;
    VEC_EACH (fragment, folder->site_fragments) {
        bool known = false;
        VEC_EACH (other, repair->folder_fragments)
            known |= str_equal(other->name, fragment->name);
        if (!known)
            VEC_PUSH(arena, &repair->folder_fragments, *fragment);
    }
    if (!folder->manifest)
        return true;
    const char *program = manifest_toolkit(folder->manifest, "program");
    if (program && !path_same_file(path_parent(arena, program), here))
        return false;
    VEC_EACH (fix, folder->fixes)
        if (!fixes_replacing(repair->installed, fix))
            VEC_PUSH(arena, &repair->installed, *fix);
    if (folder->distrust.kind)
        repair->distrust = &folder->distrust;
    else if (path_same_file(manifest_folder(folder->manifest), folder->path))
        VEC_PUSH(arena, &repair->in_use,
                 trial_on(repair->shell, fix_folder_in_effect(arena, folder, repair->shell->stack)));
    return true;
}

bool delivery_search(const RepairJob *job, Delivery *delivery, Error *error)
{
    *delivery = (Delivery){0};
    if (!repair_search(job, &delivery->repair, error))
        return false;
    delivery->examination = repair_conclusion(&delivery->repair, job->scope);
    VEC_EACH (finding, delivery->examination->findings.list)
        if (job->goal == GOAL_EVERY_NODE && (*finding)->cause.this_node_only)
            finding_evidence(*finding, "a module serves other nodes too, so it never holds this cure; --no-run "
                                       "writes one without launching ranks");
    delivery->nvcc = delivery->repair.set.toolkit->facts.nvcc.place.path;
    delivery->gap = repair_gap(&delivery->repair);
    return true;
}

void delivery_of_examination(const Examination *examination, Delivery *delivery)
{
    cures_assess(examination);
    *delivery = (Delivery){.examination = examination, .nvcc = examination->observation->facts.nvcc.place.path};
}
