#include "run/workspace.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "base/path.h"
#include "base/scratch.h"
#include "run/stalled.h"

/* A dead mount on a search path hangs every tool, and would hang this program beyond the reach of a signal. */
static bool search_paths_answer(Arena *arena, Env env, double timeout, Error *error)
{
    enum { LEAST_SECONDS = 2 };
    const StrList variables = STRLIST(arena, "PATH", "LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH", "CUDA_HOME", "TMPDIR");
    StrList paths = {0}, owners = {0};
    VEC_EACH (variable, variables) {
        const StrList folders = env_list(arena, env, *variable);
        VEC_EACH (folder, folders) {
            /* The folder itself may be in the kernel's cache. */
            strlist_push(arena, &paths, path_join(arena, *folder, "nvcc"));
            strlist_push(arena, &owners, *variable);
        }
    }
    const double seconds = timeout > LEAST_SECONDS ? timeout : LEAST_SECONDS;
    const size_t stalled = stalled_path(paths, seconds);
    return stalled >= paths.count ||
           error_set(error, ERROR_SYSTEM,
                     "'%s', in %s, did not answer in %.0f s, so compilers would hang on it too\n"
                     "its file server may be down: take it out of %s, or raise --timeout",
                     path_parent(arena, paths.items[stalled]), owners.items[stalled], seconds, owners.items[stalled]);
}

bool workspace_open(Workspace *workspace, Arena *arena, Env env, int jobs, double timeout, Error *error)
{
    *workspace = (Workspace){.arena = arena, .jobs = jobs, .timeout = timeout};
    if (!search_paths_answer(arena, env, timeout, error))
        return false;
    workspace->scratch = scratch_create(arena, env, error);
    if (!workspace->scratch || !folder_make(arena, path_join(arena, workspace->scratch, "tmp"), error) ||
        !folder_make(arena, path_join(arena, workspace->scratch, "sources"), error)) {
        workspace_close(workspace);
        return false;
    }
    workspace->scheduler = scheduler_new(arena, jobs);
    if (scheduler_has_resources(workspace->scheduler, error))
        return true;
    workspace_close(workspace);
    return false;
}

void workspace_close(Workspace *workspace)
{
    scheduler_close(workspace->scheduler);
    scratch_remove(workspace->scratch);
    workspace->scheduler = NULL;
    workspace->scratch = NULL;
}

const char *workspace_new_path(Workspace *workspace, const char *label)
{
    return str_format(workspace->arena, "%s/%s-%d", workspace->scratch, label, ++workspace->folders_made);
}

typedef struct {
    Workspace *workspace;
    size_t next, count;
    void (*work)(void *context, size_t index);
    void *context;
} Queue;

static void work_through_queue(void *context)
{
    Queue *queue = context;
    while (queue->next < queue->count && workspace_is_sound(queue->workspace, NULL))
        queue->work(queue->context, queue->next++);
}

void workspace_each(Workspace *workspace, size_t count, void (*work)(void *context, size_t index), void *context)
{
    Queue queue = {workspace, 0, count, work, context};
    VEC(Task *) workers = {0};
    while (workers.count < count && workers.count <= (size_t)workspace->jobs)
        VEC_PUSH(workspace->arena, &workers, task_start(workspace->scheduler, "queue", 0, work_through_queue, &queue));
    VEC_EACH (worker, workers)
        task_wait(*worker);
}

bool workspace_is_sound(const Workspace *workspace, Error *error)
{
    if (workspace->error.kind)
        return error_set(error, workspace->error.kind, "%s", workspace->error.message);
    return !interrupt_pending() || error_set(error, ERROR_SYSTEM, "interrupted");
}
