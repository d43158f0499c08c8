#include "repair/build/choices.h"

#include "base/text.h"
#include "diagnose/log/confirm.h"
#include "repair/build/causes.h"
#include "repair/build/fetching.h"
#include "repair/build/line.h"
#include "repair/build/missing_file.h"
#include "repair/build/rehearse.h"
#include "repair/build/repairs.h"
#include "search/complaints.h"
#include "search/step.h"

enum { MOST_FAILURES = 4 };

typedef struct {
    const Failure *failure;
    FailureAnswer answer;
} Stage;

/* The changes that the line must spell out. The others are in the fix folder. */
static Changes left_for_the_line(Arena *arena, const FailureAnswer *answer)
{
    Changes changes = {0};
    VEC_EACH (change, answer->changes)
        if (!(*change)->fix && (answer->kind == ANSWER_IS_CHOICE || (*change)->kind == CHANGE_SET_ASIDE))
            VEC_PUSH(arena, &changes, *change);
    return changes;
}

/* `module` is a function of the user's shell, so a stack's line is tried by the environment that it gives. */
static ConfinedTrial try_line(const Failure *failure, Changes changes, const char *line)
{
    Build *build = failure->build;
    Failure whole = *failure;
    whole.base = changes;
    TrialPlan plan = failure_plan(&whole, build->arena, (Changes){0});
    plan.label = "the line to propose";
    plan.keeps_files = true;
    /* The failed run may have ended early, and says nothing of how long the whole build takes. */
    plan.patience = build->budget.seconds_left;
    if (!changes_have(changes, CHANGE_STACK)) {
        plan.program.argv = STRLIST(build->arena, "/bin/sh", "-c", line);
        plan.program.env = build_user_env(build);
        plan.hidden = (StrList){0};
        plan.input = NULL;
        plan.input_offset = 0;
    }
    return build->rehearsal ? rehearse_thoroughly(build, &plan) : trial_confined(build->arena, &build->budget, &plan);
}

bool fails_in_a_step(const Build *build, const ConfinedTrial *trial)
{
    Arena *arena = build->arena;
    if (!trial->run || run_passed(trial->run) || trial->run->end != RUN_EXITED || trial->is_unfinished ||
        (build->rehearsal && rehearsal_doubt(arena, &trial->recording, &trial->coverage, trial->run->output)))
        return false;
    const Program *step = step_that_failed(arena, &trial->recording, trial->run->output);
    return step && (step_kind(step) || step_counts(arena, step) || missing_program(arena, trial->run->output) ||
                    missing_destination(arena, step, trial->run->output));
}

/* A download that fails in a trial may well work for the user. */
static const char *later_failure(Build *build, const ConfinedTrial *trial)
{
    Arena *arena = build->arena;
    const LogCause *cause = failure_cause(failure_new(build, trial->run, trial->run->code, (Changes){0}, trial->files));
    const Program *step = step_that_failed(arena, &trial->recording, trial->run->output);
    bool lacked_network = cause->layer == LAYER_DOWNLOAD;
    VEC_EACH (program, trial->recording.programs)
        lacked_network |= step && (*program)->was_cut_off && program_is_within(*program, step);
    return str_format(arena, "a trial%s stopped later: %s", lacked_network ? ", which has no network," : "",
                      text_shorten(arena, cause->text, SHOWN_LINE_LIMIT));
}

static const char *summary_of(Build *build, StrList losses, bool may_mix_objects, const ConfinedTrial *trial)
{
    Arena *arena = build->arena;
    const Run *run = trial->run;
    StrList parts = STRLIST(arena, losses.count ? str_format(arena, "it %s", strlist_join(arena, losses, "; ")) : NULL);
    if (may_mix_objects)
        strlist_push(arena, &parts, "clean the build first, since its objects were compiled without this change");
    if (run && run->end == RUN_EXITED && run->code)
        strlist_push(arena, &parts, later_failure(build, trial));
    else if (!run_passed(run))
        strlist_push(arena, &parts, "the whole build could not be tried with it");
    return strlist_join(arena, parts, "; ");
}

static const char *with_fixes_named(Arena *arena, const FailureAnswer *answer)
{
    const char *text = answer->gives_up;
    VEC_EACH (change, answer->changes)
        if (text && (*change)->fix && (*change)->is_chosen)
            text = str_format(arena, "%s, to %s", text, (*change)->fix->summary);
    return !text && answer->changes.items[0]->supply ? "uses what was fetched" : text;
}

static bool shows_up_in(const Recording *recording, const char *value)
{
    VEC_EACH (program, recording->programs)
        VEC_EACH (word, (*program)->argv)
            if (str_contains(*word, value))
                return true;
    return false;
}

/* Unsets the variables that `build` added in case they were wanted, such as MPI_HOME, and that no program was seen to
 * use. */
static Changes unused_additions(const Failure *failure)
{
    const Build *build = failure->build;
    Arena *arena = build->arena;
    const Env shell = build_user_env(build);
    const Changes supplied = changes_between(arena, shell, build->result->delivery.folder ? shell : build->env);
    Changes unused = {0};
    VEC_EACH (change, supplied)
        if (!env_get(shell, (*change)->variable) && failure->passed.arena &&
            !shows_up_in(&failure->passed.trial.recording, (*change)->value))
            VEC_PUSH(arena, &unused, change_new(arena, (Change){CHANGE_UNSET, (*change)->variable}));
    return unused;
}

