#include "cli/session.h"

#include "base/path.h"
#include "cli/output.h"
#include "probe/modules.h"
#include "repair/cures.h"
#include "report/examination.h"
#include "report/tree.h"
#include "run/machine.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_TIMEOUT = 86400, MOST_JOBS = 1024 };

static void show_progress(const Progress *progress)
{
    if (progress->total)
        fprintf(stderr, "\r\033[K[%zu/%zu] %.60s", progress->done, progress->total, progress->activity);
    else
        fprintf(stderr, "\r\033[K[trial %zu] %.60s", progress->done, progress->activity);
}

/* A name is looked up on PATH later; a path must not depend on the folder that tools run in. */
static const char *program_option(Arena *arena, const char *value)
{
    return str_contains(value, "/") ? path_absolute(arena, value) : value;
}

static const char *last_of(StrList values)
{
    return values.count ? values.items[values.count - 1] : NULL;
}

static Stack stack_of(const Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const Options *options = &invocation->options;
    const bool no_mpi = str_equal(last_of(options->mpi), "none");
    return (Stack){
        .env = invocation->env,
        .nvcc = last_of(options->nvcc),
        .ccbin = program_option(arena, last_of(options->ccbin)),
        .mpi = no_mpi ? NULL : program_option(arena, last_of(options->mpi)),
        .mpiexec = program_option(arena, options->mpiexec),
        .python = program_option(arena, options->python),
        .no_mpi = no_mpi,
        .in_root = invocation->in_root,
        .overlay_left_out = invocation->overlay_left_out,
    };
}

bool workload_of_options(Invocation *invocation, const Options *options, Workload *workload)
{
    Arena *arena = invocation->arena;
    Error *error = &invocation->error;
    const char *mpi = last_of(options->mpi);
    *workload = (Workload){
        .depth = options->quick    ? DEPTH_QUICK
                 : options->no_run ? DEPTH_COMPILE
                                   : DEPTH_RUN,
        .against = invocation->against,
        .source = options->source,
    };
    workload_take_site_canaries(workload, invocation->policy.canaries);
    VEC_EACH (list, options->arch)
        if (!arch_parse(arena, *list, &workload->archs, error))
            return false;
    VEC_EACH (list, options->require)
        if (!workload_require(arena, workload, *list, error))
            return false;
    const bool has_none =
        invocation->subcommand->options & OPTIONS_MATRIX ? strlist_has(options->mpi, "none") : str_equal(mpi, "none");
    if (has_none && (options->mpiexec || workload_requires(workload, CAPABILITY_MPI)))
        return error_set(error, ERROR_INPUT, "--mpi none contradicts requiring MPI");
    const bool names_mpi = options->mpiexec || (mpi && !str_equal(mpi, "none"));
    return !names_mpi || workload_require(arena, workload, "mpi", error);
}

static bool read_workload(Invocation *invocation, Workload *workload)
{
    Error *error = &invocation->error;
    const Options *options = &invocation->options;
    if (!workload_of_options(invocation, options, workload))
        return false;
    return !options->source || path_is_folder(options->source) ||
           error_set(error, ERROR_INPUT, "--source '%s' is not a folder", options->source);
}

/* Modules can set what a makefile reads, so this comes after them. */
static void read_project(const Invocation *invocation, Stack *stack, Workload *workload)
{
    Arena *arena = invocation->arena;
    BuildCommand command =
        invocation->subcommand->wraps_program
            ? build_command_read(arena, stack->env, invocation->options.operands, path_absolute(arena, "."))
            : (BuildCommand){0};
    command.implied = workload_implied_build(workload);
    const Project project = project_read(arena, stack->env, workload->source, &command);
    workload_take_project(arena, workload, &project, stack);
    if (!stack->ccbin && project.command.system)
        stack->ccbin = project.ccbin;
    if (!stack->python && project.habits.builds_torch_extension)
        stack->python = project.command.python;
    /* The faults that a tree is examined for are those of its plain build. */
    if (!workload->source && !command.is_unusual && command.system != BUILD_PYTHON)
        workload->source = command.folder;
}

bool seconds_read(const char *option, const char *text, double *seconds, Error *error)
{
    char *end = NULL;
    *seconds = text ? strtod(text, &end) : *seconds;
    return (str_is_empty(end) && *seconds > 0 && *seconds <= LONGEST_TIMEOUT) ||
           error_set(error, ERROR_INPUT, "%s takes seconds, above 0 and up to %d, not '%s'", option, LONGEST_TIMEOUT,
                     text);
}

