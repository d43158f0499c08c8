/* What must work on a stack. */
#pragma once

#include "base/env.h"
#include "formats/arch.h"
#include "formats/cuda_libraries.h"
#include "probe/node.h"
#include "probe/stack.h"
#include "project/needs.h"

typedef enum {
    CAPABILITY_OPTIONAL = 0,  /* never required */
    CAPABILITY_CUDA = 1 << 0, /* always required */
    CAPABILITY_MPI = 1 << 1,
    CAPABILITY_MPI_FORTRAN = 1 << 2,
    CAPABILITY_CUDA_AWARE_MPI = 1 << 3,
    CAPABILITY_GPU = 1 << 4,
    CAPABILITY_LTO = 1 << 5,
    CAPABILITY_DRIVER_API = 1 << 6,
    CAPABILITY_OFFLOAD = 1 << 7,
    CAPABILITY_CLANG_CUDA = 1 << 8,
    CAPABILITY_TORCH = 1 << 9,
    CAPABILITY_CMAKE = 1 << 10,
    CAPABILITY_MESON = 1 << 11,
    CAPABILITY_OPENMP = 1 << 16,
} Capability;

/* How the project that is to be built uses the toolchain. A fault is an error only if that build would meet it. */
typedef enum {
    HABIT_KNOWN = 1 << 0, /* a project was read, so a bit that is not set means "no", and not "unknown" */
    /* A rule or a script runs nvcc itself, and not through CMake's or Meson's CUDA language. */
    HABIT_RUNS_NVCC = 1 << 1,
    HABIT_CXX_AS_CCBIN = 1 << 2, /* as in nvcc -ccbin $(CXX), -ccbin g++ or -ccbin ${CMAKE_CXX_COMPILER} */
    HABIT_MIXES_CXX = 1 << 3, /* it compiles C++ files with the build's own compiler, and links them with CUDA files */
    /* For headers or libraries, as in -I$(CUDA_HOME)/include. CUDA_PATH and CUDA_ROOT count too. */
    HABIT_READS_CUDA_HOME = 1 << 4,
    HABIT_READS_MPI_HOME = 1 << 5,
} Habit;

/* Each depth includes those before it. */
typedef enum {
    DEPTH_FACTS,   /* compiles nothing */
    DEPTH_QUICK,   /* compiles no C++ */
    DEPTH_COMPILE, /* starts no MPI rank and opens no GPU context */
    DEPTH_RUN,
} Depth;

typedef struct {
    const char *name;
    const char *file_name; /* its extension tells nvcc the language */
    const char *source;
    const char *folder; /* where its source was, for the headers beside it; may be NULL */
    StrList flags;
    bool run;      /* also run the program, which must exit 0 */
    bool optional; /* a failure is a warning */
} SiteCanary;
typedef VEC(SiteCanary) SiteCanaries;

typedef struct {
    Depth depth;
    unsigned required; /* Capability bits */
    unsigned habits;   /* Habit bits */
    StrList standards; /* c++17 */
    StrList libraries; /* cublas */
    ArchRequest archs;
    RunNodes against;
    const char *source;
    Project project;
    /* The required capabilities that the project alone asks for, whose programs need not run here. */
    unsigned only_built;
    SiteCanaries site_canaries;
} Workload;

/* All that --require takes. */
StrList requirement_names(Arena *arena);
/* Adds a --require list. An entry that DEPTH_QUICK would leave untried, such as mpi, raises the depth to
 * DEPTH_COMPILE. */
bool workload_require(Arena *arena, Workload *workload, const char *list, Error *error);
/* Takes a policy's canaries. A required canary raises the depth in the same way. */
void workload_take_site_canaries(Workload *workload, SiteCanaries canaries);
bool workload_requires(const Workload *workload, Capability capability);
/* The build system that the requirements imply, as BUILD_PYTHON for torch; or BUILD_NONE. */
BuildSystem workload_implied_build(const Workload *workload);
/* Whether the project uses only MPI, and nothing else that was asked for takes a toolkit. */
bool workload_needs_no_toolkit(const Workload *workload);
/* Requires what the project is certain to need, and takes its habits. */
void workload_take_project(Arena *arena, Workload *workload, const Project *project, const Stack *stack);
