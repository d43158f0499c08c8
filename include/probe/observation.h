/* All that was seen of one stack under one workload. It is plain data, which never changes once it is made. Detectors
 * see nothing else, so a saved observation gives the same findings on any machine. */
#pragma once

#include "probe/canary.h"
#include "probe/facts.h"
#include "probe/workload.h"
#include "run/scheduler.h"

/* A setting of the environment without which a failed step has been seen to pass. */
typedef struct {
    const char *canary;           /* the step; NULL for one of the user's */
    const char *variable, *entry; /* no entry: the whole variable */
    bool is_flag, is_a_choice;
    const char *label;  /* "one entry of PATH, /opt/old/bin" */
    const char *effect; /* why it matters, or NULL */
} Culprit;
typedef VEC(Culprit) Culprits;

typedef struct {
    Stack stack;
    Workload workload; /* with what the stack's own flags imply, such as LTO for -dlto */
    Facts facts;
    Canaries canaries;        /* in the order of the report */
    Canaries products;        /* what canaries shared; not reported */
    const char *folder;       /* where they were built */
    bool something_timed_out; /* a canary, or a question for a fact, which may then be missing */
    TaskSpans critical_path;
    Culprits culprits;
} Observation;

/* Both give NULL for a canary that the workload did not call for. */
const Canary *canary_find(const Observation *observation, CanaryId id);
const Canary *canary_named(const Observation *observation, const char *name);
/* CANARY_SKIP for a canary that the workload did not call for. */
CanaryStatus canary_status(const Observation *observation, CanaryId id);
