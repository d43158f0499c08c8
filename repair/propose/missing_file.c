/* Adds the one folder that has the header or library which the log misses. */
#include "repair/build/missing_file.h"

#include "repair/build/proposer.h"

static void propose_missing_file(Failure *failure, Candidates *candidates)
{
    const Cause cause = missing_file_cause(failure);
    if (!cause.kind)
        return;
    const FixSet set = build_fix_set(failure->build);
    Fixes fixes = {0};
    fixes_add_folder(failure, &set, cause.variable, cause.entry, &fixes);
    candidates_add(failure, candidates, changes_of_fixes(failure->arena, fixes, EVIDENCE_SEEN), TRY_ON_CHEAPEST);
}

const Proposer missing_file_proposer = {propose_missing_file, TURN_MISSING_FILE, .for_the_source = true};
