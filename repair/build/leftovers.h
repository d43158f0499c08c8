/* What earlier runs have left that stands in the way of the next. Nothing is deleted: a trial does not see these, and
 * before a real run they are renamed. */
#pragma once

#include "repair/build/state.h"

typedef struct {
    Changes failed_targets;   /* that make began, and now takes for finished */
    Changes in_the_way;       /* made by the failed run, as a folder on which its own mkdir now fails */
    Changes caches;           /* in which the failed run's configuration wrote down compilers and flags */
    const char *older_folder; /* a build folder that was configured before, and so holds the user's options; or NULL */
    const char *cmake_folder; /* that the run used, which after a rehearsal is not on the disk; or NULL */
    StrList objects;          /* that the build tool takes for up to date */
    StrList products;         /* its other targets, such as a library or a config.h, if the failed run made them */
} Leftovers;

/* `recording` is of a trial, and may be empty. `step` may be NULL. */
Leftovers leftovers_find(const Build *build, const Recording *recording, const Program *step, const char *log);
/* A free name beside the file, such as a.o.cucanary-old. */
const char *leftover_new_name(Arena *arena, const char *path);
/* Renames those of the changes that are CHANGE_SET_ASIDE, and says so. */
bool leftovers_set_aside(Build *build, Changes changes);
/* Undoes the renaming of each file that the run has not made again. */
void leftovers_put_back(Build *build);
