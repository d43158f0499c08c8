/* What to type, for the cause and for the kind of machine that the log shows. The texts are in
 * diagnose/vocabulary/remedies.yaml. */
#pragma once

#include "diagnose/log/errors.h"
#include "diagnose/log/explanation.h"
#include "probe/observation.h"

/* Sets the cause's `remedy`, and for one of CUDA's names its `note`. */
void advice_give(Arena *arena, const Signatures *signatures, const LogErrors *errors, Lookup lookup, LogCause *cause);
/* `machine` is NULL when there is only the log. */
const char *advice_remedy(Arena *arena, const LogCause *cause, const Observation *machine);
