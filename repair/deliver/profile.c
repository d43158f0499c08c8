/* The real nvcc.profile, for `fix --apply` and `undo`. */
#include "repair/deliver/common.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "check/clean_stack.h"
#include "fixups/outputs/block.h"

#include <unistd.h>

/* Finds the profile, and takes its lock in `*lock`, which is -1 when nothing will be written. */
static bool open_profile(const DeliveryJob *job, Trial *shell, const char **profile, int *lock, Error *error)
{
    Arena *arena = job_workspace(job)->arena;
    const Facts *facts = trial_facts(shell, DEPTH_FACTS);
    const NvccPlace *place = &facts->nvcc.place;
    *profile = facts->profile.path;
    *lock = -1;
    if (!workspace_is_sound(job_workspace(job), error))
        return false;
    if (place->path && (place->origin == ORIGIN_VARIABLE || place->origin == ORIGIN_USUAL_PLACE))
        return error_set(error, ERROR_INPUT,
                         "there is no nvcc on PATH (sudo resets it), and a guess could edit the wrong toolkit\nname "
                         "it, as in: --nvcc %s",
                         text_shell_word(arena, place->path));
    /* A user who cannot write the profile takes no lock, and so cannot keep its owner waiting. */
    if (!*profile || job->dry_run || !block_is_writable(arena, *profile))
        return true;
    *lock = folder_lock(path_parent(arena, *profile), error);
    return *lock >= 0;
}

/* Other users get the system's own host compiler. The caller's compiler stands in only if the toolkit rejects the
 * system's. */
static Trial *trial_for_everyone(Trial *shell, Stack bare)
{
    const Compiler *own = &trial_facts(shell, DEPTH_QUICK)->host.compiler;
    Trial *everyone = trial_on(shell, bare);
    if (trial_facts(everyone, DEPTH_QUICK)->host.compiler.accepted == ANSWER_YES || own->accepted != ANSWER_YES)
        return everyone;
    bare.ccbin = own->path;
    return trial_on(shell, bare);
}

static bool apply(const DeliveryJob *job, Trial *shell, const char *profile, Delivery *delivery, Error *error)
{
    Workspace *workspace = job_workspace(job);
    RepairJob repair = {REPAIR_FOR_PROFILE, shell};
    Stack bare;
    if (profile) {
        if (!block_read_fixes(workspace->arena, profile, &repair.installed, error) ||
            !stack_for_everyone(workspace, trial_run(shell, DEPTH_QUICK)->observation, &bare, error))
            return false;
        bare.ccbin = NULL;
        repair.everyone = trial_for_everyone(shell, bare);
        repair.bare = &repair.everyone->stack;
    }
    BlockOutcome result = {0};
    if (!delivery_search(&repair, delivery, error) ||
        (delivery->repair.end == REPAIR_PROVEN && !block_apply(&delivery->repair.set, job->dry_run, &result, error)))
        return false;
    delivery->profile = profile;
    delivery->outcome = result.outcome;
    delivery->backup = result.backup;
    return true;
}

bool deliver_to_profile(const DeliveryJob *job, Delivery *delivery, Error *error)
{
    Trial *shell = job_unwrapped(job);
    const char *profile;
    int lock;
    const bool applied =
        open_profile(job, shell, &profile, &lock, error) && apply(job, shell, profile, delivery, error);
    if (lock >= 0)
        close(lock);
    return applied;
}

/* A user who points `undo` at a fix folder wants to be rid of that folder, but would remove the real profile's fixes
 * for everyone. */
static bool check_not_a_fix_folder(Arena *arena, const Stack *stack, Error *error)
{
    const char *nvcc = nvcc_locate(arena, stack->env, stack->nvcc).path;
    const StrList names = STRLIST(arena, nvcc, nvcc ? path_real(arena, nvcc) : NULL);
    VEC_EACH (name, names) {
        const char *folder = path_parent(arena, path_parent(arena, *name));
        const char *real = manifest_toolkit(manifest_read(arena, folder, NULL), "nvcc");
        if (real)
            return error_set(error, ERROR_INPUT,
                             "refusing '%s': it is in a fix folder, and 'undo' edits the real profile, for all users\n"
                             "to stop using the folder, open a shell that has not sourced or loaded it\n"
                             "to take back 'fix --apply', name the real nvcc: cucanary undo --nvcc %s",
                             *name, text_shell_word(arena, real));
    }
    return true;
}

bool deliver_undo(const DeliveryJob *job, Delivery *delivery, Error *error)
{
    if (!check_not_a_fix_folder(job_workspace(job)->arena, &job->now->stack, error))
        return false;
    Trial *shell = job_unwrapped(job);
    BlockOutcome result = {0};
    const char *profile;
    int lock;
    const bool undone = open_profile(job, shell, &profile, &lock, error) &&
                        (!profile || block_undo(job_workspace(job)->arena, profile, job->dry_run, &result, error));
    if (lock >= 0)
        close(lock);
    *delivery = (Delivery){.nvcc = trial_facts(shell, DEPTH_FACTS)->nvcc.place.path,
                           .outcome = result.outcome,
                           .profile = profile,
                           .backup = result.backup};
    return undone && (profile || !shell->stack.nvcc ||
                      error_set(error, ERROR_INPUT, "cannot tell which nvcc.profile '%s' reads; name a working nvcc",
                                shell->stack.nvcc));
}
