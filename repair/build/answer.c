#include "repair/build/answer.h"

#include "base/path.h"
#include "formats/variables.h"
#include "repair/build/missing_file.h"
#include "repair/build/proposer.h"
#include "repair/build/renewal.h"
#include "search/step.h"
#include "search/step_words.h"

#include <string.h>

static const Proposer *const proposers[] = {
#define LISTED(name) &name##_proposer,
#include "proposer_list.h"
#undef LISTED
};

static bool spares_objects(const Failure *failure, Changes changes)
{
    VEC_EACH (change, changes)
        if (!change_spares_objects(failure->arena, *change, failure->run.output))
            return false;
    return true;
}

/* Whether CMake or Meson may have written down something that the changes alter: a flag, or what a probe found. */
static bool is_remembered(const Failure *failure, Changes changes)
{
    Arena *arena = failure->arena;
    const Program changed = step_under(arena, failure->step, failure->env, changes_apply(arena, changes, failure->env));
    return !spares_objects(failure, changes) ||
           !str_equal(strlist_join(arena, changed.argv, " "), strlist_join(arena, failure->step->argv, " "));
}

static bool has_passed_with(const Failure *failure, Changes changes)
{
    const Changes passed = failure->passed.changes;
    return failure->passed.arena && passed.count == changes.count && changes.count &&
           memcmp(passed.items, changes.items, changes.count * sizeof *changes.items) == 0;
}

/* A flag that the compiler refuses is in no object, but a makefile's probe with it has failed too. */
static StrList files_at_risk(const Failure *failure, Changes changes)
{
    StrList files =
        spares_objects(failure, changes) ? (StrList){0} : strlist_copy(failure->arena, failure->leftovers.objects);
    VEC_EACH (change, changes)
        if ((*change)->kind != CHANGE_SET_ASIDE && !variable_has((*change)->variable, VARIABLE_LATE)) {
            strlist_extend(failure->arena, &files, failure->leftovers.products);
            break;
        }
    return files;
}

/* Objects from before may hold a header or a definition that the changes take away, and would be linked with new ones.
 * So the trial compiles them again, and those that come out otherwise are added to the changes, to be set aside. */
static TrialResult try_whole(Failure *failure, FailureAnswer *answer)
{
    Arena *arena = failure->arena;
    const StrList objects = files_at_risk(failure, answer->changes);
    StrList missed = {0};
    TrialResult result = objects.count == failure->rebuilt.count && has_passed_with(failure, answer->changes)
                             ? TRIAL_PASSES
                             : failure_try_command(failure, answer->changes, objects, &missed);
    /* An object that came with the sources cannot be made, and for a long build there is no time. */
    if (result == TRIAL_FAILS_OTHERWISE && missed.count) {
        StrList remade = {0};
        VEC_EACH (object, objects)
            if (!strlist_has(missed, *object))
                strlist_push(arena, &remade, *object);
        answer->may_mix_objects = failure->last_trial_timed_out;
        result = failure_try_command(failure, answer->changes, answer->may_mix_objects ? (StrList){0} : remade, NULL);
    }
    const StrList stale = result == TRIAL_PASSES ? failure->passed.trial.remade_otherwise : (StrList){0};
    VEC_EACH (object, stale)
        answer->changes = changes_joined(
            arena, answer->changes, changes_of(arena, change_new(arena, (Change){CHANGE_SET_ASIDE, .value = *object})));
    return result;
}

/* A home folder holds more than the project. */
static StrList project_folders(const Failure *failure)
{
    Arena *arena = failure->arena;
    const char *here = path_absolute(arena, "."), *top = here;
    while (!str_equal(top, "/") && !path_exists(path_join(arena, top, ".git")))
        top = path_parent(arena, top);
    const StrList all =
        STRLIST(arena, here, top, path_real(arena, failure->build->shell->workload.project.command.folder));
    StrList folders = {0};
    VEC_EACH (folder, all)
        if (!str_equal(*folder, "/") && !path_same_file(*folder, env_get(failure->env, "HOME")))
            strlist_push(arena, &folders, *folder);
    return folders;
}

static FailureAnswer judged(const Failure *failure, FailureAnswer answer)
{
    const bool is_recorded = failure_is_recorded(failure);
    const Comparison comparison = {failure->env,
                                   failure->run.output,
                                   is_recorded ? &failure->recording : NULL,
                                   is_recorded ? &failure->passed.trial.recording : NULL,
                                   failure->step,
                                   project_folders(failure)};
    /* Without -DUSE_MPI the typo in the MPI code is still there. */
    if (is_recorded && failure->is_in_the_source && failed_step_lost_a_switch(failure->arena, &comparison))
        return (FailureAnswer){ANSWER_IS_NONE};
    answer.gives_up = str_copy(failure->arena, changes_give_up(failure->arena, answer.changes, &comparison));
    answer.kind = answer.gives_up || answer.may_mix_objects ? ANSWER_IS_CHOICE : ANSWER_IS_REPAIR;
    return answer;
}

/* With only a step to go by, the tables decide. */
static FailureAnswer without_whole_command(Failure *failure, Changes changes)
{
    Arena *arena = failure->arena;
    const Leftovers *leftovers = &failure->leftovers;
    FailureAnswer answer = {.changes = changes,
                            .may_mix_objects = leftovers->objects.count && !spares_objects(failure, changes)};
    if (is_remembered(failure, changes)) {
        const Changes renewals = renewals_for(failure, changes);
        answer.changes =
            changes_joined(arena, changes, renewals.count ? (Changes){renewals.items, 1} : leftovers->caches);
    }
    return judged(failure, answer);
}