/* Tries the line without the unused additions first, and sets `line` to that if it builds. */
static ConfinedTrial try_shortest_line(const Failure *failure, Changes changes, const char **line)
{
    const Changes unused = changes_have(changes, CHANGE_STACK) ? (Changes){0} : unused_additions(failure);
    if (unused.count) {
        const char *shorter = line_for(failure->build, changes_joined(failure->arena, unused, changes));
        const ConfinedTrial trial = try_line(failure, changes, shorter);
        if (run_passed(trial.run)) {
            *line = shorter;
            return trial;
        }
    }
    return try_line(failure, changes, *line);
}

/* A dry run's fix folder lies in scratch and goes with it, so a line that uses it gives way to `cucanary build`. */
static ProposedLine for_a_dry_run(Build *build, ProposedLine rehearsed, Changes changes, const ConfinedTrial *trial)
{
    const char *scratch = build->workspace->scratch, *summary = rehearsed.summary;
    const bool needs_folder = str_contains(rehearsed.command, scratch);
    if (trial->coverage.is_exact && !needs_folder)
        return rehearsed;
    if (run_passed(trial->run))
        summary = str_format(build->arena, "%s; a rehearsal passed with that", summary);
    if (!needs_folder)
        return (ProposedLine){rehearsed.command, summary};
    const char *line = line_through_cucanary(build, changes);
    /* Only a real run writes what a choice needs in the fix folder. */
    if (!str_contains(line, scratch) && !build->has_chosen_fixes)
        return (ProposedLine){line, summary};
    build_say(build, "A line that builds needs a fix folder, which a dry run does not write; %s. To get both: %s",
              summary, line_through_cucanary(build, (Changes){0}));
    return (ProposedLine){NULL, summary};
}

/* The first failure may list a missing library as foreseen, and the second then fails for it. */
static bool is_told(const Findings *told, const Finding *finding)
{
    VEC_EACH (earlier, told->list)
        if ((*earlier)->id == finding->id && str_equal((*earlier)->summary, finding->summary))
            return true;
    return findings_match(told, finding);
}

/* Sets the result's proposal, unless the build is seen to fail all the same. Where the line uncovers another failure,
 * that is searched too, and its cure joins the line. Returns the causes of all those failures. */
static Findings choice_propose(Failure *failure, FailureAnswer answer)
{
    Build *build = failure->build;
    Arena *arena = build->arena;
    VEC(Stage) stages = {0};
    StrList losses = {0};
    bool may_mix_objects = false;
    const Delivery of_the_last_run = build->result->delivery;
    for (;;) {
        VEC_PUSH(arena, &stages, {failure, answer});
        if (stages.count == 1 && answer_is_left_to_fetch(failure, &answer))
            break;
        if (!answer.changes.count || stages.count > MOST_FAILURES || !repairs_put_in_effect(failure, &answer))
            break;
        STRLIST_ADD(arena, &losses, with_fixes_named(arena, &answer));
        may_mix_objects |= answer.may_mix_objects;
        const Changes changes = changes_joined(arena, failure->base, left_for_the_line(arena, &answer));
        const char *line = line_for(build, changes);
        ConfinedTrial trial = failure->repeat != REPEAT_UNFINISHED && budget_guards(&build->budget).traces
                                  ? try_shortest_line(failure, changes, &line)
                                  : (ConfinedTrial){0};
        /* Where even the failure did not come back in a trial, only a pass says anything. */
        if (!failure_is_recorded(failure) && !answer.is_untried && !run_passed(trial.run))
            trial = (ConfinedTrial){0};
        if (!fails_in_a_step(build, &trial)) {
            const ProposedLine proposal = {line, summary_of(build, losses, may_mix_objects, &trial),
                                           run_passed(trial.run) && !may_mix_objects &&
                                               line_is_shown_whole(build, line)};
            build->result->proposal = build->rehearsal ? for_a_dry_run(build, proposal, changes, &trial) : proposal;
            break;
        }
        if (answer.is_untried && failures_are_alike(failure->run.output, trial.run->output)) {
            stages.items[stages.count - 1].answer = (FailureAnswer){ANSWER_IS_NONE};
            break;
        }
        build_say(build, "With %s, a trial of the build gets further, and fails again.",
                  answer.is_untried && answer.gives_up ? str_format(arena, "a line that %s", answer.gives_up) : "that");
        failure = failure_new(build, trial.run, trial.run->code, changes, trial.files);
        answer = failure_answer(failure, &trial.recording);
    }
    /* A fix folder that was written for the line has repaired nothing yet. */
    build->result->delivery = of_the_last_run;
    Findings all = {arena};
    VEC_EACH (stage, stages) {
        const Findings causes = causes_of(stage->failure, &stage->answer);
        VEC_EACH (cause, causes.list)
            if (stage == stages.items || !is_told(&all, *cause))
                VEC_PUSH(arena, &all.list, *cause);
    }
    return all;
}

bool answer_carry_out(Failure *failure, const FailureAnswer *answer, Findings *causes)
{
    if (!workspace_is_sound(failure->build->workspace, NULL))
        *causes = causes_without_answer(failure);
    else if (answer->kind == ANSWER_IS_CHOICE)
        *causes = choice_propose(failure, *answer);
    else if (answer->kind == ANSWER_IS_REPAIR && repairs_put_in_effect(failure, answer))
        return true;
    else
        *causes = causes_of(failure, answer);
    return false;
}
