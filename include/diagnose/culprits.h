/* Findings for the culprits that experiments have shown. */
#pragma once

#include "diagnose/finding.h"
#include "probe/observation.h"

/* Whether the rules have left the finding's cause open, so that it is worth a search by experiment. */
bool finding_wants_a_culprit(const Finding *finding);
/* Makes the culprit the finding's cause, with evidence and a remedy. `what` passes without it, as in "the link of
 * app". */
void finding_blame(Finding *finding, const Culprit *culprit, const char *what);
/* Replaces each finding whose cause was open by a finding for each culprit of its canaries. */
void findings_take_culprits(Findings *findings, const Observation *observation);
