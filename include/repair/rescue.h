/* Runs the user's own command. If it fails, finds the cause by experiment, proves a cure, and runs it again.
 * docs/build.md describes the search. */
#pragma once

#include "check/experiment/step.h"
#include "repair/deliver.h"

/* What `proven_by` calls the two proofs that are no canaries. */
#define PROOF_BY_STEP "failing-step"
#define PROOF_BY_COMMAND "command"

typedef struct {
    DeliveryJob delivery;
    StrList command;
    const char *folder; /* NULL: one that is named for its content */
    double budget;      /* seconds, for all searches together */
    Depth deepest;      /* of the checks that a search may run */
    bool may_retry;
    /* Tells a person what is going on. It is called with NULL before each run of the command. May be NULL. */
    void (*say)(const char *line);
} RescueJob;

typedef struct {
    Delivery delivery; /* of the last run's environment. Its findings are the causes that remain */
    int status;        /* of the last run, as a shell gives it */
    int runs;
    StrList story; /* all that was said */
} Rescue;

/* Fails only before the command has run. */
bool rescue_command(const RescueJob *job, Rescue *rescue, Error *error);
