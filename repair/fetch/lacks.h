/* What a stack lacks that packages can give. Never a driver, an MPI or the project's other dependencies. */
#pragma once

#include "check/examine.h"
#include "repair/fetch/window.h"

typedef struct {
    Arena *arena;
    const Finding *because[WANT_TOOL + 1]; /* for each kind that is lacking; NULL for the others */
    ReleaseWindow window;                  /* for a toolkit */
    StrList libraries;                     /* that the toolkit in use lacks */
    StrList used;                          /* all that another toolkit must bring */
    VEC(Want) tools;
} Lacks;

/* Nothing is lacking yet, but the window and `used` are filled in. */
Lacks lacks_none(Arena *arena, const Observation *observation);
bool lacks_any(const Lacks *lacks);
/* Adds what would cure this error of the observation, if anything. */
void lacks_add_for(Lacks *lacks, const Observation *observation, const Finding *finding);
/* For all of its errors, and for GPUs, drivers or a PyTorch that its toolkit cannot serve. */
Lacks lacks_of(const Examination *examination);
/* What no build of this project can do without: its own program, and a toolkit that serves the GPUs. Each of these may
 * go unnoticed in the command's exit status, or leave no step to try. */
Lacks lacks_before_build(const Examination *quick, const char *program);

/* `library` may be NULL. `link` is the -l name, or NULL for a header. */
void lacks_add_library(Lacks *lacks, const CudaLibrary *library, const char *link, const Finding *because);
/* Adds nothing if the toolkit has a stub, which then needs only to be found. */
void lacks_add_driver_stub(Lacks *lacks, const Facts *facts, const Finding *because);
void lacks_add_tool(Lacks *lacks, const char *name, Version lowest, const Finding *because);
/* A compiler, if the output shows that NCCL or cuDNN needs a newer C++ library than that of the one in use. */
bool lacks_add_cxx_library(Lacks *lacks, const char *output, const Finding *because);
/* The next minor release: 3.19 for 3.18.4. An unknown version stays unknown. */
Version version_after(Version version);
