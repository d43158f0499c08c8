/* The installed PyTorch and what its extension builder would use, read from its files without importing it. */
#pragma once

#include "base/version.h"
#include "formats/arch_variables.h"

/* The builder's own bounds on $CXX for nvcc's release, when that compiler is outside them. */
typedef struct {
    Version lowest, too_new;
    const char *fitting; /* the newest installed compiler within them, or NULL */
} TorchRefusal;

/* A pip of another Python, which does not see this torch. */
typedef struct {
    const char *path, *python;
    bool has_torch; /* that Python has a torch of its own */
} ForeignPip;

typedef struct {
    const char *python;       /* NULL: none was found */
    const char *version_file; /* NULL: that Python has no torch */
    const char *version;
    Version cuda;        /* unknown for a build without CUDA */
    bool chose_compiler; /* its extension builder passes $CC to nvcc */
    TorchDialect dialect;
    const char *standard; /* the builder's flag, such as -std=c++17 */
    StrList cxx;          /* the words of $CXX, or c++ */
    bool lacks_cxx, lacks_ninja;
    const char *missing_python_header; /* where Python.h should be; NULL when it is there */
    const char *package, *python_headers;
    const char *ninja_folder;  /* beside that Python, when PATH has no ninja */
    const char *empty_home;    /* CUDA_HOME or CUDA_PATH, if the builder would find no nvcc there */
    const char *matching_home; /* an installed toolkit that the builder accepts; sought only if it refuses nvcc's */
    Version matching_version;
    TorchRefusal refusal;
    ForeignPip pip;
    StrList missing_headers; /* of CUDA's libraries, which PyTorch's headers include */
    StrList wheel_folders;   /* the NVIDIA wheels' include folders, if they have every missing header */
    StrList stale_locks;     /* in the cache of load(); no process here has them open */
} TorchFacts;
