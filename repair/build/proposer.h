/* A proposer offers changes that might cure a failure, best first. It proves nothing. */
#pragma once

#include "repair/build/failure.h"

typedef enum {
    TRY_ON_CHEAPEST, /* the step alone if that is much quicker, and else the command */
    TRY_ON_STEP,     /* the step alone wherever it can run alone */
    /* For changes that may act through the makefile, as in $(CUDA_HOME)/bin/nvcc, which the step has expanded already.
     * They are left out if the command is too slow for a search. */
    TRY_ON_COMMAND,
    TRY_AS_A_LINE,  /* for what the log alone settles, such as too many jobs: only the line to type is tried */
    TRY_TO_THE_END, /* for a choice that leaves the failed step out: only a whole build that passes speaks for it */
} TrialScope;

typedef struct {
    Changes changes;
    TrialScope scope;
    bool may_go_too_far;   /* see prover_prove_part */
    bool is_needed_anyway; /* it is surely needed, so if it only changes the error, the step has a second fault */
    bool stays_whole;      /* all its changes are kept, even if the prover finds that fewer would do */
} Candidate;
typedef VEC(Candidate) Candidates;

/* The cheap and the likely come first. */
typedef enum {
    TURN_AT_ONCE, /* before any trial, so the failure has no step yet */
    TURN_MENDED_VALUE,
    TURN_SEEN_SETTINGS,
    TURN_MISSING_FILE,
    TURN_RENEWAL,
    TURN_ARCHITECTURE,
    TURN_EARLIER_STEPS,
    TURN_IMPLIED_FLAGS,
    TURN_CLEAN_BUILD,
    TURN_ALL_SETTINGS,
    TURN_OWN_ENVIRONMENT,
    TURN_STACK_FOLDERS,
    TURN_RULES,
    TURN_FETCH_PARTS,
    TURN_MODULES,
    TURN_PROJECT_OPTIONS,
    TURN_OWN_FLAGS,
    TURN_COMPILERS,
    TURN_OTHER_STACK,
    TURN_FETCH_REST,
    TURN_COUNT,
} Turn;

typedef struct {
    void (*propose)(Failure *failure, Candidates *candidates);
    Turn turn;
    unsigned also_for; /* Blame bits. Every proposer is asked for BLAME_OPEN, and this one for these too */
    bool only_choices; /* so it is not asked once a choice has been found */
} Proposer;

/* The file repair/propose/NAME.c defines `const Proposer NAME_proposer`, and the build lists it. */
#define LISTED(name) extern const Proposer name##_proposer;
#include "proposer_list.h"
#undef LISTED

void candidates_add(const Failure *failure, Candidates *candidates, Changes changes, TrialScope scope);
void candidates_add_one(const Failure *failure, Candidates *candidates, Change change, TrialScope scope);
/* The first few by themselves, and then all together. */
void candidates_add_likeliest(const Failure *failure, Candidates *candidates, Changes changes, TrialScope scope);
/* Each fix as a change. */
Changes changes_of_fixes(Arena *arena, Fixes fixes, Evidence evidence);
/* For a fix to name, where no examination has found its fault. The summary is the title of the rule. */
Finding *finding_of_rule(Arena *arena, FindingId id);
/* Adds the cures of a fault that no examination has found. */
void fixes_add_for(const FixSet *set, FindingId id, Cause cause, Fixes *fixes);
/* The same, for a folder that a search path lacks. */
void fixes_add_folder(const Failure *failure, const FixSet *set, const char *variable, const char *folder,
                      Fixes *fixes);
/* Whether the log allows that the failure lies in these layers. */
bool failure_may_lie_in(const Failure *failure, Layer first, Layer last);
