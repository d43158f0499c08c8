/* Takes away a setting that the error names, or through which the failed step read a file that hides another. */
#include "repair/build/proposer.h"

static void propose_seen_settings(Failure *failure, Candidates *candidates)
{
    enum { MOST_TRIED_ALONE = 3 };
    const Changes seen = failure->settings.seen;
    for (size_t i = 0; i < seen.count && i < MOST_TRIED_ALONE; i++)
        candidates_add(failure, candidates, (Changes){&seen.items[i], 1}, TRY_ON_CHEAPEST);
    if (seen.count > 1)
        candidates_add(failure, candidates, seen, TRY_ON_CHEAPEST);
}

const Proposer seen_settings_proposer = {propose_seen_settings, TURN_SEEN_SETTINGS, .for_the_source = true};
