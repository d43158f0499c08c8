#include "repair/build/failure.h"

#include "base/file.h"
#include "base/path.h"
#include "check/culprits.h"
#include "diagnose/log/confirm.h"
#include "repair/build/pointed_log.h"
#include "run/foreground.h"
#include "search/command_words.h"
#include "search/complaints.h"
#include "search/step.h"
#include "search/step_words.h"

#include <string.h>

static void release_passing_trial(void *resource)
{
    arena_free(((PassingTrial *)resource)->arena);
}

bool cause_is_unnamed(FindingId id)
{
    return id == FINDING_UNRECOGNISED || id == FINDING_NOT_TOOLCHAIN;
}

bool cause_is_vague(FindingId id)
{
    return cause_is_unnamed(id) || catalogue_rule(id)->is_broad;
}

/* Output such as an archive's bytes is no log, and has no causes. */
static Explanation explanation_of(Arena *arena, const char *log, size_t size, int status)
{
    Explanation explanation = {0};
    return log_explain_status(arena, log_reader_of_bytes(arena, log, size), status, &explanation, &(Error){0})
               ? explanation
               : (Explanation){0};
}

Failure *failure_new(Build *build, const Run *run, int status, Changes base, const char *files)
{
    Arena *arena = build->arena;
    Failure *failure = ARENA_NEW(arena, Failure);
    *failure = (Failure){build,
                         arena,
                         *run,
                         .base = base,
                         .env = build_environment_with(build, arena, base),
                         .files = files,
                         .reference = run->output,
                         .usual_seconds = run->seconds};
    arena_own(arena, &failure->passed, release_passing_trial);
    failure->explanation = explanation_of(arena, run->output, run->output_size, status);
    /* Where nvcc is there, "no usable CUDA installation" is a script's guess, and its log has the reason. */
    const bool says_little =
        failure_cause_is_vague(failure) ||
        (failure_cause(failure)->rule->id == FINDING_NVCC_NOT_FOUND && build->machine->observation->facts.nvcc.here);
    const char *more = says_little ? pointed_log(arena, run->output, files) : NULL;
    const Explanation deeper = more ? explanation_of(arena, more, strlen(more), status) : (Explanation){0};
    if (deeper.causes.count && !cause_is_vague(deeper.causes.items[0].rule->id))
        failure->explanation = deeper;
    if (more) {
        failure->run.output = str_format(arena, "%s\n%s", run->output, more);
        failure->run.output_size = strlen(failure->run.output);
    }
    const Rule *unknown = catalogue_rule(FINDING_UNRECOGNISED);
    if (!failure->explanation.causes.count)
        VEC_PUSH(arena, &failure->explanation.causes,
                 {unknown, true, .text = run_ending(arena, run), .remedy = unknown->remedy});
    confirm_remedies(arena, &failure->explanation, build->machine->observation);
    return failure;
}

const char *failure_file(const Failure *failure, const char *path)
{
    return file_text(failure->arena, confinement_file_left(failure->arena, failure->files, path));
}

bool failure_cause_is_vague(const Failure *failure)
{
    return !failure->explanation.causes.count || cause_is_vague(failure_cause(failure)->rule->id);
}

StrList failure_command(const Failure *failure)
{
    return command_with(failure->arena, failure->build->job->command, failure->base);
}

const LogCause *failure_cause(const Failure *failure)
{
    return &failure->explanation.causes.items[0];
}

bool failure_is_the_same(const Failure *before, const Run *run, int status)
{
    return failures_are_alike(before->run.output, run->output) &&
           str_equal(failure_cause(before)->text,
                     failure_cause(failure_new(before->build, run, status, (Changes){0}, NULL))->text);
}

bool failure_is_configured(const Failure *failure)
{
    return failure->leftovers.caches.count || failure->leftovers.older_folder || failure->leftovers.cmake_folder;
}

bool failure_is_recorded(const Failure *failure)
{
    return failure->recording.programs.count;
}

static double patience_for(const Failure *failure)
{
    enum { SLOWEST = 5 };
    return failure->build->workspace->timeout + SLOWEST * failure->usual_seconds;
}

