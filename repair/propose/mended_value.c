/* Mends a setting that the log complains of, as -Wl,-O2 in LDFLAGS or a comma in TORCH_CUDA_ARCH_LIST. Taking it away
 * would also make the step pass, but it would lose its effect. */
#include "repair/build/proposer.h"

static void propose_mended_value(Failure *failure, Candidates *candidates)
{
    const FindingId id = failure_cause(failure)->rule->id;
    const Finding *foreseen = findings_find(&failure->build->machine->findings, id);
    const bool has_a_better_value = foreseen && foreseen->cause.replacement;
    if (id != FINDING_HOST_FLAG_TO_NVCC && !has_a_better_value)
        return;
    const FixSet set = build_fix_set(failure->build);
    Fixes fixes = {0};
    fixes_add_for(&set, id, has_a_better_value ? foreseen->cause : (Cause){CAUSE_HOST_FLAGS}, &fixes);
    const Changes changes = changes_of_fixes(failure->arena, fixes, EVIDENCE_SEEN);
    VEC_EACH (change, changes)
        candidates_add(failure, candidates, (Changes){change, 1}, TRY_ON_CHEAPEST);
}

const Proposer mended_value_proposer = {propose_mended_value, TURN_MENDED_VALUE, .also_for = BLAME_TOOLKIT};
