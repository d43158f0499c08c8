/* One failure of the command: the step that shows it, and trials of that step and of the whole command. */
#pragma once

#include "diagnose/log/explanation.h"
#include "repair/build/leftovers.h"
#include "search/prover.h"
#include "search/settings.h"

typedef enum {
    REPEAT_NOT_TRIED,
    REPEAT_FAILS_ALIKE,
    REPEAT_PASSES,
    REPEAT_FAILS_OTHERWISE, /* as when the command needs the network before it gets that far */
    REPEAT_UNFINISHED,
} RepeatEnd;

/* Where the log and the recording put the fault. For the last two, most proposers are not asked. */
typedef enum {
    BLAME_OPEN = 0,
    BLAME_SOURCE = 1 << 0,
    BLAME_TOOLKIT = 1 << 1, /* this release lacks an architecture, a function or a library */
} Blame;

/* A trial of the whole command that passed. */
typedef struct {
    Arena *arena; /* NULL: there has been none */
    Changes changes;
    ConfinedTrial trial;
} PassingTrial;

typedef struct {
    Build *build;
    Arena *arena;
    Run run;
    Explanation explanation;
    Changes base;      /* in effect in every trial: earlier choices, and what stands in the way */
    Env env;           /* with `base` applied */
    const char *files; /* what the run wrote, if it was a trial: see failure_file */

    /* From failure_repeat. */
    RepeatEnd repeat;
    Recording recording;   /* of the whole command, if that failed alike */
    const char *reference; /* the output with which trials are compared */
    double usual_seconds;
    const Program *step; /* NULL if none was found; then there are no trials */
    bool step_runs_alone;
    StepTally tally;
    Leftovers leftovers;
    StrList rebuilt; /* objects that each trial of the command compiles again: see failure_record_from_the_start */
    Settings settings;
    Blame blame;
    const char *foreign_header;  /* of another toolkit, which the step read; or NULL */
    const char *unwritable;      /* a folder that refused the step's writes; or NULL */
    Changes unreachable_cure;    /* changes to the step's words that cure it, but that no variable or option can make */
    Changes cure_of_first_fault; /* with these, the step gets past its error and meets another */
    Prover of_step, of_command;
    PassingTrial passed;
    const Run *last_run;       /* of the last trial of the command that failed, or NULL */
    bool last_trial_timed_out; /* of the whole command */
    bool lacked_time;          /* some trials of the whole command were left out, as too slow */
} Failure;

/* Reads the log that the output points to as well, such as config.log. */
Failure *failure_new(Build *build, const Run *run, int status, Changes base, const char *files);
/* The text of a file as the failed run left it, or NULL. */
const char *failure_file(const Failure *failure, const char *path);
/* The root cause that the log gives; never NULL. */
const LogCause *failure_cause(const Failure *failure);
/* Whether no rule knows the error, or it lies in the user's source. */
bool cause_is_unnamed(FindingId id);
/* The same, or the rule names only a class of errors. */
bool cause_is_vague(FindingId id);
/* The same for the failure's root cause. */
bool failure_cause_is_vague(const Failure *failure);
/* Whether a later run has failed for the same cause. */
bool failure_is_the_same(const Failure *before, const Run *run, int status);
/* Makes the failure come back in a trial, and finds its step. If the failure was itself a trial, `recording` is that
 * trial's, and nothing is run. Otherwise it is NULL.
 */
void failure_repeat(Failure *failure, const Recording *recording);
/* The settings of the environment, ranked by what this step and its children did in the recording. */
Settings failure_settings(const Failure *failure, const Recording *recording, const Program *step);
/* A link or a test may fail for what an earlier step compiled. This records the command once more without its objects,
 * and leaves them out of later trials too. NULL unless it then fails alike. */
const Recording *failure_record_from_the_start(Failure *failure);
bool failure_is_recorded(const Failure *failure);
/* Whether the build has a folder that CMake, Meson or configure has set up. */
bool failure_is_configured(const Failure *failure);
/* The command's words with the base in effect. */
StrList failure_command(const Failure *failure);
/* A plan for the whole command, with the base and these changes in effect, which runs to its end. */
TrialPlan failure_plan(const Failure *failure, Arena *arena, Changes changes);
/* Tries the whole command, until the rule of search/rule.h is met. `remade` are objects that it must compile again.
 * Sets the failure's `passed` if it passes. `not_remade` gets the objects that were not made, and may be NULL. */
TrialResult failure_try_command(Failure *failure, Changes changes, StrList remade, StrList *not_remade);
