/* What the toolkit's files say of a project's needs. */
#pragma once

#include "base/version.h"
#include "probe/compiler.h"
#include "project/needs.h"

typedef struct {
    Answer found;         /* unknown for a kind of need that no file settles */
    bool other_arguments; /* the function is there, but takes another number of arguments */
    bool in_other_toolkit;
    const char *versioned; /* a libcublas.so.13 with no libcublas.so, as the wheels have */
} NeedState;

/* A file of the toolkit that nvcc finds, and the build's C or C++ compiler would not. */
typedef struct {
    Need need;
    const char *folder;
    const char *in_home; /* the same folder in a toolkit of the usual layout, as "lib64/stubs" */
} HiddenFile;

/* The folder that the project takes for the toolkit's. */
typedef struct {
    const char *folder;
    bool is_set; /* by the project's variable */
    bool has_nvcc, is_complete;
    Version version; /* of its headers */
} HomeState;

typedef struct {
    HomeState home;
    bool lacks_fixed_nvcc;
    StrList empty_submodules; /* relative to the tree */
    bool is_git_checkout;
    Answer reaches_mpi_error; /* the #error behind the source's question about a CUDA-aware MPI */
    VEC(HiddenFile) hidden;
    VEC(NeedState) states; /* one for each of the project's needs; none when the toolkit is unknown */
    /* Another installed toolkit with the release and the CUDA names that the project needs. Looked for only when the
     * toolkit in use lacks them. */
    const char *fitting_nvcc;
    Version fitting_version;
} NeedFacts;
