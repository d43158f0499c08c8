/* Adds fixes to a set, one finding at a time. */
#pragma once

#include "repair/toolchain/staging.h"

/* Cures what it can in one stack, without the `banned` fixes. It trusts the quick canaries at first, unless
 * `thorough`, and ends with a full examination, which may uncover more to cure. */
FixSet search_cure(Search *search, Trial *base, FixSet set, Fixes banned, bool thorough);
/* Whether the fix's finding is gone from `result`, and a canary shows it. Fills in `proven_by`. */
bool fix_is_proven(Arena *arena, Fix *fix, const Examination *result);
