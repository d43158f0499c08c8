#include "probe/probe.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

static void run_step(void *context)
{
    const Step *step = context;
    step->kind->run(step->probe);
}

Task *probe_start(Probe *probe, StepId id)
{
    Step *step = &probe->steps[id];
    if (!step->task)
        step->task = task_start(probe->workspace->scheduler, step->kind->name, step->kind->priority, run_step, step);
    return step->task;
}

const Facts *probe_need(Probe *probe, StepId id)
{
    task_wait(probe_start(probe, id));
    return &probe->facts;
}

Command probe_command(const Probe *probe, StrList argv)
{
    return (Command){.argv = argv,
                     .env = probe->env,
                     .folder = probe->folder,
                     .timeout = probe->workspace->timeout,
                     .echo_prefix = "#$ "};
}

static const Run *noting_timeout(Probe *probe, const Run *run)
{
    probe->something_timed_out |= run->end == RUN_TIMED_OUT;
    return run;
}

const Run *probe_run(Probe *probe, const Command *command)
{
    return noting_timeout(probe, scheduler_run(probe->workspace->scheduler, command));
}

const Run *probe_ask_once(Probe *probe, const char *key, const Command *command)
{
    return noting_timeout(probe, scheduler_ask(probe->workspace->scheduler, key, command));
}

const Run *probe_run_command(Probe *probe, StrList argv)
{
    const Command command = probe_command(probe, argv);
    return probe_run(probe, &command);
}

const Run *probe_ask(Probe *probe, StrList argv)
{
    return probe_ask_as(probe, argv.items[0], argv);
}

const Run *probe_ask_as(Probe *probe, const char *program, StrList argv)
{
    Arena *arena = probe->arena;
    const Command command = probe_command(probe, argv);
    if (!probe->env_digest)
        probe->env_digest = text_sha256(arena, strlist_join(arena, probe->env.entries, "\n"));
    const char *arguments = strlist_join(arena, (StrList){argv.items + 1, argv.count - 1}, "\n");
    return probe_ask_once(probe, str_format(arena, "%s\n%s\n%s", program, arguments, probe->env_digest), &command);
}

Version probe_tool_version(Probe *probe, const char *program)
{
    const Command command = probe_command(probe, STRLIST(probe->arena, program, "--version"));
    return nvcc_version_in(probe->arena, probe_ask_once(probe, program, &command)->output);
}

const char *probe_source(Probe *probe, const char *name)
{
    Workspace *workspace = probe->workspace;
    const char *path = str_format(probe->arena, "%s/sources/%s", workspace->scratch, name);
    if (!strlist_has(workspace->sources_written, name)) {
        strlist_push(probe->arena, &workspace->sources_written, name);
        folder_make(probe->arena, path_parent(probe->arena, path), &workspace->error);
        file_create(path, embedded_text(path_join(probe->arena, "probe/canary/programs", name)), FILE_MODE_DATA,
                    &workspace->error);
    }
    return path;
}

StrList nvcc_command(const Probe *probe, StrList arguments)
{
    StrList argv = STRLIST(probe->arena, probe->facts.nvcc.place.path);
    if (probe->facts.nvcc.ccbin)
        STRLIST_ADD(probe->arena, &argv, "-ccbin", probe->facts.nvcc.ccbin);
    strlist_extend(probe->arena, &argv, arguments);
    return argv;
}

StrList nvcc_link_command(const Probe *probe, StrList arguments)
{
    StrList argv = nvcc_command(probe, arguments);
    /* PyTorch gives nvcc a C compiler, and does the linking itself with the C++ one. */
    if (probe->facts.torch.chose_compiler)
        strlist_push(probe->arena, &argv, "-lstdc++");
    return argv;
}
