#include "repair/build/rehearse.h"

#include "base/path.h"
#include "base/text.h"
#include "diagnose/log/confirm.h"
#include "repair/build/causes.h"
#include "repair/build/choices.h"
#include "repair/made/check.h"
#include "search/step.h"

static Rehearsal *rehearsal_new(const Build *build)
{
    enum { MOST_SUSPECTS = 4 };
    Arena *arena = build->arena;
    const Facts *facts = &build->machine->observation->facts;
    const char *tree = build->shell->workload.project.command.folder;
    Rehearsal *rehearsal = ARENA_NEW(arena, Rehearsal);
    *rehearsal = (Rehearsal){.project = STRLIST(arena, path_real(arena, "."), path_real(arena, tree)),
                             .host_folders = facts->host.compiler.include_path,
                             .nvccs = STRLIST(arena, facts->nvcc.place.path, env_which(arena, build->env, "nvcc")),
                             .nvcc_folders = facts->headers.search};
    /* Reading the tree may have shown that one source uses a function which this toolkit lacks. */
    VEC_EACH (finding, build->machine->findings.list) {
        const char *source = tree && (*finding)->source ? path_join(arena, tree, (*finding)->source) : NULL;
        if (word_is_source(path_name(source)) && rehearsal->compiled.count < MOST_SUSPECTS)
            STRLIST_ADD(arena, &rehearsal->compiled, path_real(arena, source));
    }
    return rehearsal;
}

/* Returns whether any of the sources was not compiled so far. */
static bool compile_from_now_on(Build *build, StrList sources)
{
    StrList *compiled = &build->rehearsal->compiled;
    const size_t before = compiled->count;
    VEC_EACH (source, sources)
        strlist_push_new(build->arena, compiled, *source);
    return compiled->count > before;
}

/* The sources to compile for real in the next round. One is a source that failed while it was only preprocessed, unless
 * it lacks a header or hits an #error, which it would anyway. Others are those of a generator that did not run. */
static StrList sources_that_would_settle(Arena *arena, const ConfinedTrial *trial)
{
    enum { MOST_FOR_GENERATORS = 16 };
    const Coverage coverage = trial->coverage;
    const Program *step =
        run_passed(trial->run) ? NULL : step_that_failed(arena, &trial->recording, trial->run->output);
    if (step && step->handling && step_source(step) && !str_capture(arena, trial->run->output, "fatal error|#error"))
        return STRLIST(arena, rehearsal_source_of(arena, step));
    return (step || coverage.may_lack_generated_files) && coverage.their_sources.count <= MOST_FOR_GENERATORS
               ? coverage.their_sources
               : (StrList){0};
}

ConfinedTrial rehearse_thoroughly(Build *build, const TrialPlan *plan)
{
    enum { MOST_ROUNDS = 5 };
    Arena *arena = build->arena;
    ConfinedTrial trial = trial_confined(arena, &build->budget, plan);
    for (int round = 1; round < MOST_ROUNDS && trial.run && trial.run->end == RUN_EXITED &&
                        trial.run->seconds < build->budget.seconds_left / 2 &&
                        compile_from_now_on(build, sources_that_would_settle(arena, &trial));
         round++)
        trial = trial_confined(arena, &build->budget, plan);
    /* Under make -j another source may come first next time, and trials are compared by what their steps read. */
    compile_from_now_on(build, trial.coverage.compiled_sources);
    const Program *step = trial.run ? step_that_failed(arena, &trial.recording, trial.run->output) : NULL;
    compile_from_now_on(build, STRLIST(arena, step && step_source(step) ? rehearsal_source_of(arena, step) : NULL));
    return trial;
}

static const char *counted(Arena *arena, size_t tried, size_t all, const char *noun)
{
    return tried == all ? str_format(arena, "%zu %s%s", all, noun, all == 1 ? "" : "s")
                        : str_format(arena, "%zu of %zu %ss", tried, all, noun);
}

static void tell_what_was_tried(Build *build)
{
    Arena *arena = build->arena;
    const Rehearsed *rehearsed = &build->result->rehearsed;
    const Coverage *coverage = &rehearsed->coverage;
    build_say(build, "The rehearsal ran %s and %s%s.",
              counted(arena, coverage->compiled, coverage->compilations, "compilation"),
              counted(arena, coverage->linked, coverage->links, "link"),
              coverage->compiled < coverage->compilations
                  ? ", at least one of each kind. Of the other sources it only looked for the headers"
                  : "");
    VEC_EACH (part, rehearsed->not_reached)
        build_say(build, "Not reached: %s.", *part);
}

