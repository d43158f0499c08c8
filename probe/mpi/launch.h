/* Starting two ranks with the user's and the site's settings, on this machine and nowhere else. */
#pragma once

#include "probe/mpi/culprit.h"
#include "probe/probe.h"

/* Two ranks of a program on this machine alone, whatever batch job surrounds us. The launcher's family is known. */
Command mpi_launch_command(const Probe *probe, const char *program, MpiChanges changes);
/* Launches of that program, with all that may be changed about them. */
MpiExperiment mpi_launch_experiment(Probe *probe, const char *program);
/* Why no ranks can be started here, or NULL. */
const char *mpi_launch_obstacle(const Probe *probe);
/* Whether jobs can be submitted here, and this is none. */
bool mpi_is_on_login_node(Arena *arena, Env env);
