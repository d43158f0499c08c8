/* What detectors work with. Each finding explains the failed canaries that follow from it, and a failure that nothing
 * explains is judged by the catalogue's signatures, or else reported as it is. */
#pragma once

#include "diagnose/finding.h"
#include "probe/observation.h"

typedef struct {
    Arena *arena;
    const Observation *observation;
    const Facts *facts;
    Env env; /* the stack's */
    Findings *findings;
    VEC(const Canary *) explained;
    bool toolkit_known;          /* nvcc said what it would run, and its profile can be believed */
    bool toolkit_module_is_dead; /* another toolkit was examined in its place, so no further detector runs */
} Diagnosis;

/* The canary, if it failed and nothing explains that yet. */
const Canary *diagnosis_open_failure(const Diagnosis *diagnosis, CanaryId id);
bool diagnosis_is_open(const Diagnosis *diagnosis, const Canary *canary);
/* Folds an open failure under a finding, which becomes an error if the canary is required. Accepts NULL. */
void diagnosis_explain(Diagnosis *diagnosis, Finding *finding, const Canary *canary);

typedef enum {
    FAILURES_ALL,
    FAILURES_OF_NVCC,  /* in the CUDA canaries proper: not MPI, offload or a GPU */
    FAILURES_OF_LINKS, /* those of them that failed at a link */
    FAILURES_OF_MPI,
} FailureSet;

/* Explains every open failure of a set whose output holds `text`. NULL matches any. */
void diagnosis_explain_set(Diagnosis *diagnosis, Finding *finding, FailureSet set, const char *text);
/* An error when the capability is required, else a warning. */
Severity diagnosis_severity(const Diagnosis *diagnosis, Capability capability);
/* A finding that is an error when MPI is required. */
#define MPI_FINDING(diagnosis, id, ...)                                                                                \
    finding_add((diagnosis)->findings, id, diagnosis_severity(diagnosis, CAPABILITY_MPI), __VA_ARGS__)
/* The entry of a search path, as it is spelled there, that names this folder; or NULL. */
const char *diagnosis_entry_naming(const Diagnosis *diagnosis, const char *variable, const char *folder);
/* "FILE:LINE" of the profile's last assignment to `variable` that holds `part`, or just the file. */
const char *diagnosis_profile_place(const Diagnosis *diagnosis, const char *variable, const char *part);

/* How to get a part of this toolkit back, naming the package for its layout. */
const char *diagnosis_reinstall(const Diagnosis *diagnosis, ToolkitPart part);

/* Where each group of detectors starts. The first finding to explain a failure keeps it, so causes come first. */
enum {
    ORDER_STARTING = 100, /* nvcc cannot even run */
    ORDER_COMPILER = 200,
    ORDER_TOOLKIT = 300,
    ORDER_REQUIREMENTS = 400,
    ORDER_MIXES = 500, /* they take the blame for whatever has failed and is still unexplained */
    ORDER_MPI_BUILD = 600,
    ORDER_MPI_RUN = 700,
    ORDER_GPU = 800,
    ORDER_ADVICE = 900,
};

typedef struct {
    void (*detect)(Diagnosis *diagnosis);
    int order;           /* lowest first; no two are equal */
    bool needs_toolkit;  /* it is passed over unless `toolkit_known` */
    bool needs_mpi;      /* or unless there is an MPI wrapper */
    bool on_facts_alone; /* it runs for `probe` too, where nothing is compiled */
} Detector;

/* The file diagnose/detectors/NAME.c defines `const Detector NAME_detectors[]`, which ends with a zero row, and the
 * build lists it. */
#define LISTED(name) extern const Detector name##_detectors[];
#include "detector_list.h"
#undef LISTED
