/* Turns a Command into a process in a session of its own. To watch it, see run/child.h. */
#pragma once

#include "run/process.h"

#include <sys/types.h>

typedef struct {
    pid_t id;
    int output, errors; /* pipes to read; `errors` is -1 unless the streams are split */
    int failure;        /* a pipe that yields the errno of a failed exec */
} Spawned;

/* On failure errno is the cause, and nothing is left open. */
bool spawn(Arena *arena, const Command *command, Spawned *spawned);