TrialPlan failure_plan(const Failure *failure, Arena *arena, Changes changes)
{
    const Build *build = failure->build;
    const Changes all = changes_joined(arena, failure->base, changes);
    const StrList first = changes_lines_to_run(arena, all);
    StrList argv = {0};
    if (first.count)
        argv = STRLIST(arena, "/bin/sh", "-c",
                       str_format(arena, "%s && exec \"$@\"", strlist_join(arena, first, " && ")), "sh");
    strlist_extend(arena, &argv, command_with(arena, build->job->command, all));
    off_t offset = 0;
    const bool has_input = foreground_input_file(&offset);
    return (TrialPlan){
        {.folder = path_absolute(arena, "."), .argv = argv, .env = build_environment_with(build, arena, all)},
        "the command",
        patience_for(failure),
        has_input ? "/dev/stdin" : NULL,
        has_input ? offset : 0,
        changes_values(arena, all, CHANGE_SET_ASIDE),
        .rehearsal = build->rehearsal};
}

static bool ended_by_itself(const ConfinedTrial *trial)
{
    return trial->run && (trial->run->end == RUN_EXITED || trial->run->end == RUN_KILLED);
}

static bool step_failed_in(Arena *arena, const Failure *failure, const Recording *recording)
{
    const char *key = step_key(arena, failure->step);
    VEC_EACH (program, recording->programs)
        if ((*program)->status > 0 && str_equal(step_key(arena, *program), key))
            return true;
    return false;
}

/* A folder with several files may have one that the build wants after the failed step, and would quietly go without. So
 * the trial must run on for a while. */
static bool drops_a_full_folder(Arena *arena, const Failure *failure, Changes changes)
{
    VEC_EACH (change, changes)
        if (changes.count <= MOST_CHANGES_NEEDED && (*change)->kind != CHANGE_UNSET &&
            path_list(arena, setting_folder(arena, failure->env, *change)).count > 1)
            return true;
    return false;
}

TrialResult failure_try_command(Failure *failure, Changes changes, StrList remade, StrList *not_remade)
{
    enum { SECONDS_TO_LOOK_ON = 15 };
    Arena *arena = arena_new();
    TrialPlan plan = failure_plan(failure, arena, changes);
    plan.remade = remade;
    plan.tally = &failure->tally;
    plan.least_seconds = drops_a_full_folder(arena, failure, changes) ? SECONDS_TO_LOOK_ON : 0;
    /* How long the objects took is not known: an earlier run may have made them. */
    if (remade.count)
        plan.patience += failure->build->budget.seconds_left / 2;
    VEC_EACH (change, changes)
        if ((*change)->kind == CHANGE_CLEAN)
            plan.remade = (*change)->words;
    const ConfinedTrial trial = trial_confined(arena, &failure->build->budget, &plan);
    failure->last_trial_timed_out = trial.run && trial.run->end == RUN_TIMED_OUT;
    VEC_EACH (path, trial.not_remade)
        if (not_remade)
            strlist_push(failure->arena, not_remade, *path);
    if (tally_is_met_by(arena, failure->tally, &trial.recording) &&
        (ended_by_itself(&trial) || !trial.not_remade.count)) {
        arena_free(failure->passed.arena);
        failure->passed = (PassingTrial){arena, changes_copy(arena, changes), trial};
        return TRIAL_PASSES;
    }
    const bool is_alike = ended_by_itself(&trial) && step_failed_in(arena, failure, &trial.recording) &&
                          failures_are_alike(failure->reference, trial.run->output);
    arena_free(arena);
    failure->last_run = ended_by_itself(&trial) ? trial.run : NULL;
    return trial.is_unfinished ? TRIAL_UNFINISHED : is_alike ? TRIAL_FAILS_ALIKE : TRIAL_FAILS_OTHERWISE;
}

/* A cache that the failed run wrote would go on giving the old compilers and flags. */
static TrialResult try_command_afresh(void *context, Changes changes)
{
    Failure *failure = context;
    return failure_try_command(failure, changes_joined(failure->arena, changes, failure->leftovers.caches),
                               failure->rebuilt, NULL);
}

