/* One of a command's output streams, on its way to ours: a pseudo-terminal where ours is a terminal, else a pipe. */
#pragma once

#include "run/capture.h"

/* Start with `Stream stream = {ours, -1, -1}`. */
typedef struct {
    int ours;          /* standard output or error */
    int reads, writes; /* -1 when closed */
} Stream;

/* On failure errno is the cause. */
bool stream_open(Stream *stream);
void stream_copy_window_size(const Stream *stream);
/* Call this after the fork, when the command holds its own copy of the writing end. */
void stream_close_writing_end(Stream *stream);
/* Reads once, and closes the stream at its end. `kept` may be NULL. False when nobody reads ours any more. */
bool stream_pass_on(Stream *stream, Capture *kept);
/* If a job that the command left behind can still write, a process that outlives us passes that on until the job ends.
 * The caller must not be a subreaper. */
void stream_close(Arena *arena, Stream *stream);
