/* Another toolkit, compiler or MPI that this machine has. */
#include "check/other_stack.h"

#include "repair/build/proposer.h"
#include "search/step.h"

static void propose_other_stacks(Failure *failure, Candidates *candidates)
{
    enum { MOST_TRIED = 6 };
    Arena *arena = failure->arena;
    Budget *budget = &failure->build->budget;
    const double started = clock_now();
    OfferedStacks stacks = {0};
    if (step_kind(failure->step) == STEP_LINK || changes_have(failure->base, CHANGE_STACK) ||
        !failure_may_lie_in(failure, LAYER_COMPILE, LAYER_COMPILE) ||
        !stacks_near(failure->build->shell, 0, started + budget->seconds_left, &stacks, NULL))
        return;
    budget->seconds_left -= clock_now() - started;
    for (size_t i = 0; i < stacks.count && i < MOST_TRIED; i++) {
        const Change change = {CHANGE_STACK, .stack = &stacks.items[i], .evidence = EVIDENCE_SEEN};
        candidates_add(failure, candidates, changes_of(arena, change_new(arena, change)), TRY_ON_CHEAPEST);
    }
}

const Proposer other_stack_proposer = {propose_other_stacks, TURN_OTHER_STACK, .only_choices = true};
