/* Checks what a run that passed has made. None of it is started. docs/build.md describes this. */
#pragma once

#include "repair/build/state.h"
#include "run/foreground.h"

/* Sets the result's `made`, and may set its proposal. The findings are errors only if they are to fail the build. */
Findings made_check(Build *build, const Foreground *run);
/* The same for a rehearsal that passed, as far as that shows: whether it compiles for the GPUs. */
Findings made_foresee(Build *build, const Recording *rehearsal);
