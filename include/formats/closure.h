/* Every library that the dynamic loader would map for a linked file, in the loader's order. Nothing is run. */
#pragma once

#include "base/env.h"
#include "formats/binary.h"

enum { CLOSURE_LIMIT = 2048 };

typedef struct {
    const char *name;      /* as it is asked for */
    const char *wanted_by; /* the path of the first file that asks */
    const char *path;      /* NULL: not found here */
    const Binary *binary;  /* read to READ_LINKAGE; NULL when not found */
} LoadedLibrary;
typedef VEC(LoadedLibrary) LoadedLibraries;

/* Remembers searches and libraries, which the files of one folder mostly share. */
typedef struct Closures Closures;

Closures *closures_new(Arena *arena, Env env);
void closures_close(Closures *closures);
/* At most CLOSURE_LIMIT libraries. */
LoadedLibraries closure_of(Closures *closures, const char *path, const Binary *binary);

/* For a library that is loaded with dlopen, as a Python extension is: what the program around it provides. */
typedef struct {
    LoadedLibraries loaded; /* already in the process, so the loader searches for none of these names */
    StrList last_folders;   /* searched when the loader would find nothing */
} ClosureHelp;

LoadedLibraries closure_with(Closures *closures, const char *path, const Binary *binary, const ClosureHelp *help);
/* Such as libcuda.so, which a machine that only builds need not have. */
bool library_is_the_drivers(const LoadedLibrary *library);

/* The RUNPATH of the file at `path`, or else its RPATH, with $ORIGIN filled in. */
StrList closure_search_folders(Arena *arena, const char *path, const Binary *binary);
