/* The parts of a toolkit that are installed one by one, and the libraries that ship separately, as NCCL does. */
#pragma once

#include "base/str.h"

typedef struct {
    const char *name; /* for --require */
    const char *header;
    const char *function; /* that a program can take the address of; NULL when the headers are all there is */
    const char *link;     /* its -l name, or NULL */
    const char *headers;  /* patterns for all of its headers, between spaces */
    const char *links;    /* and for all of its -l names, without _static */
    bool comes_apart;     /* it is no part of the toolkit, and may be installed anywhere */
    const char *variable; /* for those: the prefix of variables that name its folder, as NCCL in NCCL_HOME */
    int since;            /* the first release to have it, as 1204 for 12.4; 0 when all have */
} CudaLibrary;

StrList cuda_library_names(Arena *arena);
/* These give NULL for any other name. */
const CudaLibrary *cuda_library_named(const char *name);
const CudaLibrary *cuda_library_of_header(const char *header);
const CudaLibrary *cuda_library_of_link(const char *link);
/* The -l name of a target such as CUDA::nvml, given without its prefix. */
const char *cuda_link_of_cmake_target(const char *target);
