/* What lasts from one run of the command to the next. */
#pragma once

#include "repair/build.h"
#include "search/confined_trial.h"

#include <time.h>

enum { MOST_REPAIRS = 6 };

typedef struct {
    const BuildJob *job;
    BuildResult *result;
    Arena *arena;
    Workspace *workspace;
    Trial *shell;               /* the user's stack, with no fix folder in effect */
    struct timespec started;    /* of the first run, by the clock that files get their times from */
    Fixes repairs;              /* made so far */
    Env env;                    /* with `repairs` in effect */
    const Examination *machine; /* the deepest examination so far */
    Budget budget;
    Rehearsal *rehearsal;  /* in a dry run, where every run and trial is a rehearsal; else NULL */
    bool has_chosen_fixes; /* some of `repairs` belong to a choice, and so only to the proposed line */
    double last_said;
} Build;

/* Adds a line to the story. */
void build_say(Build *build, const char *format, ...) PRINTF_LIKE(2);
/* For a run that ended with RUN_NOT_STARTED. */
void build_say_not_started(Build *build, const Run *run);
/* Says that the search goes on, if nothing was said for a while. That is no part of the story. */
void build_show_progress(Build *build);
/* The environment of the user's shell, without what `build` adds. */
Env build_user_env(const Build *build);
/* What the fix folder holds now, or would hold. It has no toolkit if the run was cut short. */
FixSet build_fix_set(const Build *build);
/* The environment of a trial. New fixes are put in a folder in scratch. */
Env build_environment_with(const Build *build, Arena *arena, Changes changes);
