/* Finds by experiment the settings that a failed MPI launch needs, or must do without. */
#pragma once

#include "probe/mpi_vendor.h"

typedef VEC(const MpiAid *) MpiAids;

typedef struct {
    Arena *arena;
    /* Launches two ranks with these changes to the user's environment, for at most this long. */
    const Run *(*launch)(void *context, MpiChanges changes, double seconds);
    void *context;
    double timeout;
    MpiAids aids;        /* cucanary's own settings, the least drastic first */
    MpiChanges suspects; /* each unsets one variable of the user's */
} MpiExperiment;

/* Whether the launcher succeeded, and both ranks gave the right sum. */
bool mpi_launch_passed(Arena *arena, const Run *run);
/* Launches with nothing changed, and again with each permission that the launcher then asks for. */
const Run *mpi_launch_as_user(const MpiExperiment *experiment, MpiChanges *permissions);

typedef struct {
    MpiChanges needed;    /* with these the launch passes; none: nothing helped */
    const Run *unchanged; /* a launch that passed with no change after all, or NULL */
} MpiCulprits;

/* For a launch that failed with these permissions. Launches that hang cost one more timeout in all; when that is
 * spent, `needed` may hold more changes than matter. */
MpiCulprits mpi_find_culprits(const MpiExperiment *experiment, MpiChanges permissions, const Run *failed);
