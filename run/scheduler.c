#include "run/scheduler.h"

#include "run/child.h"
#include "run/coroutine.h"
#include "run/machine.h"
#include "run/shortage.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

struct Task {
    Scheduler *scheduler;
    const char *name;
    int priority;
    TaskFunction *function;
    void *context;
    Coroutine *coroutine; /* NULL before its first turn */
    bool done;
    /* What it is blocked on now: at most one of these. */
    bool wants_job;
    Task *awaited;
    Child *child;
    Task *decided_by;    /* the last task that it had to wait for */
    double working_from; /* when that wait ended */
    double finished;
};

typedef struct {
    const char *key;
    Command command;
    const Run *run;
    Task *task;
} Question;

struct Scheduler {
    Arena *arena;
    size_t jobs;
    Error shortage; /* once set, nothing more is started */
    double started;
    Task *main; /* the caller of scheduler_new, which hands out the turns whenever it is blocked */
    Task *current;
    VEC(Task *) unfinished;
    VEC(Child *) running;
    VEC(Question *) questions;
};

Task *task_start(Scheduler *scheduler, const char *name, int priority, TaskFunction *function, void *context)
{
    Task *task = ARENA_NEW(scheduler->arena, Task);
    *task = (Task){scheduler, name, priority, function, context, .working_from = clock_now()};
    VEC_PUSH(scheduler->arena, &scheduler->unfinished, task);
    return task;
}

Scheduler *scheduler_new(Arena *arena, int jobs)
{
    Scheduler *scheduler = ARENA_NEW(arena, Scheduler);
    *scheduler =
        (Scheduler){.arena = arena, .jobs = shortage_jobs_that_fit(arena, (size_t)jobs), .started = clock_now()};
    scheduler->current = scheduler->main = task_start(scheduler, "main", 0, NULL, NULL);
    shortage_leaves_descriptors(arena, &scheduler->shortage);
    process_adopt_strays();
    return scheduler;
}

void scheduler_close(Scheduler *scheduler)
{
    if (scheduler)
        process_kill_strays();
}

bool scheduler_has_resources(const Scheduler *scheduler, Error *error)
{
    return !scheduler->shortage.kind || error_set(error, ERROR_SYSTEM, "%s", scheduler->shortage.message);
}

static bool can_go_on(const Task *task)
{
    return task->awaited ? task->awaited->done : task->child ? child_run(task->child) != NULL : !task->wants_job;
}

/* A free job is given out only when no task can go on, since that task may be about to ask for it more urgently. */
static Task *next_task(const Scheduler *scheduler)
{
    Task *most_urgent = NULL;
    VEC_EACH (task, scheduler->unfinished) {
        if (can_go_on(*task))
            return *task;
        if ((*task)->wants_job && (!most_urgent || (*task)->priority > most_urgent->priority))
            most_urgent = *task;
    }
    return scheduler->running.count < scheduler->jobs ? most_urgent : NULL;
}

static void give_turn(Scheduler *scheduler, Task *task)
{
    if (!task->coroutine)
        task->coroutine = coroutine_new(task->function, task->context);
    scheduler->current = task;
    task->done = !coroutine_resume(task->coroutine);
    scheduler->current = scheduler->main;
    if (!task->done)
        return;
    task->finished = clock_now();
    size_t kept = 0;
    VEC_EACH (other, scheduler->unfinished)
        if (*other != task)
            scheduler->unfinished.items[kept++] = *other;
    scheduler->unfinished.count = kept;
}

static void watch_children(Scheduler *scheduler)
{
    /* Only tasks that wait for each other in a circle get here with nothing to watch. */
    if (!scheduler->running.count)
        abort();
    children_watch(scheduler->running.items, scheduler->running.count);
    size_t kept = 0;
    VEC_EACH (child, scheduler->running)
        if (!child_run(*child))
            scheduler->running.items[kept++] = *child;
    scheduler->running.count = kept;
}

