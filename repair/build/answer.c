#include "repair/build/answer.h"

#include "formats/variables.h"
#include "repair/build/blame.h"
#include "repair/build/flag_ways.h"
#include "repair/build/proposer.h"
#include "search/step.h"

static const Proposer *const proposers[] = {
#define LISTED(name) &name##_proposer,
#include "proposer_list.h"
#undef LISTED
};

/* Whether the budget has room for the runs of the whole command that a proof of this candidate is likely to take. */
static bool can_afford_command(const Failure *failure, const Candidate *candidate)
{
    const double trials = candidate->changes.count > 1 ? 8 : 2;
    return failure->usual_seconds * trials < failure->build->budget.seconds_left;
}

static Prover *prover_for(Failure *failure, const Candidate *candidate)
{
    if (!failure_is_recorded(failure))
        return failure->step_runs_alone && candidate->scope != TRY_ON_COMMAND ? &failure->of_step : NULL;
    if (candidate->scope == TRY_ON_COMMAND) {
        failure->lacked_time |= !can_afford_command(failure, candidate);
        return can_afford_command(failure, candidate) ? &failure->of_command : NULL;
    }
    const Program *step = failure->step, *command = failure->recording.programs.items[0];
    const bool is_much_quicker =
        failure_is_configured(failure) || (step->ended - step->started) * 2 + 1 < command->ended - command->started;
    return failure->step_runs_alone && (candidate->scope == TRY_ON_STEP || is_much_quicker) ? &failure->of_step
                                                                                            : &failure->of_command;
}

/* The step passes with a flag more or less. This takes the first way, such as CFLAGS, that makes the build do that and
 * lose no other flag. */
static FailureAnswer answer_from_a_flag_way(Failure *failure, Changes to_the_step)
{
    const Changes ways = flag_ways(failure, to_the_step);
    VEC_EACH (way, ways) {
        /* With no recording, only a way that the step itself shows to work will do, as NVCC_APPEND_FLAGS does. */
        if (!failure_is_recorded(failure) && (!failure->step_runs_alone || (*way)->kind != CHANGE_SET ||
                                              prover_try(&failure->of_step, (Changes){way, 1}) != TRIAL_PASSES))
            continue;
        const FailureAnswer answer = checked_on_whole_command(failure, (Changes){way, 1}, true);
        const Comparison comparison = comparison_with_last_pass(failure);
        if (answer.kind == ANSWER_IS_UNFINISHED ||
            (answer.kind && !steps_lose(failure->arena, to_the_step, &comparison)))
            return answer;
    }
    if (failure->step_runs_alone && !failure->unreachable_cure.count)
        failure->unreachable_cure = to_the_step;
    return (FailureAnswer){ANSWER_IS_NONE};
}

static FailureAnswer untried_choice(const Failure *failure, Changes changes)
{
    return (FailureAnswer){ANSWER_IS_CHOICE, changes,
                           changes_give_up(failure->arena, changes, &(Comparison){failure->env, ""}),
                           .is_untried = true};
}

/* If it fails, the change itself may be why, as when the link misses what was left out. That is no cause to report. */
static bool builds_to_the_end(Failure *failure, const Candidate *candidate)
{
    if (!failure_is_recorded(failure) || !can_afford_command(failure, candidate))
        return false;
    const TrialPlan plan = failure_plan(failure, failure->arena, candidate->changes);
    return run_passed(trial_confined(failure->arena, &failure->build->budget, &plan).run);
}

