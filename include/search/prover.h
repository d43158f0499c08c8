/* The one search. A proposer offers changes; the prover tries them and cuts a passing set down, as git bisect finds a
 * commit. Canaries, MPI launches, offload flags, fixes and the user's build differ only in how a trial is run.
 *
 *     Prover prover = {arena, run_trial, &my_state};
 *     VEC_EACH (proposal, proposals) {
 *         const Proof proof = prover_prove(&prover, *proposal);
 *         if (proof.end != PROOF_NONE)
 *             return proof;
 *     }
 *
 * Changes are proven when the trial passes with them, fails as before without them, and does so again when repeated.
 * Results are remembered, so asking twice for the same changes runs one trial. */
#pragma once

#include "search/change.h"

typedef enum {
    TRIAL_PASSES,      /* what failed has run and passed, and nothing that passed is lost */
    TRIAL_FAILS_ALIKE, /* as in the failure that is being looked into */
    TRIAL_FAILS_OTHERWISE,
    TRIAL_UNFINISHED, /* time ran out. That proves nothing, and no more trials are run */
} TrialResult;

typedef struct {
    Changes changes;
    TrialResult result;
} TrialMemory;

/* How often the deciding trials are run again, so that a flaky step gets nothing blamed. */
typedef enum {
    REPEAT_BY_EVIDENCE,
    REPEAT_ONCE,  /* only the trial without changes: for slow failures, such as a launch that hangs */
    REPEAT_NEVER, /* for a trial that gives the same result each time, such as compiling a canary */
} Repeats;

typedef struct {
    Arena *arena;
    TrialResult (*run_trial)(void *context, Changes changes);
    void *context;
    Repeats repeats;
    /* The prover's own. */
    VEC(TrialMemory) memory;
    bool is_out_of_time;
} Prover;

typedef enum {
    PROOF_NONE, /* these changes do not help */
    PROOF_HOLDS,
    PROOF_NEEDLESS,     /* it passes with nothing changed */
    PROOF_CONTRADICTED, /* the same trial gave two results */
    PROOF_UNFINISHED,
} ProofEnd;

typedef struct {
    ProofEnd end;
    Changes changes; /* for PROOF_HOLDS: the changes that are needed, in the proposal's order */
} Proof;

enum { MOST_CHANGES_NEEDED = 8 };

TrialResult prover_try(Prover *prover, Changes changes);
/* For a trial that has been run already, such as the failure itself. */
void prover_remember(Prover *prover, Changes changes, TrialResult result);
/* Put the likeliest changes of a proposal first: where either of two would do, the earlier one is kept. */
Proof prover_prove(Prover *prover, Changes proposal);
/* The same, for a proposal that may go too far, such as "unset every variable". Where it makes the trial fail in a new
 * way, the changes that do that are found by halving and left out. */
Proof prover_prove_part(Prover *prover, Changes proposal);
/* The fewest of `passing` with which the trial still passes, for a trial that fails with none. All of them, if that
 * takes more than MOST_CHANGES_NEEDED. Where each has EVIDENCE_SEEN, most will be needed, so they are left out one at a
 * time from the last, with no such limit. */
Changes prover_minimise(Prover *prover, Changes passing);
