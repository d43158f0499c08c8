/* A CUDA project that came out with no device code, or with nothing. That is reported only if the build was meant to
 * make device code. */
#pragma once

#include "diagnose/finding.h"
#include "probe/inspection.h"
#include "repair/made/files.h"

/* The line of the output that shows a failure which the command went on after, or NULL. */
const char *absent_ignored_failure(const MadeFiles *made);
/* The switch, as NAME=VALUE, by which the project leaves CUDA out unless it is told otherwise; or NULL. */
const char *absent_default_switch(const MadeFiles *made);
void absent_judge(Findings *findings, const MadeFiles *made, const Inspection *inspection, bool gpu_is_asked_for);
