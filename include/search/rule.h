/* The one rule by which a trial of a build is judged, and what tells a repair from a choice.
 *
 * Changes work if the step that failed runs and passes, and so does every step that passed before. With USE_CUDA unset,
 * make may exit 0, but kernel.cu is not compiled, and so nothing has been cured.
 *
 * Changes that work are a repair if they build the same thing: they only mend where tools look, or drop a word that the
 * tool itself refuses. All else is a choice, and is the user's to make. */
#pragma once

#include "run/recording.h"
#include "search/change.h"

#include <jansson.h>

/* The steps that a trial has yet to pass. */
typedef struct {
    json_t *counts; /* by step_key, since one source may be compiled twice */
} StepTally;

/* `failed` is the step that failed in that run. */
StepTally tally_of_run(Arena *arena, const Recording *run, const Program *failed);
StepTally tally_copy(Arena *arena, StepTally tally);
/* Takes note of a program that has ended. Returns whether none is left to pass. */
bool tally_note(StepTally tally, const Program *ended);
/* The same for all programs of a trial. */
bool tally_is_met_by(Arena *arena, StepTally tally, const Recording *trial);

typedef struct {
    Env env;            /* before the changes */
    const char *output; /* of the failure */
    /* The run that failed, and the trial that passed. Both are NULL where only one step could be tried. */
    const Recording *before, *after;
    const Program *failed; /* the step */
    StrList project;       /* the folders of the user's own sources and build */
} Comparison;

/* By the tables alone: whether this change could be part of a repair. */
bool change_may_repair(Arena *arena, const Change *change, const char *output);
/* Whether objects that were compiled without this change are sure to be the same with it. */
bool change_spares_objects(Arena *arena, const Change *change, const char *output);
/* Whether a step that failed has lost a word such as -DUSE_MPI. */
bool failed_step_lost_a_switch(Arena *arena, const Comparison *comparison);
/* A word that a step had before, and lacks with the changes although they do not drop it; or NULL. */
const char *steps_lose(Arena *arena, Changes changes, const Comparison *comparison);
/* What a change does, to complete "it ...". For a fix that is only "uses a fix folder": search/ cannot look into one.
 */
const char *change_effect(Arena *arena, const Change *change, Env env);
/* For changes that work: what makes them a choice, to complete "it ...". NULL for a repair. */
const char *changes_give_up(Arena *arena, Changes changes, const Comparison *comparison);
