/* Another toolkit, compiler or MPI that this machine has. */
#include "check/other_stack.h"

#include "repair/build/proposer.h"
#include "search/step.h"

static void propose_other_stacks(Failure *failure, Candidates *candidates)
{
    enum { MOST_TRIED = 6 };
    Budget *budget = &failure->build->budget;
    const double started = clock_now();
    OfferedStacks stacks = {0};
    if (changes_have(failure->base, CHANGE_STACK) || !failure_may_lie_in(failure, LAYER_COMPILE, LAYER_LINK) ||
        !stacks_near(failure->build->shell, 0, started + budget->seconds_left, &stacks, NULL))
        return;
    budget->seconds_left -= clock_now() - started;
    for (size_t i = 0; i < stacks.count && i < MOST_TRIED; i++) {
        const Change change = {CHANGE_STACK, .stack = &stacks.items[i], .evidence = EVIDENCE_SEEN};
        /* A link may fail for what the toolkit compiled, and a script may name nvcc's path. */
        candidates_add_one(failure, candidates, change,
                           step_kind(failure->step) == STEP_COMPILATION ? TRY_ON_CHEAPEST : TRY_ON_COMMAND);
    }
}

const Proposer other_stack_proposer = {propose_other_stacks, TURN_OTHER_STACK, .also_for = BLAME_TOOLKIT,
                                       .only_choices = true};
