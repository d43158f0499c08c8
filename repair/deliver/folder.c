#include "repair/deliver/folder.h"

#include "base/json.h"
#include "base/path.h"
#include "check/clean_stack.h"
#include "fixups/fetched.h"
#include "fixups/outputs/default_folder.h"
#include "fixups/outputs/module_settings.h"
#include "repair/fetch.h"

/* The fixes of the folder that is in effect now must be kept too, even when another folder is written. */
static bool inherit_active_folder(const DeliveryJob *job, FolderJob *folder, Error *error)
{
    Arena *arena = job_workspace(job)->arena;
    const char *active = fix_folder_of(arena, nvcc_locate(arena, job->now->stack.env, job->now->stack.nvcc).path);
    if (!active || path_same_file(active, folder->target.path))
        return true;
    /* The result is still compared with a folder that cannot be read or trusted, so that losing its cures is
     * noticed. */
    if (fix_folder_read(arena, active, &folder->active, &(Error){0}) && !folder->active.distrust.kind)
        repair_job_inherit(&folder->repair, &folder->active);
    else
        VEC_PUSH(arena, &folder->repair.in_use, job->now);
    return workspace_is_sound(job_workspace(job), error);
}

bool folder_job_prepare(const DeliveryJob *job, Trial *shell, const char *target, FolderJob *folder, Error *error)
{
    *folder = (FolderJob){.repair = {REPAIR_FOR_FOLDER, shell}};
    if (target && !fix_folder_read(job_workspace(job)->arena, target, &folder->target, error))
        return false;
    folder->changes_toolkit = !repair_job_inherit(&folder->repair, &folder->target);
    return inherit_active_folder(job, folder, error);
}

bool folder_job_is_worth_writing(const FolderJob *folder, const Delivery *delivery)
{
    const Repair *repair = &delivery->repair;
    if (repair->end != REPAIR_PROVEN)
        return false;
    bool adds_a_cure = folder->repair.goal == GOAL_BUILD;
    VEC_EACH (fix, repair->set.fixes)
        adds_a_cure |=
            !folder->target.manifest || (fix_is_material(fix) && !fixes_replacing(folder->target.fixes, fix));
    return !findings_fail(&repair->result->findings, false) ||
           (adds_a_cure && !folder->changes_toolkit && !repair->dropped.count);
}

StrList with_earlier_requirements(Arena *arena, StrList given, const json_t *manifest)
{
    const StrList kept_options = STRLIST(arena, "--arch", "--against", "--require"),
                  earlier = tree_get_texts(arena, manifest, "options");
    StrList options = strlist_copy(arena, given);
    for (size_t i = 0; i + 1 < earlier.count; i += 2)
        if (strlist_has(kept_options, earlier.items[i]) && !strlist_has(given, earlier.items[i]))
            STRLIST_ADD(arena, &options, earlier.items[i], earlier.items[i + 1]);
    return options;
}

bool folder_job_write(const DeliveryJob *job, const FolderJob *folder, const char *path, Delivery *delivery,
                      bool *overtaken, Error *error)
{
    Arena *arena = job_workspace(job)->arena;
    Repair *repair = &delivery->repair;
    StrList options = job_options(job, repair->set.toolkit);
    if (folder->changes_toolkit)
        repair->dropped = folder->target.fixes;
    else
        options = with_earlier_requirements(arena, options, folder->target.manifest);
    if (job->writes_to_scratch && !job->dry_run)
        path = workspace_new_path(job_workspace(job), "fix");
    FolderWrite write = {&repair->set, repair->dropped, options, job->dry_run, .is_throwaway = job->writes_to_scratch};
    const bool written = fix_folder_write(&write, path, &delivery->outcome, error);
    *overtaken = write.overtaken;
    delivery->folder = written ? path : NULL;
    delivery->bypasses_wrapper = plan_bypasses_wrapper(arena, repair->set.toolkit);
    return written;
}

bool folder_job_set_purpose(const DeliveryJob *job, Purpose purpose, FolderJob *folder, Error *error)
{
    const Observation *toolkit = trial_run(folder->repair.shell, DEPTH_QUICK)->observation;
    const bool was_updated =
        folder->target.manifest && !str_equal(manifest_toolkit(folder->target.manifest, "version"),
                                              version_text(job_workspace(job)->arena, toolkit->facts.nvcc.version));
    folder->repair.goal = purpose == PURPOSE_BUILD                   ? GOAL_BUILD
                          : purpose == PURPOSE_COMMAND_WITHOUT_CURES ? GOAL_NO_CURES
                                                                     : GOAL_ALL_CURES;
    folder->repair.given = job->given;
    /* In a module's folder, keep the files that the module file refers to. */
    if (strlist_has(tree_get_texts(job_workspace(job)->arena, folder->target.manifest, "files"), FOLDER_HOST_COMPILER))
        folder->repair.extras = module_extras(job_workspace(job)->arena, toolkit, false);
    if (purpose != PURPOSE_FIX && purpose != PURPOSE_REFRESH)
        return !folder->changes_toolkit || (fixes_fetched(job->given, WANT_TOOLKIT) && job->fetcher->is_asked) ||
               !path_exists(manifest_toolkit(folder->target.manifest, "program")) ||
               error_set(error, ERROR_INPUT,
                         "refusing '%s': it holds another toolkit, which a build may be using; name another --out",
                         folder->target.path);
    if (!folder->repair.installed.count || (purpose != PURPOSE_REFRESH && !was_updated))
        return true;
    folder->repair.bare = &folder->bare;
    return stack_for_everyone(job_workspace(job), toolkit, &folder->bare, error);
}

bool deliver_to_path(const DeliveryJob *job, Trial *shell, const char *path, Purpose purpose, Delivery *delivery,
                     Error *error)
{
    enum { MOST_TRIES = 3 };
    bool overtaken = true;
    for (int tries = 0; overtaken && tries < MOST_TRIES; tries++) {
        FolderJob folder;
        *error = (Error){0};
        if (!folder_job_prepare(job, shell, path, &folder, error) ||
            !folder_job_set_purpose(job, purpose, &folder, error))
            return false;
        if (purpose != PURPOSE_FIX && purpose != PURPOSE_REFRESH && folder_job_reuse(job, &folder, path, delivery))
            return true;
        if (!delivery_search(&folder.repair, delivery, error))
            return false;
        if (!folder_job_is_worth_writing(&folder, delivery) ||
            folder_job_write(job, &folder, path, delivery, &overtaken, error))
            return true;
    }
    return false;
}

bool deliver_to_folder(const DeliveryJob *job, const char *folder, bool refresh, Delivery *delivery, Error *error)
{
    Trial *shell = job_unwrapped(job);
    if (!folder)
        folder = fix_folder_default(job_workspace(job), trial_run(shell, DEPTH_QUICK)->observation, false, error);
    return folder && deliver_to_path(job, shell, folder, refresh ? PURPOSE_REFRESH : PURPOSE_FIX, delivery, error);
}
