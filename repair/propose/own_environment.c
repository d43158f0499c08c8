/* The fix folder that the first run got may itself be what breaks this build. */
#include "repair/build/proposer.h"

static void propose_own_environment(Failure *failure, Candidates *candidates)
{
    const Change own = {CHANGE_OWN_ENVIRONMENT, .evidence = EVIDENCE_SEEN};
    if (failure->build->result->delivery.folder && !failure->build->repairs.count)
        candidates_add_one(failure, candidates, own, TRY_ON_CHEAPEST);
}

const Proposer own_environment_proposer = {propose_own_environment, TURN_OWN_ENVIRONMENT};
