/* The modules of libraries that a workload needs, as NCCL, cuDNN and UCX-CUDA. */
#pragma once

#include "probe/module_stacks.h"
#include "probe/modules/tree.h"

/* A stack that lacks NCCL becomes one stack for each NCCL module that loads without changing its parts, the newest
 * first. If no module does, the stack stays as it is. */
bool libraries_add(Workspace *workspace, const ModuleSearch *asked, ModuleTrees trees, ModuleStacks *found,
                   Error *error);
