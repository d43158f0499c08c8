/* What several tables of canaries build on. */
#pragma once

#include "probe/canary/running.h"

/* The architecture that the products are built for, and nvcc's argument for it. */
Arch canary_lead_arch(Probe *probe);
const char *canary_lead_gencode(Probe *probe);
bool canary_has_device_runtime(Probe *probe, Arch arch);
/* The object with every feature, unless it is known not to link. This waits for no link, so that all links overlap. */
const Canary *canary_best_object(Probe *probe);
/* The relocatable, position-independent objects of a small CUDA library that is known to link: the cheap way to put
 * CUDA and RDC into another canary. They export `int canary_launch(void)`, which returns a CUDA error code or 0, and
 * need the arguments of canary_lead_gencode at their device link. Empty, with `canary` skipped, when there are none. */
StrList canary_cuda_objects(RunningCanary *canary);
/* The -L and -l flags with which nvcc itself links the CUDA runtime, for a link by another compiler. */
StrList canary_runtime_flags(Probe *probe);
/* The newest C++ standard that is required, as "c++17"; or NULL. */
const char *canary_newest_standard(const Workload *workload);
/* Why no kernel can run here, or NULL. Call it after STEP_DRIVER. */
const char *canary_gpu_obstacle(const Probe *probe);
/* Whether a GPU may be used here. If not, `canary` is skipped with the reason. */
bool canary_has_gpu(RunningCanary *canary);
