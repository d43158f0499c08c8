/* --fetch: works out which packages a stack lacks, takes them from the store or downloads them, and makes fixes of
 * them. A fetched toolkit becomes the job's nvcc. docs/fetch.md has the rules. */
#pragma once

#include "repair/deliver.h"
#include "store/store.h"

typedef struct Fetcher {
    Store store;
    bool is_asked;                /* --fetch was given */
    bool may_download;            /* --fetch was given, and this is no dry run */
    Version release;              /* of CUDA, if only one will do, as for a module named cuda/12.9; else unknown */
    const char *toolkit_named_by; /* how the user named the toolkit, which then stays; or NULL */
    void (*say)(const char *line);
    void (*show_progress)(const char *line); /* about once a second */
    /* Filled in along the way. */
    StrList wanted;       /* what was not downloaded or used for lack of permission, in words */
    bool is_tried;        /* the store has all of `wanted`, and a trial of the build passed with it */
    const char *obstacle; /* why something could not be had, or did not help; or NULL */
    double seconds;       /* spent in the package manager */
} Fetcher;

/* Gives the job what this fix folder was fetched with, and with --fetch downloads the very same packages where the
 * store has lost them. Accepts NULL, and a path that is no fix folder. */
bool job_recall_fetched(DeliveryJob *job, const char *folder, Error *error);
/* With --fetch, adds packages to the job for the errors that nothing on this machine cures. For GOAL_BUILD, that is
 * only what is plain before `program` has run: see lacks_before_build. The job stays as it is unless that is proven. */
void job_fetch(DeliveryJob *job, RepairGoal goal, const char *program);
/* Without --fetch: fills in `wanted` for the errors that remain. It uses no network. */
void job_foresee_fetch(const DeliveryJob *job, const Examination *remaining);
