/* Runs a part of the user's build, or all of it, unseen and confined, against a budget of time. */
#pragma once

#include "run/workspace.h"
#include "search/rehearsal.h"
#include "search/rule.h"

typedef struct {
    Workspace *workspace;
    double seconds_left; /* each trial takes its time from this */
} Budget;

typedef struct {
    Program program;   /* its words, folder and environment */
    const char *label; /* for the progress line */
    double patience;   /* seconds, after which it counts as a failure */
    const char *input; /* a file for standard input, read from `input_offset`; may be NULL */
    long input_offset;
    StrList hidden; /* files and folders that the run does not see */
    StrList remade; /* hidden too, and expected to be made again */
    /* May be NULL. Otherwise the run is ended once these steps have passed, `remade` is there, and `least_seconds` are
     * over. */
    const StepTally *tally;
    double least_seconds;
    const char *wanted;         /* a file that the run writes, and whose text is to be kept; may be NULL */
    const Rehearsal *rehearsal; /* may be NULL; otherwise most steps are left out */
    const char *earlier;        /* the `files` of an earlier trial, to start with; may be NULL */
    bool keeps_files;           /* what the run wrote, if it fails: see ConfinedTrial.files */
} TrialPlan;

typedef struct {
    const Run *run; /* NULL if it could not be run harmlessly */
    Recording recording;
    Coverage coverage;                    /* if the plan has a rehearsal */
    bool is_unfinished;                   /* for lack of time or room */
    StrList not_remade, remade_otherwise; /* of the plan's `remade`: not made, and made with other bytes */
    const char *wanted_text;
    const char *files; /* for confinement_file_left; NULL unless they were kept */
} ConfinedTrial;

/* Asks the kernel at the first call. */
Guards budget_guards(Budget *budget);
/* The recording lives in `arena`. Without a tracer, only a compiler's step is run, with its outputs in scratch. */
ConfinedTrial trial_confined(Arena *arena, Budget *budget, const TrialPlan *plan);
