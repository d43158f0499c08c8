/* The CUDA runtime's headers and libraries: which ones a build would use, and which are the toolkit's own. */
#pragma once

#include "base/version.h"
#include "formats/arch.h"

typedef struct {
    const char *header;
    const char *folder; /* NULL: not found */
} FoundHeader;

typedef struct {
    StrList search;   /* the folders that the preprocessor looks in, in order */
    const char *used; /* the folder whose cuda_runtime.h wins; NULL: there is none */
    Version version;  /* of the headers in `used` */
    const char *own;  /* the toolkit's own folder; NULL: there is none */
    const char *crt;  /* the folder that holds crt/host_config.h */
    bool has_cccl;
    StrList glibc_clashes; /* functions that this glibc is known to declare noexcept, and these headers do not */
    /* The C library's folder, when the compiler searches it before `cxx_library` and not again after. */
    const char *early_libc, *cxx_library;
    VEC(FoundHeader) of_libraries; /* the headers of the libraries that the workload requires */
} HeaderFacts;

typedef struct {
    const char *path;
    Version version; /* the release; only the major number for some shared libraries */
    size_t size;
    ArchList archs;
    bool damaged;
    bool passed_over; /* empty, or for another processor: linkers skip it */
    bool own;         /* in the toolkit's folders, and of its release */
    bool used;
} RuntimeLibrary;
typedef VEC(RuntimeLibrary) RuntimeLibraries;

/* NCCL or cuDNN, installed where the user has said or in their environment, though nvcc may not look there. */
typedef struct {
    const char *name; /* for --require */
    const char *headers;
    const char *library; /* in a wheel only under a versioned name, as libnccl.so.2 */
} LibraryCopy;
typedef VEC(LibraryCopy) LibraryCopies;

typedef struct {
    StrList device_search, host_search; /* the folders that nvlink and the host linker look in, in order */
    RuntimeLibraries cudadevrt, cudart;
    const char *own;              /* the toolkit's own folder; NULL: there is none */
    const char *libdevice_folder; /* as the profile has it */
    const char *own_libdevice, *own_libnvvm;
    const char *own_stubs; /* the folder of its libcuda.so for linking */
    /* The HPC SDK keeps cuBLAS, NCCL and the like beside the toolkit. */
    StrList sdk_headers, sdk_libraries;
    StrList sdk_has; /* the libraries that are there, by their names for --require */
    LibraryCopies apart;
} LibraryFacts;

/* CUDART_VERSION of the headers in a folder. */
Version headers_version(Arena *arena, const char *folder);
/* libcudadevrt.a or any form of libcudart. `expected` settles a version that two releases share. */
RuntimeLibrary runtime_library_read(Arena *arena, const char *path, Version expected);
const RuntimeLibrary *runtime_library_used(RuntimeLibraries libraries);
/* The toolkit's own static library, preferring a copy that is not damaged. */
const RuntimeLibrary *runtime_library_own(RuntimeLibraries libraries);
