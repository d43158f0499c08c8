/* An older build folder goes on using the compilers and flags of its first configuration. */
#include "repair/build/renewal.h"

#include "repair/build/proposer.h"
#include "search/step.h"

static void propose_renewal(Failure *failure, Candidates *candidates)
{
    if (step_kind(failure->step) == STEP_COMPILATION && !folder_remembers_otherwise(failure))
        return;
    const Changes renewals = failure_is_recorded(failure) ? renewals_for(failure, (Changes){0}) : (Changes){0};
    VEC_EACH (renewal, renewals)
        candidates_add(failure, candidates, (Changes){renewal, 1}, TRY_ON_COMMAND);
}

const Proposer renewal_proposer = {propose_renewal, TURN_RENEWAL, .also_for = BLAME_SOURCE | BLAME_TOOLKIT,
                                   .only_choices = true};
