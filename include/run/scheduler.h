/* Overlaps tasks that spend their time waiting for child processes.
 *
 * A task is straight-line code in a coroutine. There is one thread, and another task gets its turn only inside
 * scheduler_run, scheduler_ask and task_wait, so tasks share arenas and data without locks. The caller of
 * scheduler_new is the first task. At most `jobs` children run at once, and the highest priority goes first.
 * A program has one scheduler at a time. */
#pragma once

#include "base/error.h"
#include "run/process.h"

typedef struct Scheduler Scheduler;
typedef struct Task Task;
typedef void TaskFunction(void *context);

typedef struct {
    const char *name;
    double started, finished; /* seconds since the scheduler was made */
} TaskSpan;
typedef VEC(TaskSpan) TaskSpans;

Scheduler *scheduler_new(Arena *arena, int jobs);
/* Every task must have been waited for. Kills any process that a child left behind. */
void scheduler_close(Scheduler *scheduler);

/* The task does not run before the caller next waits. */
Task *task_start(Scheduler *scheduler, const char *name, int priority, TaskFunction *function, void *context);
void task_wait(Task *task);
/* The chain of tasks, first to last, that decided when `task` finished. */
TaskSpans task_critical_path(Task *task);

/* Fails with ERROR_SYSTEM, naming the limit, once processes, open files or memory have run out. Nothing has been
 * started since, so no result may be believed. */
bool scheduler_has_resources(const Scheduler *scheduler, Error *error);

/* A command that may have run out of something is run once more alone, and later ones run one at a time. See
 * run/shortage.h. */
const Run *scheduler_run(Scheduler *scheduler, const Command *command);
/* For a question whose answer cannot change during this run: equal keys share one process. */
const Run *scheduler_ask(Scheduler *scheduler, const char *key, const Command *command);
