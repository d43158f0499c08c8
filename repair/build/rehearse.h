/* `build --dry-run`: rehearsals in place of the runs that the user would see. See search/rehearsal.h. */
#pragma once

#include "repair/build/state.h"

/* Returns the causes that would remain. */
Findings rehearse_and_repair(Build *build);
/* Runs the plan, and again where a few more sources settle it, such as those of a generator that the build runs. */
ConfinedTrial rehearse_thoroughly(Build *build, const TrialPlan *plan);