/* Why a rehearsal that did not pass says nothing of the real build; or NULL. */
static const char *obstacle_of(const Build *build, const ConfinedTrial *trial)
{
    if (trial->recording.filled_the_disk)
        return "the rehearsal ran out of room; set TMPDIR to a larger folder";
    if (trial->is_unfinished)
        return "the rehearsal ran out of time; --budget gives it more";
    if (!trial->run)
        return "this machine forbids ptrace, so nothing can confine the command";
    if (trial->run->end != RUN_EXITED && trial->run->end != RUN_NOT_STARTED)
        return str_format(build->arena, "the rehearsal ended early: %s", run_ending(build->arena, trial->run));
    return run_passed(trial->run)
               ? NULL
               : rehearsal_doubt(build->arena, &trial->recording, &trial->coverage, trial->run->output);
}

static const char *first_error_of(Build *build, const Run *run)
{
    const LogCause *cause = failure_cause(failure_new(build, run, run->code, (Changes){0}, NULL));
    return text_shorten(build->arena, cause->text, SHOWN_LINE_LIMIT);
}

static ConfinedTrial rehearse(Build *build, Changes set_aside)
{
    Arena *arena = build->arena;
    TrialPlan plan = failure_plan(&(Failure){build, arena, .base = set_aside}, arena, (Changes){0});
    plan.label = "the rehearsal";
    plan.patience = build->budget.seconds_left;
    plan.keeps_files = true;
    const ConfinedTrial trial = rehearse_thoroughly(build, &plan);
    Rehearsed *rehearsed = &build->result->rehearsed;
    *rehearsed = (Rehearsed){trial.coverage, .obstacle = obstacle_of(build, &trial)};
    build->result->status = trial.run ? foreground_status(&(Foreground){*trial.run}) : 0;
    VEC_EACH (name, rehearsed->coverage.programs_not_run)
        strlist_push(arena, &rehearsed->not_reached,
                     str_format(arena, "the run of %s, which was not built whole, and what that would write", *name));
    if (!trial.run || trial.run->end != RUN_EXITED)
        strlist_push(arena, &rehearsed->not_reached,
                     trial.recording.programs.count ? "the rest of the build" : "the whole build");
    else if (trial.run->code)
        strlist_push(arena, &rehearsed->not_reached,
                     rehearsed->obstacle ? str_format(arena, "all after \"%s\"", first_error_of(build, trial.run))
                                         : "the steps after the one that fails");
    return trial;
}

/* With no verdict, the findings of the examination are all there is to go by. */
static Findings likely_causes(const Build *build)
{
    Findings likely = {build->arena};
    VEC_EACH (finding, build->machine->findings.list)
        if (finding_may_stop_a_build(*finding))
            VEC_PUSH(build->arena, &likely.list, *finding);
    return likely;
}

static Findings end_without_failure(Build *build, const ConfinedTrial *trial, bool is_repaired)
{
    tell_what_was_tried(build);
    if (build->result->rehearsed.obstacle)
        return likely_causes(build);
    const Findings foreseen = made_foresee(build, &trial->recording);
    /* The plain command may need even a CUDA_HOME that `build` supplies. */
    const bool is_helped = is_repaired || changes_between(build->arena, build_user_env(build), build->env).count;
    if (!foreseen.list.count)
        build_say(build, "No failure is foreseen%s.",
                  is_helped ? " if you run it through `cucanary build`, which sets it up as this rehearsal did" : "");
    return foreseen;
}

static Findings rehearse_until_settled(Build *build)
{
    ConfinedTrial trial = rehearse(build, (Changes){0});
    int repairs = 0;
    for (; build->result->status && !build->result->rehearsed.obstacle; repairs++) {
        if (trial.run->end == RUN_NOT_STARTED) {
            build_say_not_started(build, trial.run);
            return (Findings){build->arena};
        }
        Failure *failure = failure_new(build, trial.run, build->result->status, (Changes){0}, trial.files);
        tell_the_likely_cause(failure);
        const FailureAnswer answer = build->job->may_retry && repairs < MOST_REPAIRS
                                         ? failure_answer(failure, &trial.recording)
                                         : (FailureAnswer){ANSWER_IS_NONE};
        const Delivery delivered = build->result->delivery;
        Findings causes;
        if (!answer_carry_out(failure, &answer, &causes))
            return causes;
        Changes set_aside = {0};
        VEC_EACH (change, answer.changes)
            if ((*change)->kind == CHANGE_SET_ASIDE)
                VEC_PUSH(build->arena, &set_aside, *change);
        trial = rehearse(build, set_aside);
        if (build->result->status && failure_is_the_same(failure, trial.run, build->result->status)) {
            build->result->delivery = delivered;
            return causes_without_answer(failure);
        }
    }
    return end_without_failure(build, &trial, repairs > 0);
}

Findings rehearse_and_repair(Build *build)
{
    build->rehearsal = rehearsal_new(build);
    const Findings causes = rehearse_until_settled(build);
    if (build->result->status && !build->result->rehearsed.obstacle)
        tell_what_was_tried(build);
    build->result->delivery.outcome = (Outcome){0};
    return causes;
}
