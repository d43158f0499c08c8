/* After a run that passed but made the wrong thing, such as code for another GPU: the line that builds it correctly. */
#pragma once

#include "diagnose/inspection.h"
#include "repair/made/files.h"

/* Sets the result's proposal, unless each line that it can think of fails in a trial. Without `may_try` there is no
 * trial. It adds to the findings where the fault was set. */
void rebuild_propose(const MadeFiles *made, const Findings *findings, const Run *run, bool may_try);
