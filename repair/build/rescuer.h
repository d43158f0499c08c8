/* What the parts of a rescue share. */
#pragma once

#include "diagnose/log/explanation.h"
#include "repair/deliver/common.h"
#include "repair/rescue.h"
#include "run/foreground.h"

typedef struct {
    const RescueJob *job;
    Arena *arena;
    Workspace *workspace;
    Rescue *result;
    Trial *shell;  /* the user's stack, with no fix folder in effect */
    Snapshot tree; /* from before the first run */
    Fixes cures;   /* found so far */
    /* The latest run. */
    Env env;
    Foreground latest;
    Explanation explanation;
    StepRunner runner;
    const Examination *machine; /* the deepest look at it so far */
    bool is_repeatable;         /* the command is known to start again where it stopped */
    bool steps_mislead;         /* a cure of a single step has not cured the command */
} Rescuer;

typedef enum {
    LEAD_NONE,
    LEAD_CURE,            /* `fixes` make the step pass */
    LEAD_CHOICE,          /* so would the loss of `culprits`, but one of them is the user's to change */
    LEAD_OWN_ENVIRONMENT, /* it passes without what cucanary added */
    LEAD_FLAKY,           /* the same run gave two results */
    LEAD_AFRESH,          /* it passes when built from nothing */
    LEAD_STALE_FOLDER,    /* it passes when configured afresh, and `build_folder` is the user's */
    LEAD_OUT_OF_TIME,
} LeadKind;

/* What a search after one failure found. */
typedef struct {
    LeadKind kind;
    FailingStep step; /* that shows the failure; FORM_NONE if none does */
    Fixes fixes;
    Settings culprits;
    const char *build_folder;
} Lead;

/* rescue.c */
void rescue_say(Rescuer *rescuer, const char *format, ...) PRINTF_LIKE(2);

/* search.c */
Lead rescue_search(Rescuer *rescuer);

/* additions.c: each gives the fixes with which the step passes, or none. */
Fixes additions_for_the_log(Rescuer *rescuer, const FailingStep *step);
Fixes additions_for_a_file(Rescuer *rescuer, const FailingStep *step);
Fixes additions_of_the_stack(Rescuer *rescuer, const FailingStep *step);
Fixes additions_among(Rescuer *rescuer, const FailingStep *step, Fixes candidates);
Fixes additions_of_compilers(Rescuer *rescuer, const FailingStep *step);
/* What `fix` would add: the cures of warnings, and of faults that only a compilation or a launch shows. */
Fixes cures_by_rule(Rescuer *rescuer);
/* The line that gives another installed stack on which the step passes, or NULL. */
const char *stack_where_it_passes(Rescuer *rescuer, const FailingStep *step);

/* missing_file.c */
/* Whether the file that the log misses lies in a folder that the environment names. */
bool missing_file_is_near(const Rescuer *rescuer, const FailingStep *step);
/* The folder to add to a search path, or CAUSE_NONE. */
Cause missing_file_cause(const Rescuer *rescuer, const FailingStep *step);

/* leftovers.c */
/* The build folder that the step or the command uses, if it was configured before the first run; or NULL. */
const char *older_build_folder(const Rescuer *rescuer, const FailingStep *step);
const char *renewal_command(const Rescuer *rescuer, const char *build_folder);

/* causes.c */
void explain_latest_run(Rescuer *rescuer);
/* The root cause that the log gives; never NULL after a failure. */
const LogCause *logged_cause(const Rescuer *rescuer);
bool log_blames_the_source(const Rescuer *rescuer);
bool finding_bodes_ill(const Finding *finding);
Fixes cures_of_culprits(const Rescuer *rescuer, const FailingStep *step, Settings culprits);
Findings remaining_causes(Rescuer *rescuer, const Lead *lead);
