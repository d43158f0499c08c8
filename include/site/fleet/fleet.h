/* Runs the static cucanary on many nodes, through Slurm or ClusterShell, and collects what each printed.
 * The program travels on the launcher's standard input, so the nodes need neither a copy nor a shared file system. */
#pragma once

#include "base/env.h"
#include "base/error.h"

enum { FLEET_NODE_LIMIT = 100000 };

typedef enum { FLEET_VIA_SLURM, FLEET_VIA_CLUSH } FleetVia;

typedef struct {
    FleetVia via;
    const char *nodeset;
    StrList launcher_arguments; /* the user's, for srun or clush */
    const char *program;        /* a static cucanary */
    StrList arguments;          /* for that program */
    Env env;
    int seconds; /* how long a node may take */
} FleetPlan;

typedef enum {
    FLEET_SILENT,   /* nothing came back, or not all of it */
    FLEET_ANSWERED, /* the program ran to its end */
    FLEET_BUSY,
    FLEET_DOWN,
    FLEET_HUNG,
    FLEET_ERROR, /* the launcher or the program could not do its job */
} FleetState;

typedef struct {
    const char *name;
    FleetState state;
    const char *reason; /* may be NULL for a node that answered */
    Buf answer;
    bool started;
    int wait_seconds;   /* seconds to wait for the node to be free; 0 for the default */
    int gpus_installed; /* by Slurm's or the kernel's count, whatever the job may use */
    int gpus_of_job;    /* the GPUs that the enclosing Slurm job holds on it */
} FleetNode;
typedef VEC(FleetNode) FleetNodes;

/* Fails only when nothing could be started. Every node of the set is in `nodes`, sorted by name. */
bool fleet_run(Arena *arena, const FleetPlan *plan, FleetNodes *nodes, Error *error);
const char *fleet_state_name(FleetState state);

/* This program if it is static, else cucanary-static beside it or on PATH, which must be of this version. */
const char *fleet_find_program(Arena *arena, Env env, Error *error);
