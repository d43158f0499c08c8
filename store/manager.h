/* Runs the user's package manager with their settings, but keeps it from writing in their home. */
#pragma once

#include "run/process.h"
#include "store/fetch.h"

typedef struct {
    Arena *arena;
    StrList program; /* its first words, as "python3 -m pip" */
    Env env;
    const char *scratch;
    void (*tick)(void *context); /* each second while it runs; may be NULL */
    void *context;
} Manager;

typedef struct {
    /* The first words of its command, or none. */
    StrList (*find)(const Store *store);
    /* Why this source can never serve the want, as in "no wheel has gcc"; or NULL. */
    const char *(*lacks)(Arena *arena, const Want *want);
    bool (*releases)(Manager *manager, Releases *releases, Error *error);
    /* Adds the packages to a recipe that has its want. */
    bool (*choose)(Manager *manager, Recipe *recipe, Error *error);
    /* Installs into `files`. Downloads and caches go to `work`. Fails unless each package arrived. */
    bool (*install)(Manager *manager, const Recipe *recipe, const char *files, const char *work, Error *error);
} Backend;

extern const Backend conda_backend, wheels_backend;

bool manager_open(Manager *manager, const Store *store, StrList program, const char *scratch, Error *error);
void manager_set(Manager *manager, const char *variable, const char *value);
const Run *manager_run(const Manager *manager, StrList arguments);
/* Sets the error to what the manager said, masked and on one line, and returns false. `said` is the message from the
 * manager's JSON output, or NULL. */
bool manager_failed(const Manager *manager, const Run *run, const char *said, Error *error);
/* Keeps the list newest first, with each release once. */
void releases_add(Arena *arena, Releases *releases, Version version);
