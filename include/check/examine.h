/* The engine that every command calls: one stack in, one examination out. */
#pragma once

#include "check/policy.h"
#include "diagnose/diagnose.h"
#include "probe/observe.h"

typedef struct {
    const Observation *observation;
    Findings findings;
    StrList ignored; /* ids that were found, and that the policy ignores */
} Examination;

/* What examines stacks. Tests put made-up toolchains behind it. */
typedef struct Examiner Examiner;
struct Examiner {
    const Examination *(*examine)(const Examiner *examiner, Stack stack, const Workload *workload);
    Workspace *workspace;
    const Policy *policy; /* may be NULL */
    /* Seek a culprit only where a finding blames a compiler. `build` sets this, as its own trials find the others. */
    bool seeks_few_culprits;
};

/* Observes and diagnoses the real toolchain. Several may run at once, as tasks of the workspace's scheduler. */
const Examination *examine(const Examiner *examiner, Stack stack, const Workload *workload);
/* Diagnoses an observation that was already made, and applies `policy`, which may be NULL. */
const Examination *examination_of(Arena *arena, const Observation *observation, const Policy *policy);

typedef enum { VERDICT_PASS, VERDICT_FAIL, VERDICT_NONE } Verdict;

/* VERDICT_NONE: nothing failed, but a required canary could not run. With `strict`, warnings fail too. */
Verdict examination_verdict(const Examination *examination, bool strict);
/* Says which requirement could not be tried, and why. NULL when there is none. */
const char *examination_gap(const Examination *examination);

/* Copies the canaries' sources into `folder`, with a script and a log for each. */
bool examination_keep(const Workspace *workspace, const Examination *examination, const char *folder, Error *error);
/* Whether examination_keep wrote this folder, going by its nvcc.sh and nvcc.log. */
bool examination_was_kept_in(Arena *arena, const char *folder);
