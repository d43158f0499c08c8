/* Puts fixes to the prover. A trial is an examination of the staged set, judged by the rule of check/trial.h. */
#pragma once

#include "repair/toolchain/staging.h"

/* A set of fixes in the making, for one stack. */
typedef struct {
    Search *search;
    Trial *base; /* the stack without any fix */
    FixSet set;
    Trial *trial; /* of `set`, leaving out fixes that change no file */
    Depth depth;  /* at which candidates are tried */
} Draft;

/* `candidate` is for a finding of the draft's own trial. */
bool draft_add_if_proven(Draft *draft, const Fix *candidate);
/* Takes out the fixes that later ones have made needless. */
void draft_minimise(Draft *draft);
/* Whether the fix's finding is gone from `result`, and a canary shows it. Fills in `proven_by`. */
bool fix_is_proven(Arena *arena, Fix *fix, const Examination *result);
