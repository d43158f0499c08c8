/* Libraries and symbols that a program or an extension would lack when it is loaded. */
#pragma once

#include "diagnose/finding.h"
#include "probe/inspection.h"

/* For a file that `runs_elsewhere`, the libraries there are unknown, so only its fit with its PyTorch is judged. */
void judge_loading(Findings *findings, const InspectedFile *file, bool runs_elsewhere);
