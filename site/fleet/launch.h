/* What the launchers of a fleet share. Each lists the nodes, splits them into batches and starts one command for each.
 */
#pragma once

#include "run/scheduler.h"
#include "site/fleet/fleet.h"

/* The launcher waits this much longer than a node may take, so that the node can stop itself and clean up. */
enum { FLEET_MARGIN_SECONDS = 10 };

typedef struct {
    Arena *arena;
    const FleetPlan *plan;
    FleetNodes nodes;
    Scheduler *scheduler;
    const char *payload;   /* the file for the launcher's standard input */
    const char *bootstrap; /* for sh -c on the node: runs the script at the start of that input */
    bool shares_gpus;      /* each step must name its share of the job's GPUs */
} Fleet;

typedef struct Batch Batch;
struct Batch {
    Fleet *fleet;
    VEC(FleetNode *) nodes;
    const char *partition; /* Slurm's; may be NULL */
    void (*launch)(Batch *batch);
};
typedef VEC(Batch) Batches;

typedef struct {
    const char *name, *program, *package;
    const char *const *list_nodes; /* a command that, given a node set, prints its names */
    int batches_at_once;
    bool (*run)(Fleet *fleet, Error *error);
} Launcher;

extern const Launcher launcher_slurm, launcher_clush;

/* NULL for a name that is not in the set. */
FleetNode *fleet_node(const Fleet *fleet, const char *name);
/* Runs a short query. NULL, with the query's first error, when it fails. */
const char *fleet_ask(const Fleet *fleet, StrList argv, ErrorKind kind, Error *error);

StrList batch_names(const Batch *batch);
/* Runs the launcher with the payload on its input, and reads its output. */
const Run *batch_run(const Batch *batch, Command command);
void batches_run(Batches batches);
