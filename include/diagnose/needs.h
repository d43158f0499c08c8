/* Whether a stack meets a project's needs. */
#pragma once

#include "diagnose/finding.h"
#include "probe/observation.h"

/* `need` is one of the observation's own. Unknown when nothing checked it. */
Answer need_is_met(Arena *arena, const Observation *observation, const Need *need);
/* What the toolkit's files say of it. */
NeedState need_state(const Observation *observation, const Need *need);
/* An error when it is certain, a warning when it is likely, and else a note. */
Severity need_severity(const Need *need);
/* The last release with all the names that the project uses, as 11.8 for cudaBindTexture. Unknown if none is gone. */
Version needs_last_release(const Project *project);
