/* What a project needs of a toolchain, read from its tree and from the command that builds it. Nothing is run. */
#pragma once

#include "project/source.h"

enum {
    NEEDS_FILE_LIMIT = 5000,     /* source files and headers that are read */
    NEEDS_CODE_LIMIT = 32 << 20, /* and their bytes, in all */
};

typedef enum {
    NEED_RELEASE,  /* "12.8", or later */
    NEED_STANDARD, /* "c++17" */
    NEED_HEADER,   /* "cublas_v2.h" */
    NEED_LINK,     /* "cublas", of -lcublas */
    NEED_NAME,     /* "cudaMalloc" or "cudaDeviceProp::clockRate" */
    NEED_ARCH,     /* "sm_80" */
    NEED_GPU,      /* the build asks which GPU is here; `what` is one of the GPU_BY_ texts */
    NEED_DRIVER_API,
    NEED_MPI,
    NEED_CUDA_AWARE_MPI,
    NEED_OPENMP,
} NeedKind;

#define GPU_BY_CMAKE "CMAKE_CUDA_ARCHITECTURES=native"
#define GPU_BY_SELECT "cuda_select_nvcc_arch_flags"
#define GPU_BY_NVCC "-arch=native"
#define GPU_BY_QUERY "nvidia-smi"

typedef struct {
    NeedKind kind;
    const char *what; /* NULL where the kind says it all */
    SourcePlace place;
    Certainty certainty;
    int arguments;           /* NEED_NAME: of the call, or ARGUMENTS_UNKNOWN */
    const char *replaced_by; /* NEED_GPU: CMAKE_CUDA_ARCHITECTURES or CUDAARCHS, if setting it avoids the search */
    bool behind_switch;      /* NEED_ARCH: in setup.py or under an undecided if(), so in no GencodeList */
    bool guards_error;       /* NEED_CUDA_AWARE_MPI: an #error follows, in a source file that is sure to be built */
} Need;
typedef VEC(Need) Needs;

typedef struct {
    bool runs_nvcc, cxx_as_ccbin, mixes_cxx, reads_cuda_home, reads_mpi_home;
    bool may_use_cxx_as_ccbin, builds_torch_extension;
    bool never_links_device_code; /* it uses CUDA, and nothing that was read speaks of separate compilation */
    bool never_optimises_links;   /* nothing that was read speaks of -dlto */
    bool includes_torch_context;  /* ATen/cuda/CUDAContext.h, and with it the headers of CUDA's maths libraries */
    bool shows_no_cuda;           /* none in the build as it was read; a switch may yet turn CUDA on */
    bool needs_toolkit;           /* by its build files; a .cu file that merely lies there does not count */
    bool uses_only_mpi;           /* it shows no CUDA, and its build files do not even speak of it */
} ProjectHabits;

/* Where the build takes the toolkit from. */
typedef struct {
    const char *variable;   /* such as CUDA_HOME or CUDAPATH; NULL: it reads none */
    const char *fallback;   /* the folder that it takes when that is not set; NULL when unknown */
    bool gives_nvcc;        /* it runs bin/nvcc of that folder */
    const char *fixed_nvcc; /* or else an nvcc by a path that no such variable changes */
    SourcePlace nvcc_place;
} ProjectHome;

/* What the build's C or C++ compiler must find of CUDA without nvcc's help. */
typedef struct {
    Needs needs; /* NEED_HEADER and NEED_LINK, the runtime's and the driver's among them */
    bool is_used;
    /* It gets flags that are not known, such as -I$(shell ...), so the usual folders beside nvcc are assumed. */
    bool guesses_includes, guesses_libraries;
} HostCompilerUse;

typedef struct {
    bool was_read;
    const char *folder; /* NULL for a compiler's own command */
    BuildSystem system;
    bool has_other_system; /* the tree has two builds, and nothing says which is used */
    StrList other_builds;  /* the top files of the builds that were not chosen, as "Makefile" */
    BuildCommand command;
    Needs needs;
    ProjectHabits habits;
    StrList include_folders, library_folders; /* that the build names */
    const char *ccbin;                        /* a C++ compiler that it gives nvcc by name, or NULL */
    /* "g++" or "c++", if the build gives -ccbin only that name. nvcc looks it up on a PATH of its own. */
    const char *bare_ccbin;
    /* A C compiler that it gives to -ccbin in a link. For a plain gcc nvcc runs g++, but it takes gcc-12 as it is. */
    const char *c_linker;
    ProjectHome home;
    HostCompilerUse host;
    StrList definitions; /* the macros that it is sure to define */
    /* Every header that it includes is its own, the system's or CUDA's, so a CUDA name can come from nowhere else. */
    bool is_self_contained;
    StrList read;           /* what was read, in words */
    bool met_limit;         /* part of the tree was not read */
    SourceFacts faults;     /* take them from project_faults */
    const char *env_digest; /* of the environment in which it was read */
} Project;

/* Reads `source`, or else the command's tree. Either may be absent. */
Project project_read(Arena *arena, Env env, const char *source, const BuildCommand *command);
/* The faults of the tree. It is read again only for another environment, such as a module's or a fix's. */
SourceFacts project_faults(Arena *arena, Env env, const char *folder, const Project *project);
/* As the report spells it: "CUDA 12.8", "cublas_v2.h", "-lcublas", "MPI". */
const char *need_label(Arena *arena, const Need *need);
