/* Which releases of CUDA will do, and which of them is best. */
#pragma once

#include "probe/observation.h"
#include "store/fetch.h"

/* An unknown bound is none. A bound of 12 alone stands for every 12.x. */
typedef struct {
    Version lowest, highest;
    StrList reasons; /* for the bounds that rule the toolkit in use out, as in "sm_70 needs CUDA 12.9 or earlier" */
    Version in_use;
    Version preferred; /* PyTorch's own, or that of a toolkit with parts missing */
    Version driver;    /* the newest release whose PTX every driver compiles */
} ReleaseWindow;

/* For the GPUs, the drivers and PyTorch. */
ReleaseWindow window_of_machines(Arena *arena, const Observation *observation);
/* For the releases, names and architectures that the project is sure to need. */
void window_fit_project(Arena *arena, ReleaseWindow *window, const Project *project);
/* `who` needs a release within these bounds. */
void window_narrow(Arena *arena, ReleaseWindow *window, const char *who, Version lowest, Version highest);
void window_fit_arch(Arena *arena, ReleaseWindow *window, Arch arch);
/* For a function, member or constant that some releases lack. A name that is not known changes nothing. */
void window_fit_name(Arena *arena, ReleaseWindow *window, const char *name);

/* Those of `releases` that are within it, best first. */
Releases window_rank(Arena *arena, const ReleaseWindow *window, Releases releases);
