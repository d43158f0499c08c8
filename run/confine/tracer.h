/* The process that stands between a confined command and the kernel. */
#pragma once

#include "run/confinement.h"

/* In Confinement.folder. */
#define LAYER_FOLDER "layer"
#define RECORDING_FILE "recording"

/* For a child that is about to exec. With a tracer it forks once more: the new process returns, and the old one follows
 * it and all that it starts, saves the recording, and ends as it did. `unwanted` is a descriptor for the tracer to
 * close. On failure errno is the cause, and the command must not be run. */
bool confinement_enter(const Confinement *confinement, int unwanted);
