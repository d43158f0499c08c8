/* `matrix --baseline`. A baseline against which nothing could regress is refused as bad input. */
#pragma once

#include "cli/subcommand.h"
#include "probe/workload.h"

/* Sets the invocation's baseline, if there is one. Some stack must have passed there, and under no stricter options. */
bool baseline_read(Invocation *invocation);
/* Adds the regressions to the finished report, and sets its verdict. */
Status baseline_conclude(Invocation *invocation, const Workload *workload);
