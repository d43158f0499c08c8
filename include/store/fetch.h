/* Gets packages into the store through the user's own micromamba, mamba, conda or pip, with their mirrors and settings.
 * No environment, package list or configuration of theirs changes. These calls use the network and block, so they are
 * for --fetch alone, and not for a task. Messages are masked, and say what to do. Every failure is ERROR_SYSTEM.
 *
 *     const StoreEntry *entry = store_find(&store, &want);
 *     if (!entry && store_plan(&store, &want, &plan, error))
 *         entry = store_fetch(&store, &plan, &progress, error);    // after showing the plan's size and licences
 */
#pragma once

#include "store/store.h"

typedef VEC(Version) Releases;

typedef struct {
    Recipe recipe;
    const char *manager;     /* the program that will fetch */
    uint64_t download_bytes; /* an estimate for wheels, since pip tells no size beforehand */
    uint64_t disk_bytes;     /* an estimate */
    StrList licences;        /* each once */
} FetchPlan;

/* Needs no network. Whether a package manager here could serve the want; if not, the error says how to get one. */
bool store_can_fetch(const Store *store, const Want *want, Error *error);
/* The toolkit releases that can be fetched, newest first; what the store holds already plays no part. Wheels lack parts
 * of the toolkit, so their releases count only if conda-forge has none from `lowest` on. */
bool store_releases(const Store *store, Version lowest, Releases *releases, Error *error);

/* Has the package manager choose the packages. conda-forge is asked first, and then the wheels. */
bool store_plan(const Store *store, const Want *want, FetchPlan *plan, Error *error);
/* For the very packages that a fix folder recorded. Needs no network. */
bool store_plan_exact(const Store *store, const Recipe *recipe, FetchPlan *plan, Error *error);

typedef enum {
    FETCH_WAITING, /* another run is writing to the store */
    FETCH_RUNNING,
} FetchStage;

/* `tell` is called about once a second. `bytes` have arrived on disk so far, of about the plan's disk_bytes. */
typedef struct {
    void (*tell)(void *context, FetchStage stage, uint64_t bytes);
    void *context;
} FetchProgress;

/* Refuses what would not fit the disk. If another run has made the same entry meanwhile, returns that. After a failure
 * or a kill there is no entry. `progress` may be NULL. */
const StoreEntry *store_fetch(const Store *store, const FetchPlan *plan, const FetchProgress *progress, Error *error);
