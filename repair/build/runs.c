/* The runs of the command that the user sees, and what is done between them. */
#include "base/interrupt.h"
#include "repair/build/causes.h"
#include "repair/build/choices.h"
#include "repair/build/rehearse.h"
#include "repair/deliver/common.h"
#include "repair/made/check.h"

static Foreground run_command(Build *build)
{
    if (build->job->say)
        build->job->say(NULL);
    const Foreground run = foreground_run(build->arena, build->job->command, build->env);
    build->result->status = foreground_status(&run);
    build->result->runs++;
    if (run.run.end == RUN_NOT_STARTED)
        build_say_not_started(build, &run.run);
    return run;
}

static void tell_what_is_foreseen(Build *build)
{
    const Delivery *delivery = &build->result->delivery;
    VEC_EACH (fix, delivery->repair.set.fixes)
        if (fix->finding)
            build_say(build, "Before the build: %s, because %s.", fix->summary, fix->finding->summary);
    const char *home = env_get(build_user_env(build), "CUDA_HOME"), *given = env_get(build->env, "CUDA_HOME");
    if (!str_is_empty(home) && given && !str_equal(home, given))
        build_say(build, "CUDA_HOME=%s does not hold all of the toolkit in use, so the build gets %s.", home, given);
    else if (str_is_empty(home) && given && delivery->folder && !delivery->repair.set.fixes.count)
        build_say(
            build, "The build gets a CUDA_HOME with bin, include and lib64, which this toolkit lacks.%s",
            build->job->only_rehearses ? "" : str_format(build->arena, " To keep that: . %s/env.sh", delivery->folder));
    else if (str_is_empty(home) && given && !delivery->folder)
        build_say(build, "The build gets CUDA_HOME=%s, which your shell does not set.", given);
    const BuildSystem system = build->shell->workload.project.system;
    const char *variable = system == BUILD_PYTHON  ? TORCH_ARCH_VARIABLE
                           : system == BUILD_CMAKE ? CMAKE_ARCH_VARIABLE
                                                   : NULL;
    const char *archs = variable ? env_get(build->env, variable) : NULL;
    if (archs && !str_equal(archs, env_get(build_user_env(build), variable)))
        build_say(build, "The build gets %s=%s, for the GPUs that you asked for.", variable, archs);
    VEC_EACH (finding, delivery->examination->findings.list)
        if (finding_may_stop_a_build(*finding))
            build_say(build, "The build may fail: %s.", (*finding)->summary);
    if (delivery->gap)
        build_say(build, "The build gets no fix folder: %s", str_replace(build->arena, delivery->gap, "\n", "; "));
}

static void tell_of_trials(Build *build)
{
    build_say(build,
              "To find a cure, the command or its failing step will be run again, for up to %g s, in trials "
              "that change nothing; --no-retry prevents that.",
              build->job->budget);
    if (!budget_guards(&build->budget).traces)
        build_say(build,
                  "This machine forbids ptrace, so nothing can confine the command. Only a compiler's or linker's "
                  "step that it has printed is tried.");
}

static bool may_search(Build *build, const Foreground *run)
{
    if (!build->job->may_retry || interrupt_pending() || build->result->runs > MOST_REPAIRS)
        return false;
    if (run->used_input)
        build_say(build, "The command has used up its input, so it is not run again.");
    return !run->used_input;
}

/* One repair may uncover a second fault, in a later step. Returns the causes that remain. */
static Findings run_and_repair(Build *build)
{
    Foreground run = run_command(build);
    while (build->result->status && !run.was_stopped && run.run.end != RUN_NOT_STARTED) {
        Failure *failure = failure_new(build, &run.run, build->result->status, (Changes){0}, NULL);
        if (!may_search(build, &run))
            return causes_without_answer(failure);
        tell_the_likely_cause(failure);
        if (build->result->runs == 1)
            tell_of_trials(build);
        const FailureAnswer answer = failure_answer(failure, NULL);
        const Delivery delivered = build->result->delivery;
        Findings causes;
        if (!answer_carry_out(failure, &answer, &causes))
            return causes;
        const bool is_ready = leftovers_set_aside(build, changes_joined(build->arena, failure->base, answer.changes));
        if (is_ready) {
            build_say(build, "Running it again that way ...");
            run = run_command(build);
        }
        leftovers_put_back(build);
        if (!is_ready)
            return causes_of(failure, &answer);
        if (!build->result->status) {
            build_say(build, "It passed.");
        } else if (failure_is_the_same(failure, &run.run, build->result->status)) {
            build_say(build, "It failed as before, so that was not the cause.");
            build->result->delivery = delivered;
            return causes_without_answer(failure);
        }
    }
    return build->result->status ? (Findings){build->arena} : made_check(build, &run);
}

bool build_command(const BuildJob *job, BuildResult *result, Error *error)
{
    Workspace *workspace = job_workspace(&job->delivery);
    Build build = {
        job, result, workspace->arena, workspace, job_unwrapped(&job->delivery), .budget = {workspace, job->budget}};
    build.repairs = job->delivery.given;
    *result = (BuildResult){0};
    Delivery *delivery = &result->delivery;
    if (!deliver_for_build(&job->delivery, job->folder, delivery, &build.env, error))
        return false;
    build.machine = delivery->examination;
    tell_what_is_foreseen(&build);
    clock_gettime(CLOCK_REALTIME_COARSE, &build.started);
    const Findings causes = job->only_rehearses ? rehearse_and_repair(&build) : run_and_repair(&build);
    Examination *shown = ARENA_NEW(build.arena, Examination);
    *shown = *delivery->examination;
    shown->findings = causes;
    delivery->examination = shown;
    delivery->gap = NULL;
    VEC_EACH (fix, delivery->repair.set.fixes)
        if (!result->status && result->runs)
            strlist_push_new(build.arena, &fix->proven_by, PROOF_BY_COMMAND);
    return true;
}
