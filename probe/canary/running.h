/* Running canaries. Each kind is a row in a table of probe/canary/, and runs as a task of the scheduler. */
#pragma once

#include "probe/probe.h"

struct CanaryKind {
    CanaryId id;
    const char *name, *title;
    void (*run)(Probe *probe, RunningCanary *canary);
    CanaryArea area;
    Depth depth;           /* a shallower workload leaves it out */
    Capability capability; /* its failure is an error only when this is required */
    unsigned habits;       /* or when the project has one of these */
    int priority;
    CanaryId after[3];      /* it is skipped unless these pass */
    bool on_request;        /* it is absent unless its capability is required */
    bool is_product;        /* made when a canary first needs it, and not reported */
    bool suspects_compiler; /* if it fails, other host compilers are looked for */
    bool output_is_facts;
    /* For a kind with one canary for each name, as std has for c++17 and c++20. */
    StrList (*variants)(const Probe *probe);
    /* Asked once the facts are complete. NULL: no fact rules it out. */
    bool (*is_ruled_out)(const Probe *probe);
};

struct RunningCanary {
    Probe *probe;
    const CanaryKind *kind;
    Task *task;
    Canary result;
};

/* The tables. Each ends with a row that has no `run`. */
extern const CanaryKind toolchain_canaries[], build_canaries[], compiler_canaries[], build_system_canaries[],
    requested_canaries[], offload_canaries[], mpi_canaries[], gpu_canaries[], torch_canaries[];

/* Runs a command in the probe's folder and environment. A success passes the canary, unless it has failed already. */
bool canary_run(RunningCanary *canary, StrList argv);
/* The same for a command that needs another environment or folder. */
bool canary_run_command(RunningCanary *canary, const Command *command);
/* Like canary_run, but a failure counts only if the more basic canary `basis` passes. Otherwise `canary` is skipped. */
bool canary_run_unless_blocked(RunningCanary *canary, CanaryId basis, StrList argv);
/* Counts a command that was run elsewhere as the canary's own. */
bool canary_record(RunningCanary *canary, const Run *run);
/* Takes over another canary's commands and result. Returns whether it passed. */
bool canary_adopt(RunningCanary *canary, const Canary *other);
void canary_pass(RunningCanary *canary);
void canary_fail(RunningCanary *canary, const char *format, ...) PRINTF_LIKE(2);
void canary_skip(RunningCanary *canary, SkipKind kind, const char *format, ...) PRINTF_LIKE(3);

RunningCanary *canary_start_kind(Probe *probe, const CanaryKind *kind, const char *variant);
/* Starts another canary or a product, unless it has been started. */
RunningCanary *canary_start(Probe *probe, CanaryId id);
/* The same, and waits for it. */
const Canary *canary_need(Probe *probe, CanaryId id);
/* Waits for the canary `id`, and skips `canary` unless that passed. */
bool canary_after(RunningCanary *canary, CanaryId id);
