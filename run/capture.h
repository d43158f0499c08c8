/* Collects what a pipe yields, in bounded memory. Past the limit it keeps the head and the tail, since a build
 * fails at its end, with a line such as "[... 4096 bytes left out ...]" between them. */
#pragma once

#include "base/str.h"

/* Start with `Capture capture = {descriptor, limit}`. */
typedef struct {
    int descriptor; /* -1 once the pipe has ended */
    size_t limit;
    size_t seen; /* bytes read, kept or not */
    char *kept;
} Capture;

/* Reads once, so the pipe should be ready. */
void capture_read(Capture *capture);
/* Closes the pipe and moves what was kept to the arena. */
Buf capture_finish(Arena *arena, Capture *capture);
/* The same with each NUL as "?", so that a tool which prints garbage does not hide what it prints next. */
Buf capture_finish_text(Arena *arena, Capture *capture);
/* For bytes that were read elsewhere. */
void capture_add(Capture *capture, const char *bytes, size_t count);
