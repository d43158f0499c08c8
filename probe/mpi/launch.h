/* Starting two ranks with the user's and the site's settings, on this machine and nowhere else. */
#pragma once

#include "probe/mpi/culprit.h"
#include "probe/probe.h"

/* Two ranks of a program on this machine alone, even inside a batch job. Call it only when mpi_launch_obstacle gives
 * NULL. */
Command mpi_launch_command(const Probe *probe, const char *program, MpiChanges changes);
/* The experiment that launches this program, with the settings that it may try. */
MpiExperiment mpi_launch_experiment(Probe *probe, const char *program);
/* Why no ranks can be started here, or NULL. */
const char *mpi_launch_obstacle(const Probe *probe);
/* Whether jobs can be submitted here, and we are not inside a job. */
bool mpi_is_on_login_node(Arena *arena, Env env);
