/* A fault, with what shows it and what to do about it. */
#pragma once

#include "base/version.h"
#include "diagnose/catalogue.h"
#include "diagnose/cause.h"

/* Worst first. */
typedef enum {
    SEVERITY_ERROR,   /* something required does not work */
    SEVERITY_WARNING, /* it builds, but something is wrong, or an optional capability is broken */
    SEVERITY_NOTE,
} Severity;

typedef enum {
    CURE_NONE,
    CURE_FOLDER,  /* a fix folder or a module can hold the cure */
    CURE_PROFILE, /* nvcc.profile can too */
} CureReach;

typedef struct {
    Arena *arena;
    FindingId id;
    Severity severity;
    const char *summary;
    StrList evidence;
    const char *remedy; /* what a person can do by hand; the report adds the `fix` commands */
    Cause cause;
    Layer layer;          /* where it struck, when that is known better than its rule knows it */
    CureReach cure;       /* filled in by those who know the cures: see repair/cures.h */
    StrList canaries;     /* the failed ones that it explains */
    const char *source;   /* the project's file that it is about, relative to the tree */
    const char *subject;  /* tells two findings of one id apart where their causes do not; only ever compared */
    Version last_release; /* the newest release of CUDA that its remedy allows, where it sets a bound */
} Finding;

/* Start with `Findings findings = {.arena = arena}`. */
typedef struct {
    Arena *arena;
    VEC(Finding *) list;
} Findings;

/* The remedy starts as the catalogue's. */
Finding *finding_add(Findings *findings, FindingId id, Severity severity, const char *format, ...) PRINTF_LIKE(4);
/* With the catalogue's title as its summary. */
Finding *finding_add_titled(Findings *findings, FindingId id, Severity severity);
void finding_evidence(Finding *finding, const char *format, ...) PRINTF_LIKE(2);
void finding_remedy(Finding *finding, const char *format, ...) PRINTF_LIKE(2);

/* Makes it at least this severe. */
void finding_raise(Finding *finding, Severity severity);

/* The first with this id, or NULL. */
Finding *findings_find(const Findings *findings, FindingId id);
/* The one that is the same fault as `other`, which may come from another examination, or NULL. */
Finding *findings_match(const Findings *findings, const Finding *other);
/* Most severe first. Equals keep their order, which is causes first. */
void findings_sort(Findings *findings);
bool findings_fail(const Findings *findings, bool strict);

const char *severity_name(Severity severity);
