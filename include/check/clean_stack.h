/* A stack as any user of the machine gets it. What is written for everyone is proven there, since the caller's own
 * variables may hide a fault, as NVCC_APPEND_FLAGS=-L... hides a wrong LIBRARIES in the profile. */
#pragma once

#include "probe/observation.h"
#include "run/workspace.h"

/* What any user of the machine starts with, plus the module system's setup and the job's GPUs. */
Env environment_for_everyone(Arena *arena, Env shell);
/* Keeps nothing of the observed shell but its nvcc, the tools that were named, and the modules that --module loaded. */
bool stack_for_everyone(Workspace *workspace, const Observation *shell, Stack *clean, Error *error);
