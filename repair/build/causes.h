/* Turns a failure's log, and the answer of its search, into findings. */
#pragma once

#include "repair/build/answer.h"

/* Whether it is an error that is likely to stop a build. */
bool finding_may_stop_a_build(const Finding *finding);
/* What the fix folder must hold for these changes. Settings count only for a repair: a choice takes them away in its
 * line. */
Fixes fixes_for(const Failure *failure, const FailureAnswer *answer);
Findings causes_of(const Failure *failure, const FailureAnswer *answer);
/* The same where there was no search, or its answer does not count. */
Findings causes_without_answer(const Failure *failure);
/* Tells what the log shows before the search starts, since that may take minutes. */
void tell_the_likely_cause(const Failure *failure);
