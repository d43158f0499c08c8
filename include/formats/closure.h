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

/* What a program that loads a library at run time may give it. */
typedef struct {
    LoadedLibraries loaded; /* are there already, so the loader searches for none of their names */
    StrList last_folders;   /* for what it would not find */
} ClosureHelp;

LoadedLibraries closure_with(Closures *closures, const char *path, const Binary *binary, const ClosureHelp *help);
/* A machine that only builds need not have it. */
bool library_is_the_drivers(const LoadedLibrary *library);

/* The RUNPATH of the file at `path`, or else its RPATH, with $ORIGIN filled in. */
StrList closure_search_folders(Arena *arena, const char *path, const Binary *binary);
