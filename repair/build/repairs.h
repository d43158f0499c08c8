/* Puts what was proven into the fix folder. */
#pragma once

#include "repair/build/answer.h"

/* Says what the answer changes, and gives the build an environment with its fixes. False, with nothing changed, when
 * they would leave the toolchain worse or cannot be written. */
bool repairs_put_in_effect(const Failure *failure, const FailureAnswer *answer);