/* `afresh`: the changes were proven with the failed run's caches out of the way. */
static FailureAnswer checked_on_whole_command(Failure *failure, Changes changes, bool afresh)
{
    Arena *arena = failure->arena;
    if (!failure_is_recorded(failure))
        return without_whole_command(failure, changes);
    const Changes caches = afresh || is_remembered(failure, changes) ? failure->leftovers.caches : (Changes){0};
    FailureAnswer answer = {.changes = changes_joined(arena, changes, caches)};
    TrialResult result = try_whole(failure, &answer);
    const Changes renewals = result == TRIAL_FAILS_ALIKE ? renewals_for(failure, changes) : (Changes){0};
    VEC_EACH (renewal, renewals)
        if (result != TRIAL_PASSES) {
            answer = (FailureAnswer){.changes = changes_joined(arena, changes, (Changes){renewal, 1})};
            result = try_whole(failure, &answer);
        }
    if (result == TRIAL_PASSES)
        return judged(failure, answer);
    return (FailureAnswer){result == TRIAL_UNFINISHED ? ANSWER_IS_LATE : ANSWER_IS_NONE};
}

/* A search takes about this many trials, so a long build is never repeated whole for one. */
static bool can_afford_command(const Failure *failure, const Candidate *candidate)
{
    const double trials = candidate->changes.count > 1 ? 8 : 2;
    return failure->usual_seconds * trials < failure->build->budget.seconds_left;
}

static Prover *prover_for(Failure *failure, const Candidate *candidate)
{
    if (!failure_is_recorded(failure))
        return failure->step_runs_alone && candidate->scope != TRY_ON_COMMAND ? &failure->of_step : NULL;
    if (candidate->scope == TRY_ON_COMMAND)
        return can_afford_command(failure, candidate) ? &failure->of_command : NULL;
    const Program *step = failure->step, *command = failure->recording.programs.items[0];
    const bool is_much_quicker = failure->leftovers.caches.count || failure->leftovers.older_folder ||
                                 (step->ended - step->started) * 2 + 1 < command->ended - command->started;
    return failure->step_runs_alone && (candidate->scope == TRY_ON_STEP || is_much_quicker) ? &failure->of_step
                                                                                            : &failure->of_command;
}

static FailureAnswer answer_from(Failure *failure, const Candidate *candidate)
{
    Prover *prover = candidate->changes.count ? prover_for(failure, candidate) : NULL;
    if (!prover)
        return (FailureAnswer){ANSWER_IS_NONE};
    const Proof proof = (candidate->may_go_too_far ? prover_prove_part : prover_prove)(prover, candidate->changes);
    switch (proof.end) {
    case PROOF_HOLDS:
        return checked_on_whole_command(failure, proof.changes, prover == &failure->of_command);
    case PROOF_NEEDLESS:
        /* By itself the step passes, so something that the command does first makes it fail. */
        failure->step_runs_alone = false;
        return prover == &failure->of_step ? answer_from(failure, candidate) : (FailureAnswer){ANSWER_IS_FLAKY};
    case PROOF_CONTRADICTED:
        return (FailureAnswer){ANSWER_IS_FLAKY};
    case PROOF_UNFINISHED:
        return (FailureAnswer){ANSWER_IS_LATE};
    default:
        return (FailureAnswer){ANSWER_IS_NONE};
    }
}

static bool includes_any(Changes changes, Changes others)
{
    VEC_EACH (change, changes)
        VEC_EACH (other, others)
            if (*change == *other)
                return true;
    return false;
}

/* A compiler that the user named may have a repair too. A definition or a project's own variable has none. */
static bool may_have_a_repair(const FailureAnswer *choice)
{
    VEC_EACH (change, choice->changes)
        if ((*change)->is_chosen || (*change)->kind == CHANGE_DROP_ENTRY ||
            ((*change)->kind == CHANGE_UNSET && variable_facts((*change)->variable).effect))
            return true;
    return false;
}

/* Returns whether the search is over. */
static bool ask(Failure *failure, const Proposer *proposer, FailureAnswer *best)
{
    const bool has_choice = best->kind == ANSWER_IS_CHOICE;
    Candidates candidates = {0};
    if ((proposer->for_the_source || !failure->is_in_the_source) && !(proposer->only_choices && has_choice))
        proposer->propose(failure, &candidates);
    VEC_EACH (candidate, candidates) {
        if (best->kind == ANSWER_IS_CHOICE &&
            (proposer->only_choices || includes_any(candidate->changes, best->changes)))
            continue;
        const FailureAnswer answer = answer_from(failure, candidate);
        if (answer.kind == ANSWER_IS_REPAIR || !best->kind)
            *best = answer;
        if (answer.kind && (answer.kind != ANSWER_IS_CHOICE || !may_have_a_repair(&answer)))
            return true;
    }
    return false;
}

FailureAnswer failure_answer(Failure *failure)
{
    FailureAnswer best = {ANSWER_IS_NONE};
    if (!failure->step)
        return (FailureAnswer){failure->repeat == REPEAT_PASSES       ? ANSWER_IS_FLAKY
                               : failure->repeat == REPEAT_UNFINISHED ? ANSWER_IS_LATE
                                                                      : ANSWER_IS_NONE};
    failure->is_in_the_source =
        failure_cause(failure)->rule->id == FINDING_NOT_TOOLCHAIN && !missing_file_is_near(failure);
    failure->settings = failure_settings(failure, &failure->recording, failure->step);
    for (Turn turn = 0; turn < TURN_COUNT; turn++)
        for (size_t i = 0; i < COUNT_OF(proposers); i++)
            if (proposers[i]->turn == turn && ask(failure, proposers[i], &best))
                return best;
    return best.kind || failure->build->budget.seconds_left > 0 ? best : (FailureAnswer){ANSWER_IS_LATE};
}
