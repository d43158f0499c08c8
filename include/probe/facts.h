/* Everything observed of a stack, apart from canaries. Facts do not change once probed. */
#pragma once

#include "probe/build_tools.h"
#include "probe/compiler.h"
#include "probe/driver.h"
#include "probe/installed.h"
#include "probe/loaded_modules.h"
#include "probe/mpi.h"
#include "probe/needs.h"
#include "probe/nvcc.h"
#include "probe/packages.h"
#include "probe/paths.h"
#include "probe/runtime.h"
#include "probe/system.h"
#include "probe/tools.h"
#include "probe/torch.h"
#include "project/source.h"

typedef struct {
    ArchList supported; /* the a and f forms too */
    ArchList wanted;    /* the workload's, with `all` and `native` spelled out; empty when it has none */
    ArchList for_torch; /* what PyTorch's extension builder would build; empty unless it is required */
} ArchFacts;

typedef struct {
    OsFacts os;
    TmpdirFacts tmpdir;
    TorchFacts torch;
    NvccFacts nvcc;
    ProfileFacts profile;
    Tool tools[TOOL_COUNT];
    ArchFacts archs;
    HostFacts host;
    BuildTools build;
    HeaderFacts headers;
    LibraryFacts libraries;
    ToolkitReferences homes;        /* CUDA_HOME, CUDA_PATH, CUDACXX and the like */
    ToolkitReferences search_paths; /* in CPATH, LIBRARY_PATH and the like */
    bool cudacxx_is_gone;           /* CUDACXX is set, and names no program */
    DriverFacts driver;
    MpiFacts mpi;
    SourceFacts source;
    NeedFacts needs;
    InstalledFacts installed;
    ModuleFacts modules;
    PackageFacts packages;
    SeenPaths paths;
} Facts;