static Prover prover_of_command(Failure *failure)
{
    Prover prover = {failure->arena, try_command_afresh, failure};
    prover_remember(&prover, (Changes){0}, TRIAL_FAILS_ALIKE);
    return prover;
}

static TrialResult try_step(void *context, Changes changes)
{
    Failure *failure = context;
    Arena *arena = arena_new();
    const Env env = build_environment_with(failure->build, arena, changes_joined(arena, failure->base, changes));
    TrialPlan plan = {step_under(arena, failure->step, failure->env, env), step_label(arena, failure->step),
                      patience_for(failure), .rehearsal = failure->build->rehearsal, .earlier = failure->files};
    step_change_words(arena, &plan.program, changes);
    if (budget_guards(&failure->build->budget).traces)
        step_make_folders(arena, &plan.program);
    const ConfinedTrial trial = trial_confined(arena, &failure->build->budget, &plan);
    arena_free(arena);
    if (trial.is_unfinished)
        return TRIAL_UNFINISHED;
    if (run_passed(trial.run))
        return TRIAL_PASSES;
    return ended_by_itself(&trial) && failures_are_alike(failure->reference, trial.run->output) ? TRIAL_FAILS_ALIKE
                                                                                                : TRIAL_FAILS_OTHERWISE;
}

static const Program *step_shown_by_log(const Failure *failure)
{
    Arena *arena = failure->arena;
    const BuildCommand *command = &failure->build->shell->workload.project.command;
    Program *whole = ARENA_NEW(arena, Program);
    *whole = (Program){.folder = path_absolute(arena, "."), .argv = failure->build->job->command, .env = failure->env};
    if (step_kind(whole) == STEP_COMPILATION || step_kind(whole) == STEP_LINK)
        return whole;
    StrList folders = STRLIST(arena, command->build_folder);
    STRLIST_ADD(arena, &folders, whole->folder, command->folder);
    return step_in_log(arena, failure->run.output, folders, failure->env);
}

/* Ranks that fail together print other lines each time, so their failures are compared by the cause. */
static bool ranks_fail_alike(const Failure *failure, const Run *run)
{
    const LogCause *cause = failure_cause(failure);
    if (failure_cause_is_vague(failure) || (cause->layer != LAYER_MPI_LAUNCH && cause->layer != LAYER_MPI_TRANSPORT))
        return false;
    const Explanation again = explanation_of(failure->arena, run->output, run->output_size, run->code);
    return again.causes.count && again.causes.items[0].rule == cause->rule;
}

static RepeatEnd end_of_repeat(const Failure *failure, const ConfinedTrial *trial)
{
    if (!ended_by_itself(trial) || trial->is_unfinished)
        return trial->is_unfinished || trial->run->end == RUN_TIMED_OUT ? REPEAT_UNFINISHED : REPEAT_FAILS_OTHERWISE;
    if (run_passed(trial->run))
        return REPEAT_PASSES;
    const char *was = failure->run.output, *is = trial->run->output;
    const bool is_alike = *was && *is ? failures_are_alike(was, is) || failure_recurs(was, is)
                                      : !*was && !*is && trial->run->code == failure->run.code;
    return is_alike || ranks_fail_alike(failure, trial->run) ? REPEAT_FAILS_ALIKE : REPEAT_FAILS_OTHERWISE;
}

/* Of the things in the way, the last is the one that stopped the run: a script may go on after a mkdir that fails. */
static Changes more_to_set_aside(const Failure *failure, const Leftovers *found)
{
    const Changes in_the_way = found->in_the_way;
    if (failure->repeat == REPEAT_UNFINISHED)
        return (Changes){0};
    if (found->failed_targets.count || failure->repeat == REPEAT_FAILS_ALIKE)
        return found->failed_targets;
    return in_the_way.count ? (Changes){&in_the_way.items[in_the_way.count - 1], 1} : found->caches;
}

/* What the failed run left may change the next: its own `mkdir build` now fails. Each try may show one more such
 * leftover, which is then hidden. */