static bool read_limits(Invocation *invocation, long *jobs, double *timeout)
{
    const Options *options = &invocation->options;
    *timeout = DEFAULT_TIMEOUT;
    if (!seconds_read("--timeout", options->timeout, timeout, &invocation->error))
        return false;
    if (!options->jobs)
        *jobs = machine_cpus(invocation->arena);
    return !options->jobs || str_to_long(options->jobs, 1, MOST_JOBS, jobs) ||
           error_set(&invocation->error, ERROR_INPUT, "--jobs takes a number from 1 to %d, not '%s'", MOST_JOBS,
                     options->jobs);
}

static bool may_keep_in(Invocation *invocation, const char *folder)
{
    Arena *arena = invocation->arena;
    const bool unused = !path_exists(folder) || (path_is_folder(folder) && !path_list(arena, folder).count);
    return !folder || unused || examination_was_kept_in(arena, folder) ||
           examination_was_kept_in(arena, path_join(arena, folder, "1")) ||
           error_set(&invocation->error, ERROR_INPUT, "refusing --keep '%s': it holds other files", folder);
}

bool session_open(Session *session, Invocation *invocation)
{
    long jobs = 1;
    double timeout;
    Stack stack = stack_of(invocation);
    Workload workload;
    *session = (Session){.invocation = invocation, .started = clock_now()};
    if (!read_workload(invocation, &workload) || !read_limits(invocation, &jobs, &timeout) ||
        !may_keep_in(invocation, invocation->options.keep) ||
        !workspace_open(&session->workspace, invocation->arena, invocation->env, (int)jobs, timeout,
                        &invocation->error))
        return false;
    if (invocation->host_stack) {
        stack.env = invocation->host_stack->env;
        stack.modules = invocation->host_stack->modules;
        stack.loads = invocation->host_stack->loads;
        stack.before_modules = invocation->host_stack->before_modules;
    } else if (!modules_load(&session->workspace, invocation->options.modules, &stack, &invocation->error)) {
        workspace_close(&session->workspace);
        return false;
    }
    read_project(invocation, &stack, &workload);
    session->examiner = (Examiner){examine, &session->workspace, &invocation->policy};
    session->trial = trial_new(&session->examiner, stack, &workload);
    session->workspace.on_progress = output_wants_progress(invocation) ? show_progress : NULL;
    return true;
}

const Examination *session_examine(Session *session)
{
    return session_examine_at(session, session->trial->workload.depth);
}

const Examination *session_examine_at(Session *session, Depth depth)
{
    const Examination *examination = trial_run(session->trial, depth);
    cures_assess(examination);
    return examination;
}

void session_report(Session *session, const Examination *examination)
{
    session_report_as(session, examination, examination->observation->facts.nvcc.place.path);
}

StrList session_options_to_repeat(const Session *session)
{
    Options repeated = session->invocation->given;
    repeated.nvcc = (StrList){0};
    repeated.source = NULL;
    return options_as_arguments(session->invocation->arena, &repeated, OPTIONS_TOOLCHAIN | OPTIONS_ROOT);
}

void session_report_as(Session *session, const Examination *examination, const char *nvcc)
{
    Invocation *invocation = session->invocation;
    if (nvcc)
        cures_advise(examination, nvcc, session_options_to_repeat(session));
    report_add_examination(invocation->report, examination);
    if (invocation->options.keep)
        examination_keep(&session->workspace, examination, invocation->options.keep, &invocation->error);
}

Status conclude_examination(Invocation *invocation, const Examination *examination)
{
    const Verdict verdict = examination_verdict(examination, invocation->options.strict);
    return verdict == VERDICT_NONE ? conclude_without_verdict(invocation, examination_gap(examination))
                                   : conclude(invocation, verdict == VERDICT_PASS);
}

Status session_conclude(Session *session, const Examination *examination)
{
    return conclude_examination(session->invocation, examination);
}

Status session_close(Session *session, Status status)
{
    Invocation *invocation = session->invocation;
    const char *scratch = session->workspace.scratch;
    if (session->workspace.on_progress)
        fputs("\r\033[K", stderr);
    workspace_close(&session->workspace);
    if (session->workspace.error.kind)
        invocation->error = session->workspace.error;
    /* The scratch folder's random name would make equal machines look different. */
    tree_substitute(json_object_get(invocation->report, "findings"), (Substitution){scratch, "$TMP"});
    tree_substitute(json_object_get(invocation->report, "cells"), (Substitution){scratch, "$TMP"});
    tree_substitute(json_object_get(invocation->report, "rejected"), (Substitution){scratch, "$TMP"});
    report_what_is_checked(invocation, &session->trial->stack);
    json_object_set_new(invocation->report, "seconds",
                        json_real((double)(long)((clock_now() - session->started) * 1000) / 1000));
    return invocation->error.kind ? error_status(invocation) : status;
}
