/* The fix folder on disk: what it holds now, and writing it. */
#pragma once

#include "fixups/outputs/plan.h"

/* What a write did, or in a dry run would do. */
typedef struct {
    bool changed;
    const char *diff;
    StrList saved; /* copies of files that someone had edited, and that the write replaced or removed */
} Outcome;

/* What a fix folder holds. All is empty for a folder that is absent or empty. */
typedef struct {
    const char *path;
    const json_t *manifest;
    Fragments site_fragments;
    Fixes fixes;
    Error distrust; /* set when root must not use its fixes or run its nvcc */
} FixFolder;

/* Refuses a folder that holds files and is not a fix folder. */
bool fix_folder_read(Arena *arena, const char *path, FixFolder *folder, Error *error);
/* The stack as it is for someone who has sourced the folder's env.sh. */
Stack fix_folder_in_effect(Arena *arena, const FixFolder *folder, Stack stack);
/* The stack as it was before any fix folder was put in effect, so that its faults show again. */
Stack fix_folder_unwrap(Arena *arena, Stack stack);
/* The options that a fix folder recorded. */
bool fix_folder_options(Arena *arena, const char *path, StrList *options, Error *error);

typedef struct {
    const FixSet *set;
    Fixes dropped;   /* the only fixes that may leave the folder */
    StrList options; /* to record for --refresh */
    bool dry_run;
    bool overtaken;    /* set when the write fails because another run has added a fix since the folder was read */
    bool is_throwaway; /* so the store is not told of it */
} FolderWrite;

bool fix_folder_write(FolderWrite *write, const char *path, Outcome *outcome, Error *error);
/* Writes what cucanary put in one fix folder to another, as safely. The files go on naming the first one's path. */
bool fix_folder_copy(Arena *arena, const char *from, const char *to, Error *error);
/* Refuses, with ERROR_INPUT, a folder that holds a file which cucanary did not write, or which was edited since. */
bool fix_folder_remove(Arena *arena, const char *path, Error *error);
