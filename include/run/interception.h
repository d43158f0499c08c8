/* Lets the caller of a confined run decide, for each program that is about to start, whether it runs as it was asked
 * to, runs with other words, or is left out. All this happens in the tracer's process, while the program waits. */
#pragma once

#include "run/recording.h"

typedef struct {
    Arena *arena;       /* lasts for this decision */
    Program program;    /* its parent, path, folder and words, as they are recorded */
    const char *errors; /* what its standard error is, as /dev/null or pipe:[123] */
    struct WriteLayer *layer;

    /* The decision. A program that is left out ends at once, with status 0. The recording keeps the original argv. */
    Handling handling;
    StrList altered_argv; /* the words to run it with instead; may be empty */
    StrList stands_for;   /* the sources that a program which is left out lacks; recorded as FILE_SEEN */
    bool is_not_recorded;
    StrList written; /* by interception_write */
} Interception;

typedef struct {
    void (*decide)(void *context, Interception *interception);
    void *context;
} Interceptor;

typedef struct {
    const char *path;   /* absolute, as the run sees it, with links resolved */
    const char *stored; /* where it really is; NULL if there is no such regular file */
    bool is_own;        /* the run has written it */
} LayerFile;

/* `path` is as it reads from the program's folder. */
LayerFile interception_find(const Interception *interception, const char *path);
/* Writes a file for the run. Fails where the program itself could not. */
bool interception_write(Interception *interception, const char *path, const Buf *bytes, bool is_program);
