/* Which findings can be cured, and by what. The cures in repair/cures/ alone decide that. */
#pragma once

#include "fixups/fix.h"

/* The candidates for a finding, best first. */
Fixes cures_propose(Arena *arena, const Observation *observation, const Finding *finding);
/* Fills in `cure` for each of its findings. */
void cures_assess(const Examination *examination);
/* Adds the `fix` commands to the remedy of each finding that they can cure. `arguments` are the options to repeat. */
void cures_advise(const Examination *examination, const char *nvcc, StrList arguments);