/* Returns when the current task has what it is blocked on. */
static void block(Scheduler *scheduler)
{
    if (scheduler->current != scheduler->main) {
        coroutine_pause(scheduler->current->coroutine);
        return;
    }
    for (Task *next; (next = next_task(scheduler)) != scheduler->main;) {
        if (next)
            give_turn(scheduler, next);
        else
            watch_children(scheduler);
    }
}

void task_wait(Task *task)
{
    Task *self = task->scheduler->current;
    if (!task->done) {
        self->awaited = task;
        block(task->scheduler);
        self->awaited = NULL;
    }
    if (task->finished > self->working_from) {
        self->decided_by = task;
        self->working_from = task->finished;
    }
}

TaskSpans task_critical_path(Task *task)
{
    TaskSpans spans = task->decided_by ? task_critical_path(task->decided_by) : (TaskSpans){0};
    const double origin = task->scheduler->started;
    VEC_PUSH(task->scheduler->arena, &spans, {task->name, task->working_from - origin, task->finished - origin});
    return spans;
}

static void wait_for_job(Scheduler *scheduler)
{
    Task *self = scheduler->current;
    self->wants_job = true;
    block(scheduler);
    self->wants_job = false;
}

static const Run *not_started(const Scheduler *scheduler, const Command *command, int cause)
{
    Run *run = ARENA_NEW(scheduler->arena, Run);
    *run = (Run){command->argv, RUN_NOT_STARTED, cause, .output = "", .errors = "", .started = clock_now()};
    return run;
}

static const Run *run_as_job(Scheduler *scheduler, const Command *command)
{
    if (scheduler->shortage.kind)
        return not_started(scheduler, command, ECANCELED);
    if (!shortage_leaves_descriptors(scheduler->arena, NULL))
        return not_started(scheduler, command, EMFILE);
    Task *self = scheduler->current;
    Child *child = child_start(scheduler->arena, command);
    if (!child_run(child)) {
        VEC_PUSH(scheduler->arena, &scheduler->running, child);
        self->child = child;
        block(scheduler);
        self->child = NULL;
    }
    return child_run(child);
}

/* What earlier commands left behind, dead or alive, counts against the limits. No child of ours may be running. */
static void clear_strays(void)
{
    process_kill_strays();
    process_adopt_strays();
}

static const Run *run_again_alone(Scheduler *scheduler, const Command *command)
{
    Arena *arena = scheduler->arena;
    Task *self = scheduler->current;
    /* It goes first, since each other command could be slow to fail: gcc retries a fork for 15 seconds. */
    const int priority = self->priority;
    scheduler->jobs = 1;
    self->priority = INT_MAX;
    wait_for_job(scheduler);
    self->priority = priority;
    clear_strays();
    const uint64_t kills = machine_memory_kills(arena);
    const Run *run = run_as_job(scheduler, command);
    if ((!command->runs_once || shortage_kept_from_starting(run)) &&
        shortage_kill_ruled_out(arena, run, kills, &scheduler->shortage))
        shortage_ruled_out(arena, run, &scheduler->shortage);
    return run;
}

const Run *scheduler_run(Scheduler *scheduler, const Command *command)
{
    wait_for_job(scheduler);
    const size_t jobs = scheduler->jobs;
    const Run *run = run_as_job(scheduler, command);
    const bool suspect =
        command->runs_once ? shortage_kept_from_starting(run) : shortage_suspected(scheduler->arena, run, jobs);
    return suspect ? run_again_alone(scheduler, command) : run;
}

static void answer(void *context)
{
    Question *question = context;
    question->run = scheduler_run(question->task->scheduler, &question->command);
}

const Run *scheduler_ask(Scheduler *scheduler, const char *key, const Command *command)
{
    Question *question = NULL;
    VEC_EACH (asked, scheduler->questions)
        if (str_equal((*asked)->key, key))
            question = *asked;
    if (!question) {
        question = ARENA_NEW(scheduler->arena, Question);
        *question = (Question){.key = key, .command = *command};
        const Task *asker = scheduler->current;
        question->task = task_start(scheduler, asker->name, asker->priority, answer, question);
        VEC_PUSH(scheduler->arena, &scheduler->questions, question);
    }
    task_wait(question->task);
    return question->run;
}
