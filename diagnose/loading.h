/* Libraries and symbols that a program or an extension would lack when it is loaded. */
#pragma once

#include "diagnose/finding.h"
#include "probe/inspection.h"

/* What a file that `runs_elsewhere` finds there is not known, but its PyTorch goes with it. */
void judge_loading(Findings *findings, const InspectedFile *file, bool runs_elsewhere);
