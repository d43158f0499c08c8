/* Proposes fixes for one finding at a time, and gathers those that are proven. */
#pragma once

#include "repair/toolchain/staging.h"

/* Cures what it can in one stack, without the `banned` fixes. It trusts the quick canaries at first, unless
 * `thorough`, and ends with a full examination, which may uncover more to cure. */
FixSet search_gather_fixes(Search *search, Trial *base, FixSet set, Fixes banned, bool thorough);
