/* The header, library or package that a failure lacks, and the places on this machine that have it. */
#pragma once

#include "repair/build/failure.h"

typedef enum {
    MISSING_NOTHING,
    MISSING_HEADER,
    MISSING_LIBRARY,
    MISSING_AT_RUN,
    MISSING_MODULE,
    MISSING_PACKAGE
} MissingKind;

typedef struct {
    MissingKind kind;
    const char *name;     /* fftw3.h, fftw3, libfftw3.so.3 or FFTW3 */
    const char *stem;     /* fftw: what its package is likely to be called, in lower case */
    const char *variable; /* that makes the tool look in a folder; NULL if it reads none */
} MissingFile;

typedef struct {
    const char *folder; /* to put in that variable */
    const char *file;
    /* The environment or the toolkit names this package, as FFTW_ROOT does. Any other copy may be a stray one. */
    bool is_meant;
} FilePlace;
typedef VEC(FilePlace) FilePlaces;

MissingFile missing_file_of(const Failure *failure);
/* The library that a failed link did not find for another library, as "libcudart.so.13"; or NULL. */
const char *missing_dependency(const Failure *failure);
/* The absolute path of a program that make, a shell or nvcc could not find; or NULL. */
const char *missing_program(Arena *arena, const char *output);
/* The folder that a step failed to write into because it is absent, as for `cp app /opt/new/bin/`; or NULL. */
const char *missing_destination(Arena *arena, const Program *step, const char *output);
/* The header that the failure lacks, if it is a dependency's and no place here has it; or NULL. */
const char *missing_dependency_header(const Failure *failure);
/* The places with `is_meant` come first, and then the project's own. None for a file that the build is to make. */
FilePlaces missing_file_places(const Failure *failure);
