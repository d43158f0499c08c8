#include "probe/canary/running.h"

void canary_pass(RunningCanary *canary)
{
    canary->result.status = CANARY_PASS;
    canary->result.reason = NULL;
    canary->result.failure = NULL;
}

void canary_fail(RunningCanary *canary, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    canary->result.status = CANARY_FAIL;
    canary->result.reason = str_vformat(canary->probe->arena, format, arguments);
    va_end(arguments);
}

void canary_skip(RunningCanary *canary, SkipKind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    canary->result.status = CANARY_SKIP;
    canary->result.skip = kind;
    canary->result.reason = str_vformat(canary->probe->arena, format, arguments);
    canary->result.failure = NULL;
    va_end(arguments);
}

bool canary_record(RunningCanary *canary, const Run *run)
{
    VEC_PUSH(canary->probe->arena, &canary->result.runs, run);
    if (canary->result.status == CANARY_FAIL)
        return run_passed(run);
    canary_pass(canary);
    if (!run_passed(run)) {
        canary_fail(canary, "%s", run_first_error(canary->probe->arena, run));
        canary->result.failure = run;
    }
    return run_passed(run);
}

bool canary_run_command(RunningCanary *canary, const Command *command)
{
    return canary_record(canary, probe_run(canary->probe, command));
}

bool canary_run(RunningCanary *canary, StrList argv)
{
    return canary_record(canary, probe_run_command(canary->probe, argv));
}

bool canary_run_unless_blocked(RunningCanary *canary, CanaryId basis, StrList argv)
{
    const Run *run = probe_run_command(canary->probe, argv);
    if (!run_passed(run) && !canary_after(canary, basis))
        return false;
    return canary_record(canary, run);
}

bool canary_adopt(RunningCanary *canary, const Canary *other)
{
    VEC_EACH (run, other->runs)
        VEC_PUSH(canary->probe->arena, &canary->result.runs, *run);
    canary->result.status = other->status;
    canary->result.skip = other->skip;
    canary->result.reason = other->reason;
    canary->result.failure = other->failure;
    canary->result.product = other->product;
    return other->status == CANARY_PASS;
}

bool canary_after(RunningCanary *canary, CanaryId id)
{
    const Canary *needed = canary_need(canary->probe, id);
    if (needed->status == CANARY_FAIL)
        canary_skip(canary, SKIP_BLOCKED, "needs \"%s\", which failed", needed->title);
    else if (needed->status == CANARY_SKIP)
        canary_skip(canary, needed->skip, "%s", needed->reason);
    return needed->status == CANARY_PASS;
}

static void report_progress(const RunningCanary *canary, size_t finished)
{
    Workspace *workspace = canary->probe->workspace;
    workspace->progress.done += finished;
    workspace->progress.activity = canary->result.title;
    if (workspace->on_progress)
        workspace->on_progress(&workspace->progress);
}

static bool may_run(RunningCanary *canary)
{
    const Depth depth = canary->probe->workload.depth;
    if (canary->kind->depth > depth) {
        canary_skip(canary, SKIP_LEFT_OUT, "left out by %s", depth == DEPTH_QUICK ? "--quick" : "--no-run");
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(canary->kind->after) && canary->kind->after[i]; i++)
        if (!canary_after(canary, canary->kind->after[i]))
            return false;
    return true;
}

static void run_canary(void *context)
{
    RunningCanary *canary = context;
    if (may_run(canary)) {
        report_progress(canary, 0);
        canary->kind->run(canary->probe, canary);
    }
    report_progress(canary, 1);
}

static bool is_required(const Workload *workload, const CanaryKind *kind)
{
    if (kind->depth == DEPTH_RUN && (workload->only_built & kind->capability))
        return false;
    return workload_requires(workload, kind->capability) || (workload->habits & kind->habits);
}

RunningCanary *canary_start_kind(Probe *probe, const CanaryKind *kind, const char *variant)
{
    Arena *arena = probe->arena;
    VEC_EACH (started, probe->started)
        if ((*started)->kind == kind && !variant)
            return *started;
    RunningCanary *canary = ARENA_NEW(arena, RunningCanary);
    *canary = (RunningCanary){.probe = probe, .kind = kind};
    canary->result = (Canary){
        .id = kind->id,
        .area = kind->area,
        .variant = variant,
        .name = variant ? str_format(arena, "%s-%s", kind->name, variant) : kind->name,
        .title = variant ? str_format(arena, "%s %s", kind->title, variant) : kind->title,
        .required = is_required(&probe->workload, kind),
        .reason = "did not run",
        .output_is_facts = kind->output_is_facts,
    };
    VEC_PUSH(arena, &probe->started, canary);
    probe->workspace->progress.total++;
    canary->task = task_start(probe->workspace->scheduler, canary->result.title, kind->priority, run_canary, canary);
    return canary;
}

RunningCanary *canary_start(Probe *probe, CanaryId id)
{
    const CanaryKind **kind = probe->kinds.items;
    while ((*kind)->id != id)
        kind++;
    return canary_start_kind(probe, *kind, NULL);
}

const Canary *canary_need(Probe *probe, CanaryId id)
{
    const RunningCanary *canary = canary_start(probe, id);
    task_wait(canary->task);
    return &canary->result;
}
