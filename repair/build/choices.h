/* What follows from an answer. A choice is made into a line, and that very line is tried. */
#pragma once

#include "repair/build/answer.h"

/* Returns true if the answer is a repair that is now in effect, so that the command can run again. Otherwise it sets
 * `causes`, and for a choice the result's proposal too. */
bool answer_carry_out(Failure *failure, const FailureAnswer *answer, Findings *causes);
/* A trial has no network and no batch system, so only a step's failure shows that a line would fail. */
bool fails_in_a_step(const Build *build, const ConfinedTrial *trial);
