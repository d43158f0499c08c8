/* Observes a stack: gathers its facts and runs the workload's canaries, all overlapped on the workspace's scheduler. */
#pragma once

#include "probe/observation.h"
#include "run/workspace.h"

const Observation *observe(Workspace *workspace, Stack stack, const Workload *workload);
/* The driver's facts alone. */
DriverFacts observe_driver(Workspace *workspace, Env env);
/* The user's environment, changed only where a canary could not otherwise be built or read. */
Env environment_for_tools(const Workspace *workspace, Env env);