static FailureAnswer answer_from(Failure *failure, const Candidate *candidate)
{
    const bool is_for_the_step =
        changes_have(candidate->changes, CHANGE_ADD_FLAG) || changes_have(candidate->changes, CHANGE_DROP_WORD);
    if (candidate->scope == TRY_AS_A_LINE)
        return untried_choice(failure, candidate->changes);
    if (candidate->scope == TRY_TO_THE_END)
        return builds_to_the_end(failure, candidate) ? untried_choice(failure, candidate->changes)
                                                     : (FailureAnswer){ANSWER_IS_NONE};
    if (is_for_the_step && !failure->step_runs_alone)
        return candidate->changes.count == 1 ? answer_from_a_flag_way(failure, candidate->changes)
                                             : (FailureAnswer){ANSWER_IS_NONE};
    Prover *prover = candidate->changes.count ? prover_for(failure, candidate) : NULL;
    if (!prover)
        return (FailureAnswer){ANSWER_IS_NONE};
    const Proof proof = candidate->may_go_too_far ? prover_prove_part(prover, candidate->changes)
                                                  : prover_prove(prover, candidate->changes);
    const Changes needed = candidate->stays_whole ? candidate->changes : proof.changes;
    switch (proof.end) {
    case PROOF_HOLDS:
        return is_for_the_step ? answer_from_a_flag_way(failure, needed)
                               : checked_on_whole_command(failure, needed, prover == &failure->of_command);
    case PROOF_NEEDLESS:
        /* By itself the step passes, so something that the command does first makes it fail. */
        failure->step_runs_alone = false;
        return prover == &failure->of_step ? answer_from(failure, candidate) : (FailureAnswer){ANSWER_IS_FLAKY};
    case PROOF_CONTRADICTED:
        return (FailureAnswer){ANSWER_IS_FLAKY};
    case PROOF_UNFINISHED:
        return (FailureAnswer){ANSWER_IS_UNFINISHED};
    default:
        if (candidate->is_needed_anyway && !failure->cure_of_first_fault.count &&
            prover_try(prover, candidate->changes) == TRIAL_FAILS_OTHERWISE)
            failure->cure_of_first_fault = candidate->changes;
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

/* Whether to search on for a repair after this choice. A fault of the compiler that CXX names may have one. The loss of
 * a -D or of a project's own variable has none. */
static bool may_have_a_repair(const FailureAnswer *choice)
{
    VEC_EACH (change, choice->changes)
        if (((*change)->is_chosen && change_edits_a_variable(*change)) || (*change)->kind == CHANGE_DROP_ENTRY ||
            ((*change)->kind == CHANGE_UNSET && variable_facts((*change)->variable).effect))
            return true;
    return false;
}

/* Returns whether the search is over. */
static bool ask(Failure *failure, const Proposer *proposer, FailureAnswer *best)
{
    const bool has_choice = best->kind == ANSWER_IS_CHOICE;
    Candidates candidates = {0};
    if ((!failure->blame || (proposer->also_for & failure->blame)) && !(proposer->only_choices && has_choice))
        proposer->propose(failure, &candidates);
    VEC_EACH (candidate, candidates) {
        if (best->kind == ANSWER_IS_CHOICE &&
            (proposer->only_choices || includes_any(candidate->changes, best->changes)))
            continue;
        build_show_progress(failure->build);
        const FailureAnswer answer = answer_from(failure, candidate);
        if (answer.kind == ANSWER_IS_REPAIR || !best->kind)
            *best = answer;
        if (answer.kind && (answer.kind != ANSWER_IS_CHOICE || !may_have_a_repair(&answer)))
            return true;
    }
    return false;
}

static bool take_turn(Failure *failure, Turn turn, FailureAnswer *best)
{
    for (size_t i = 0; i < COUNT_OF(proposers); i++)
        if (proposers[i]->turn == turn && ask(failure, proposers[i], best))
            return true;
    return false;
}

FailureAnswer failure_answer(Failure *failure, const Recording *recording)
{
    FailureAnswer best = {ANSWER_IS_NONE};
    if (!failure->base.count && take_turn(failure, TURN_AT_ONCE, &best))
        return best;
    failure_repeat(failure, recording);
    /* The log alone can show that a package is missing. */
    if (!failure->step && failure->repeat != REPEAT_PASSES && take_turn(failure, TURN_FETCH_REST, &best))
        return best;
    if (!failure->step && failure->repeat == REPEAT_PASSES)
        return (FailureAnswer){ANSWER_IS_FLAKY};
    if (!failure->step) {
        const bool has_ended = failure->repeat != REPEAT_UNFINISHED && failure->repeat != REPEAT_NOT_TRIED;
        return (FailureAnswer){has_ended ? ANSWER_IS_NONE : ANSWER_IS_UNFINISHED};
    }
    failure_place_blame(failure);
    failure->settings = failure_settings(failure, &failure->recording, failure->step);
    for (Turn turn = TURN_AT_ONCE + 1; turn < TURN_COUNT; turn++)
        if (take_turn(failure, turn, &best))
            return best;
    if (!best.kind && failure->cure_of_first_fault.count)
        return untried_choice(failure,
                              changes_joined(failure->arena, failure->cure_of_first_fault, failure->leftovers.caches));
    if (!best.kind && (failure->build->budget.seconds_left <= 0 || failure->lacked_time))
        best.kind = ANSWER_IS_UNFINISHED;
    return best;
}
