/* Another toolkit, once those of this machine have been tried. Without --fetch, all that is in the store already is
 * tried here, and the rest is only noted. */
#include "repair/build/fetching.h"

#include "repair/fetch.h"

static void propose_rest(Failure *failure, Candidates *candidates)
{
    const Fetcher *fetcher = failure->build->job->delivery.fetcher;
    if (!fetcher)
        return;
    const Lacks lacks = lacks_of_failure(failure);
    if (!fetcher->is_asked || !failure->step || lacks_replace_toolkit(&lacks))
        candidates_add_fetched(failure, lacks, candidates);
}

const Proposer fetch_rest_proposer = {propose_rest, TURN_FETCH_REST, .also_for = BLAME_SOURCE | BLAME_TOOLKIT,
                                      .only_choices = true};
