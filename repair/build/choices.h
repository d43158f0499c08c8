/* Makes a choice into a line, and tries that very line. */
#pragma once

#include "repair/build/answer.h"

/* Sets the result's proposal, unless the build is seen to fail all the same. Where the line uncovers another failure,
 * that is searched too, and its cure joins the line. Returns the causes of all those failures. */
Findings choice_propose(Failure *failure, FailureAnswer answer);
/* A trial has no network and no batch system, so only a step's failure shows that a line would fail. */
bool fails_in_a_step(const Build *build, const ConfinedTrial *trial);
