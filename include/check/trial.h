/* A workload on one stack, and the one rule by which two such runs are compared.
 *
 * The rule is "no worse": every canary that passed still passes (a skip is not a pass), and no new error appears. An
 * error that another had only hidden is not new. For example, with no host compiler nothing is compiled, so a missing
 * header shows only once a fix has supplied a compiler. A run that timed out or could not start proves nothing. */
#pragma once

#include "check/examine.h"

typedef struct {
    const Examiner *examiner;
    Stack stack;
    Workload workload;
    const Examination *at_depth[DEPTH_RUN + 1]; /* each is made when first asked for */
} Trial;
typedef VEC(Trial *) Trials;

Trial *trial_new(const Examiner *examiner, Stack stack, const Workload *workload);
/* The same workload on another stack. */
Trial *trial_on(const Trial *trial, Stack stack);
/* Examines the stack at this depth, once. The source tree is read only at the workload's own depth or a greater one. */
const Examination *trial_run(Trial *trial, Depth depth);
const Facts *trial_facts(Trial *trial, Depth depth);

typedef enum { TRIAL_NO_WORSE, TRIAL_NEW_ERROR, TRIAL_LOST_CANARY, TRIAL_PROVES_NOTHING } TrialOutcome;

typedef struct {
    TrialOutcome outcome;
    const Examination *after;
    const Canary *canary; /* that was lost, or did not finish; NULL when the run itself was cut short */
    const Finding *error; /* that is new */
} Judgement;

/* Runs `after` at this depth. `before` is run that deep only if its quick canaries leave the answer open. */
Judgement trial_compare(Trial *before, Trial *after, Depth depth);
/* A required canary that timed out or could not start, or NULL. */
const Canary *trial_unfinished_canary(const Examination *examination);
