/* The modules of libraries that a workload needs, as NCCL, cuDNN and UCX-CUDA. */
#pragma once

#include "probe/module_stacks.h"
#include "probe/modules/tree.h"

/* Each stack that lacks a library becomes one stack for each module that has it and that loads without changing a part,
 * the newest first. One that no such module suits stays as it is. */
bool libraries_add(Workspace *workspace, const ModuleSearch *asked, ModuleTrees trees, ModuleStacks *found,
                   Error *error);
