/* With --fetch, a library, a compiler or a tool beside the toolkit in use comes before any line that gives something
 * up. So does a toolkit, where there is none. */
#include "repair/build/fetching.h"

#include "repair/fetch.h"

static void propose_parts(Failure *failure, Candidates *candidates)
{
    const Fetcher *fetcher = failure->build->job->delivery.fetcher;
    if (!fetcher || !fetcher->is_asked)
        return;
    const Lacks lacks = lacks_of_failure(failure);
    if (!lacks_replace_toolkit(&lacks))
        candidates_add_fetched(failure, lacks, candidates);
}

const Proposer fetch_parts_proposer = {propose_parts, TURN_FETCH_PARTS, .also_for = BLAME_SOURCE | BLAME_TOOLKIT};
