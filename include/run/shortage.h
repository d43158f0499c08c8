/* Tells a command that ran out of processes, open files or memory from one that is broken.
 *
 * A limit gets the blame when the system refused to start the command, when the command says that it ran out and that
 * limit is near, or when it fails vaguely and the limit is tight. The last is needed because many tools do not say:
 * out of processes, nvcc prints nothing, or only "Failed to preprocess host compiler properties". */
#pragma once

#include "base/error.h"
#include "run/process.h"

#include <stdint.h>

/* Whether the system refused to start the command, as with EAGAIN from fork or EMFILE from pipe. */
bool shortage_kept_from_starting(const Run *run);
/* Whether a command that was one of `jobs` deserves another try alone. */
bool shortage_suspected(Arena *arena, const Run *run, size_t jobs);

/* These fail with ERROR_SYSTEM, naming the limit, when it is to blame for a command that ran alone. */
bool shortage_ruled_out(Arena *arena, const Run *run, Error *error);
/* `kills_before` is what machine_memory_kills gave before the command. */
bool shortage_kill_ruled_out(Arena *arena, const Run *run, uint64_t kills_before, Error *error);

/* Fails with ERROR_SYSTEM if starting a command would leave this program no descriptor to read a file with. */
bool shortage_leaves_descriptors(Arena *arena, Error *error);
/* How many jobs the limit on processes has room for: at most `jobs`, and at least 1. */
size_t shortage_jobs_that_fit(Arena *arena, size_t jobs);
