/* Asks each proposer in turn, has the prover try what it offers, and checks what holds against the whole command. */
#pragma once

#include "repair/build/whole_command.h"

/* Repeats the failure first, unless the log alone settles it. `recording` is as for failure_repeat. */
FailureAnswer failure_answer(Failure *failure, const Recording *recording);
