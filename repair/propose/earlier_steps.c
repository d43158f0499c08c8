/* A link or a test may fail because an earlier step read the wrong header. This takes away the setting that led there.
 */
#include "repair/build/proposer.h"

#include "search/step.h"

static void propose_for_earlier_steps(Failure *failure, Candidates *candidates)
{
    enum { QUICK_SECONDS = 30 };
    const StepKind kind = step_kind(failure->step);
    if (kind == STEP_COMPILATION || !failure_is_recorded(failure) || failure->usual_seconds > QUICK_SECONDS)
        return;
    const Recording *recording = failure_record_from_the_start(failure);
    if (!recording || (recording == &failure->recording && !failure->step->parent))
        return;
    const Changes seen = failure_settings(failure, recording, recording->programs.items[0]).seen;
    Changes hiding = {0};
    VEC_EACH (change, seen)
        if ((*change)->hidden)
            VEC_PUSH(failure->arena, &hiding, *change);
    candidates_add_likeliest(failure, candidates, hiding, TRY_ON_COMMAND);
}

const Proposer earlier_steps_proposer = {propose_for_earlier_steps, TURN_EARLIER_STEPS, .also_for = BLAME_SOURCE};
