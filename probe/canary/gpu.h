/* What the canaries that launch a kernel share. */
#pragma once

#include "probe/canary/running.h"

/* The wanted architectures that the toolkit can build and the driver would pick for some GPU here. */
ArchList canary_code_for_gpus(Probe *probe, ArchList wanted);
/* Runs a program that launches a kernel. A GPU that is busy skips the canary. */
void canary_launch_kernel(RunningCanary *canary, StrList argv);
bool canary_lacks_gpu(const Probe *probe);