static void repeat_command(Failure *failure, bool log_shows_the_step)
{
    enum { MOST_TRIES = 6 };
    Arena *arena = failure->arena;
    Budget *budget = &failure->build->budget;
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        TrialPlan plan = failure_plan(failure, arena, (Changes){0});
        /* Leave time for trials of that step, in case the command is too slow. */
        if (log_shows_the_step && plan.patience > budget->seconds_left / 3)
            plan.patience = budget->seconds_left / 3;
        const ConfinedTrial trial = trial_confined(arena, budget, &plan);
        const Leftovers found = leftovers_find(failure->build, &trial.recording, NULL, failure->run.output);
        failure->repeat = end_of_repeat(failure, &trial);
        const Changes more = more_to_set_aside(failure, &found);
        if (more.count && !strlist_has(plan.hidden, more.items[0]->value) && tries + 1 < MOST_TRIES) {
            failure->base = changes_joined(arena, failure->base, more);
            continue;
        }
        if (failure->repeat == REPEAT_FAILS_ALIKE) {
            failure->recording = trial.recording;
            failure->reference = str_format(arena, "%s\n%s", trial.run->output, failure->run.output);
            if (trial.run->seconds > failure->usual_seconds)
                failure->usual_seconds = trial.run->seconds;
        }
        return;
    }
}

void failure_repeat(Failure *failure, const Recording *recording)
{
    Arena *arena = failure->arena;
    const Program *logged = recording ? NULL : step_shown_by_log(failure);
    const Changes given = failure->base;
    if (recording) {
        failure->recording = *recording;
        failure->repeat = REPEAT_FAILS_ALIKE;
    } else if (budget_guards(&failure->build->budget).traces) {
        repeat_command(failure, logged);
    }
    if (failure_is_recorded(failure)) {
        failure->step = step_that_failed(arena, &failure->recording, failure->reference);
        failure->tally = tally_of_run(arena, &failure->recording, failure->step);
    } else {
        failure->base = given;
        failure->step = failure->repeat == REPEAT_PASSES ? NULL : logged;
    }
    if (!failure->step)
        return;
    const StepKind kind = step_kind(failure->step);
    failure->step_runs_alone = (kind == STEP_COMPILATION || kind == STEP_LINK) && failure->step->env.entries.count &&
                               step_has_its_inputs(arena, failure->step, failure->files) &&
                               (!recording || failure->files);
    failure->leftovers = leftovers_find(failure->build, &failure->recording, failure->step, failure->run.output);
    failure->of_step = (Prover){arena, try_step, failure};
    failure->of_command = prover_of_command(failure);
}

Settings failure_settings(const Failure *failure, const Recording *recording, const Program *step)
{
    const Build *build = failure->build;
    const SettingsSource source = {failure->env,
                                   build->shell->stack.env,
                                   failure->run.output,
                                   stack_programs(failure->arena, build->result->delivery.examination->observation),
                                   recording->programs.count ? recording : NULL,
                                   step,
                                   .keeps_switches = failure->blame == BLAME_SOURCE || !step_kind(failure->step)};
    return settings_read(failure->arena, &source);
}

const Recording *failure_record_from_the_start(Failure *failure)
{
    if (!failure->leftovers.objects.count)
        return &failure->recording;
    TrialPlan plan = failure_plan(failure, failure->arena, (Changes){0});
    plan.remade = failure->leftovers.objects;
    ConfinedTrial *trial = ARENA_NEW(failure->arena, ConfinedTrial);
    *trial = trial_confined(failure->arena, &failure->build->budget, &plan);
    if (end_of_repeat(failure, trial) != REPEAT_FAILS_ALIKE)
        return NULL;
    VEC_EACH (object, plan.remade)
        if (!strlist_has(trial->not_remade, *object))
            strlist_push(failure->arena, &failure->rebuilt, *object);
    /* What the command did with the old objects says nothing now. */
    failure->of_command = prover_of_command(failure);
    if (trial->run->seconds > failure->usual_seconds)
        failure->usual_seconds = trial->run->seconds;
    return &trial->recording;
}
