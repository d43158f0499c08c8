/* Takes away a setting that the error names, or through which the failed step read a file that hides another. */
#include "repair/build/proposer.h"

static void propose_seen_settings(Failure *failure, Candidates *candidates)
{
    candidates_add_likeliest(failure, candidates, failure->settings.seen, TRY_ON_CHEAPEST);
}

const Proposer seen_settings_proposer = {propose_seen_settings, TURN_SEEN_SETTINGS,
                                         .also_for = BLAME_SOURCE | BLAME_TOOLKIT};
