/* What every observation of one run shares: a scheduler, and a scratch folder outside which nothing is written. */
#pragma once

#include "base/error.h"
#include "run/confinement.h"
#include "run/scheduler.h"

typedef struct {
    size_t done, total; /* the total is 0 for trials, whose number is not known */
    const char *activity;
} Progress;

typedef struct {
    Arena *arena;
    Scheduler *scheduler;
    const char *scratch;
    int jobs;
    double timeout;
    void (*on_progress)(const Progress *progress); /* may be NULL */
    Progress progress;
    int folders_made;
    bool knows_guards;
    Guards guards;    /* of the trials of a build */
    int trials;       /* runs of a failed step, in search of its cause */
    StrList culprits; /* what trials have found, such as CPATH=/opt/old; the next search tries these first */
    StrList sources_written;
    Env scanned_versions; /* PATH=VERSION, for programs that are read rather than run */
    Error error;          /* a write to the scratch folder failed, so no result can be trusted */
} Workspace;

bool workspace_open(Workspace *workspace, Arena *arena, Env env, int jobs, double timeout, Error *error);
/* Does nothing to a workspace that is zeroed or closed. */
void workspace_close(Workspace *workspace);
/* A path in the scratch folder that has not been used yet. */
const char *workspace_new_path(Workspace *workspace, const char *label);
/* Calls `work` for each index, a few at once: enough to keep every job busy. Stops early once the run is cut short. */
void workspace_each(Workspace *workspace, size_t count, void (*work)(void *context, size_t index), void *context);
/* Fails once a signal or a failure of our own has cut the run short. Every canary fails after that, so nothing that
 * follows from them may be reported or written. */
bool workspace_is_sound(const Workspace *workspace, Error *error);
