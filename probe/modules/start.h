/* What every line starts from: the caller's shell without its compiler, toolkit and MPI. */
#pragma once

#include "probe/module_stacks.h"

/* Unloads them, outermost first, and then loads again what --module named. A library's module that holds a `wanted`
 * file goes with the parts that it loads. Fills in `start`, `unloaded` and `sticky` of `found`. */
bool start_without_parts(Workspace *workspace, Stack base, const ModuleSearch *asked, StrList wanted, Stack *stack,
                         ModuleStacks *found, Error *error);
