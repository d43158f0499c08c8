/* Runs the user's own command. If it fails, finds the cause by confined trials. A repair is then made and the command
 * run again; a choice is only proposed. docs/build.md describes the search. */
#pragma once

#include "diagnose/inspection.h"
#include "repair/deliver.h"
#include "search/rehearsal.h"

/* `proven_by` lists the canaries that proved a fix. These stand for the failed step and for the whole command. */
#define PROOF_BY_STEP "failing-step"
#define PROOF_BY_COMMAND "command"

typedef struct {
    DeliveryJob delivery;
    StrList command;
    const char *folder; /* NULL: one that is named for its content */
    double budget;      /* seconds, for all searches together */
    Depth deepest;      /* of the checks that a search may run */
    bool may_retry;
    bool only_rehearses; /* --dry-run */
    StrList real_run;    /* cucanary's words for the same job without --dry-run, up to the command */
    /* Tells a person what is going on. It is called with NULL before each run of the command. May be NULL. */
    void (*say)(const char *line);
} BuildJob;

/* A choice, as one line for a shell. */
typedef struct {
    const char *command; /* NULL: there is none */
    const char *summary;
    bool tried; /* a trial ran it to its end, and it passed */
} ProposedLine;

typedef struct {
    const char *from, *to;
} Renaming;

/* What a run that passed has made. */
typedef struct {
    bool was_checked;
    Inspection inspection;
    GpuTargets gpus;
    bool cannot_run; /* on a GPU or machine that the user asked for */
} MadeReport;

/* What the last rehearsal of a dry run covered. */
typedef struct {
    Coverage coverage;
    StrList not_reached;
    const char *obstacle; /* why there is no verdict; or NULL */
} Rehearsed;

typedef struct {
    Delivery delivery; /* of the last run's environment. Its findings are the causes that remain */
    int status;        /* of the last run, as a shell gives it */
    int runs;
    ProposedLine proposal;
    MadeReport made;
    VEC(Renaming) set_aside;
    Rehearsed rehearsed;
    StrList story; /* the lines that were told to the user */
} BuildResult;

/* Fails only before the command has run. */
bool build_command(const BuildJob *job, BuildResult *result, Error *error);
