/* What one confined run did: its programs, and the files that each sought, read and wrote. See run/confinement.h. */
#pragma once

#include "base/env.h"

typedef enum {
    FILE_MISSED = 1 << 0,
    FILE_SEEN = 1 << 1, /* it was there when the program asked, as make does for each target */
    FILE_READ = 1 << 2, /* or run */
    FILE_WRITTEN = 1 << 3,
    FILE_IN_THE_WAY = 1 << 4, /* it was there when the program tried to create it */
    FILE_IS_FOLDER = 1 << 5,
    FILE_DENIED = 1 << 6, /* the user may not write it */
} FileUse;

typedef struct {
    const char *path; /* absolute, with links resolved in all but its last name */
    unsigned uses;    /* FileUse bits */
} UsedFile;

enum { PROGRAM_UNFINISHED = -1 };

/* See run/interception.h. */
typedef enum { PROGRAM_AS_ASKED, PROGRAM_ALTERED, PROGRAM_LEFT_OUT } Handling;

/* When a wrapper script ends with `exec gcc`, the wrapper is the parent of gcc, and gets its status. */
typedef struct Program Program;
struct Program {
    const Program *parent; /* NULL for the command itself */
    const char *path;      /* of a script, the script's */
    const char *folder;
    StrList argv;
    Env env;    /* kept only if the program failed */
    int status; /* as a shell's $? */
    double started, ended;
    Handling handling;
    bool was_cut_off;    /* it was refused the network, or a server's socket */
    VEC(UsedFile) files; /* in the order of their first use */
};

/* Past this many uses of files and variables, no more are noted. */
enum { RECORDING_LIMIT = 1000 * 1000 };

typedef struct {
    VEC(Program *) programs; /* in the order in which they started */
    bool saw_enough;         /* the run was stopped by Confinement.has_seen_enough */
    bool filled_the_disk;    /* the run was stopped because the temporary folder was nearly full */
} Recording;

/* Whether `program` is `ancestor`, or was started by it, however indirectly. */
bool program_is_within(const Program *program, const Program *ancestor);
bool recording_save(const Recording *recording, const char *path);
/* An empty one if the file is absent. */
Recording recording_load(Arena *arena, const char *path);
