/* The cheapest part of a build that shows its failure, and running it again with its outputs in a scratch folder. */
#pragma once

#include "check/experiment/narrow.h"
#include "check/experiment/snapshot.h"
#include "run/trace.h"
#include "run/workspace.h"

typedef enum {
    FORM_NONE,
    FORM_COMPILER, /* one compilation or link */
    FORM_CMAKE,    /* these three configure */
    FORM_MESON,
    FORM_AUTOCONF,
    FORM_PROGRAM,   /* a program that the build made, or an MPI launch */
    FORM_IN_A_COPY, /* any command, in a copy of the project */
} StepForm;

typedef struct {
    StepForm form;
    TracedProgram program;
    /* The environment of the whole command. Where a trial's differs from it, the step's own environment and words are
     * changed to match: without -fbad in CFLAGS, make would not have put -fbad on the compiler's command line. */
    Env origin;
    const Snapshot *tree; /* for FORM_IN_A_COPY */
} FailingStep;

/* FORM_NONE for a program that cannot safely be run by itself, such as make or cp. */
FailingStep step_of_program(Arena *arena, TracedProgram program, Env origin);
/* The outermost one that can. */
FailingStep step_of_trace(Arena *arena, TracedPrograms failed, Env origin);
/* The compiler's command that a log echoes for what failed. `folders` are those that it may have run in. */
FailingStep step_of_log(Arena *arena, const char *log, StrList folders, Env origin);
/* "the link of libsolver.so" */
const char *step_label(Arena *arena, const FailingStep *step);
/* Whether it reads what earlier steps made, so that the fault may lie in one of those. */
bool step_follows_others(const FailingStep *step);
/* The step's words, as a command with this environment would have given them. */
StrList step_words_under(Arena *arena, const FailingStep *step, Env env);
/* The step of a build folder that was configured in another environment, which becomes its origin. Under today's
 * environment it then has the words that a fresh configuration would give. */
FailingStep step_as_remembered(Arena *arena, const FailingStep *step, const char *build_folder);
/* The build folder of a step that configures, or NULL. */
const char *step_build_folder(Arena *arena, const FailingStep *step);

/* Runs steps, and compares each run with one failure. */
typedef struct {
    Workspace *workspace;
    const char *failure;  /* its output */
    double seconds_left;  /* each run takes its time from this */
    double usual_seconds; /* a run that takes several times as long counts as a failure */
} StepRunner;

TryResult step_run(StepRunner *runner, const FailingStep *step, Env env);
/* The same, and says which programs failed. Their files stay. */
TryResult step_trace(StepRunner *runner, const FailingStep *step, Env env, TracedPrograms *failed);
/* Takes settings out of `env`. */
Narrowing step_narrow(StepRunner *runner, const FailingStep *step, Env env, Settings settings, bool is_brief);

/* Whether all that `output` complains of is in `failure` too. Paths and numbers do not count. */
bool failures_are_alike(const char *failure, const char *output);
