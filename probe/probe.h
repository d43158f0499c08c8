/* The running state of one observation, for the steps that gather its facts and for its canaries. */
#pragma once

#include "probe/observation.h"
#include "run/workspace.h"

typedef struct Probe Probe;
typedef struct CanaryKind CanaryKind;
typedef struct RunningCanary RunningCanary;

/* Longer chains of work go first. */
enum { PRIORITY_LAST = 10, PRIORITY_NORMAL = 30, PRIORITY_LONG = 60, PRIORITY_LONGEST = 80, PRIORITY_FIRST = 100 };

typedef enum {
    STEP_SYSTEM,
    STEP_TORCH,
    STEP_NVCC, /* and the profile */
    STEP_TOOLS,
    STEP_ARCHS,
    STEP_HOST, /* and the headers */
    STEP_OTHER_COMPILERS,
    STEP_BUILD_TOOLS,
    STEP_CMAKE,
    STEP_LIBRARIES,
    STEP_REFERENCES,
    STEP_PACKAGES,
    STEP_DRIVER,
    STEP_MPI,
    STEP_SOURCE,
    STEP_NEEDS,
    STEP_INSTALLED,
    STEP_MODULES,
    STEP_COUNT,
} StepId;

/* One source of facts. */
typedef struct {
    const char *name;
    void (*run)(Probe *probe);
    int priority;
    bool on_demand;
} StepKind;

typedef struct {
    Probe *probe;
    const StepKind *kind;
    Task *task; /* NULL until it is started */
} Step;

struct Probe {
    Workspace *workspace;
    Arena *arena;
    const Stack stack;
    const Workload workload;
    Facts facts;
    const char *folder; /* where its canaries are built */
    Env env;            /* the stack's, with a private TMPDIR and untranslated messages */
    const char *env_digest;
    bool something_timed_out;
    Step steps[STEP_COUNT];
    VEC(const CanaryKind *) kinds;
    VEC(RunningCanary *) started;
};

Task *probe_start(Probe *probe, StepId id);
/* Waits until a step has filled in its part of the facts. */
const Facts *probe_need(Probe *probe, StepId id);
/* A command in the probe's folder and environment, under the workspace's deadline. */
Command probe_command(const Probe *probe, StrList argv);
const Run *probe_run(Probe *probe, const Command *command);
/* Runs the command once for each key. Later calls with that key get the same result. */
const Run *probe_ask_once(Probe *probe, const char *key, const Command *command);
const Run *probe_run_command(Probe *probe, StrList argv);
/* For a command that writes no file: the same command in the same environment is run only once. */
const Run *probe_ask(Probe *probe, StrList argv);
/* The same for a program with several names that answers alike under each. `program` is the name that they share. */
const Run *probe_ask_as(Probe *probe, const char *program, StrList argv);
/* The release that a toolkit's program gives for --version, asked once in a run. */
Version probe_tool_version(Probe *probe, const char *program);
/* The path of a file of probe/canary/programs, written out when first asked for. */
const char *probe_source(Probe *probe, const char *name);
/* Identifies a command such as {"ccache", "gcc"}, found on `search_path`. */
Compiler probe_compiler(Probe *probe, StrList command, Language language, const char *search_path);

/* nvcc, the chosen host compiler, and the arguments. */
#define NVCC_COMMAND(probe, ...) nvcc_command(probe, STRLIST((probe)->arena, __VA_ARGS__))
StrList nvcc_command(const Probe *probe, StrList arguments);
/* The same for a command that makes a program or a library. */
StrList nvcc_link_command(const Probe *probe, StrList arguments);
