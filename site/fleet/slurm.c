#include "site/fleet/launch.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* After a failed launch, Slurm takes a while to give the job's sound nodes back. */
enum { JOBS_AT_ONCE = 32, BATCH_NODES = 256, ALLOCATION_SECONDS = 5, RELEASE_SECONDS = 60 };
enum { FIELD_NAME, FIELD_STATE, FIELD_PARTITION, FIELD_AVAILABLE, FIELD_RESOURCES, FIELD_REASON, FIELDS };

/* What sinfo says of a node. */
typedef struct {
    const char *state, *partition, *reason;
    int partition_rank;
} Listing;

static bool was_given(const Fleet *fleet, StrList prefixes)
{
    VEC_EACH (argument, fleet->plan->launcher_arguments)
        VEC_EACH (prefix, prefixes)
            if (str_starts(*argument, *prefix))
                return true;
    return false;
}

/* Inside a job, sinfo lists our own nodes as allocated. */
static bool is_inside_job(const Fleet *fleet)
{
    return !str_is_empty(env_get(fleet->plan->env, "SLURM_JOB_ID")) ||
           was_given(fleet, STRLIST(fleet->arena, "--jobid"));
}

/* Sums entries such as gpu:4 and gpu:a100:2(S:0,1). */
static int count_gpus(Arena *arena, const char *resources)
{
    long total = 0;
    const StrList entries = str_split(arena, resources, ",(");
    VEC_EACH (entry, entries)
        if (str_starts(*entry, "gpu:"))
            total += strtol(strrchr(*entry, ':') + 1, NULL, 10);
    return (int)total;
}

/* A step inherits the total of a job's --gpus=N, which one node does not have. So each asks for its nodes' share, from
 * lines such as "Nodes=n[1-2] CPU_IDs=0 Mem=0 GRES=gpu:1(IDX:0)". */
static void share_out_gpus(Fleet *fleet)
{
    Arena *arena = fleet->arena;
    const char *job = env_get(fleet->plan->env, "SLURM_JOB_ID");
    if (str_is_empty(job) || was_given(fleet, STRLIST(arena, "--gres", "--gpus", "-G", "--jobid")))
        return;
    const char *details =
        fleet_ask(fleet, STRLIST(arena, "scontrol", "--details", "show", "job", job), ERROR_SYSTEM, NULL);
    fleet->shares_gpus = str_capture(arena, details, "TresPerJob=\\S*gpu") != NULL;
    const StrList lines = str_split(arena, fleet->shares_gpus ? details : NULL, "\n");
    VEC_EACH (line, lines) {
        const char *set = str_capture(arena, *line, "^ +Nodes=(\\S+) .*GRES=");
        const StrList names = str_split(
            arena,
            set ? fleet_ask(fleet, STRLIST(arena, "scontrol", "show", "hostnames", set), ERROR_SYSTEM, NULL) : NULL,
            "\n");
        VEC_EACH (name, names)
            if (fleet_node(fleet, *name))
                fleet_node(fleet, *name)->gpus_of_job = count_gpus(arena, str_after(*line, "GRES="));
    }
}

/* sinfo lists a node once for each of its partitions. A partition that is up is preferred, and then the default one. */
static void take_listing(const Fleet *fleet, const char *line, Listing *listings)
{
    Arena *arena = fleet->arena;
    const StrList fields = str_fields(arena, line, '|');
    FleetNode *node = fields.count >= FIELDS ? fleet_node(fleet, fields.items[FIELD_NAME]) : NULL;
    if (!node)
        return;
    Listing *listing = &listings[node - fleet->nodes.items];
    const char *partition = fields.items[FIELD_PARTITION];
    const int rank = 1 + 2 * str_equal(fields.items[FIELD_AVAILABLE], "up") + str_ends(partition, "*");
    if (rank > listing->partition_rank)
        *listing = (Listing){fields.items[FIELD_STATE], str_replace(arena, partition, "*", ""),
                             fields.items[FIELD_REASON], rank};
    node->gpus_installed = count_gpus(arena, fields.items[FIELD_RESOURCES]);
}

/* * is not responding; ~, % and ! are powered down or about to be. A check should not boot a node. */
static bool is_down(const char *state)
{
    static const char *const states[] = {"down", "drain", "fail", "future", "inval", "power", "reboot", "unknown"};
    for (size_t i = 0; i < COUNT_OF(states); i++)
        if (str_starts(state, states[i]))
            return true;
    return strpbrk(state, "*~%!") != NULL;
}

/* Returns true, with the node's state set, if srun could not get the node: it is unknown, down or allocated. */
static bool rule_out(const Fleet *fleet, FleetNode *node, const Listing *listing)
{
    Arena *arena = fleet->arena;
    if (!listing->state) {
        node->state = FLEET_ERROR;
        node->reason = "Slurm has no such node in any partition";
        return true;
    }
    const bool ours = is_inside_job(fleet);
    const bool shares = ours || was_given(fleet, STRLIST(arena, "--oversubscribe", "-s"));
    if (is_down(listing->state) && !(ours && str_equal(listing->state, "draining")))
        node->state = FLEET_DOWN;
    else if (str_starts(listing->state, "allocated") && !shares)
        node->state = FLEET_BUSY;
    else
        return false;
    const bool explained = *listing->reason && !str_equal(listing->reason, "none");
    node->reason = str_format(arena, "Slurm lists it as %s%s%s", listing->state, explained ? ": " : "",
                              explained ? listing->reason : "");
    return true;
}

static FleetState state_after_refusal(Arena *arena, const Run *run)
{
    const char *errors = str_lower(arena, run->errors);
    if (str_contains(errors, "busy") || str_contains(errors, "immediate") || str_contains(errors, "reserved"))
        return FLEET_BUSY;
    return str_contains(errors, "launch") ? FLEET_DOWN : FLEET_ERROR;
}

/* One bad node ends a whole job, so the others that shared it are left to be tried alone. */
static void explain_silence(const Batch *batch, FleetNode *node, const Run *run)
{
    Arena *arena = batch->fleet->arena;
    const bool shared = batch->nodes.count > 1;
    const char *unreachable = str_after(run->errors, str_format(arena, "failed on node %s: ", node->name));
    node->reason = run_passed(run) && !*run->errors ? "the task ended with no report" : run_first_error(arena, run);
    if (unreachable) {
        node->state = FLEET_DOWN;
        node->reason =
            str_format(arena, "its slurmd does not answer: %.*s", (int)strcspn(unreachable, "\n"), unreachable);
    } else if (run->end == RUN_TIMED_OUT || str_contains(run->errors, "DUE TO TIME LIMIT")) {
        node->state = node->started || !shared ? FLEET_HUNG : FLEET_SILENT;
        node->reason = str_format(arena, "no answer within %.0f s", run->seconds);
    } else if (!shared && !node->started && !run_passed(run)) {
        node->state = state_after_refusal(arena, run);
    } else if (shared && str_contains(run->errors, "launch")) {
        node->wait_seconds = RELEASE_SECONDS;
    }
}

/* srun reads as its own options what salloc, sbatch and an outer srun have exported. */
static Env environment_for_srun(const Fleet *fleet)
{
    static const char *const of_output[] = {"SLURM_LABELIO", "SLURM_STDINMODE", "SLURM_STDOUTMODE", "SLURM_STDERRMODE",
                                            "SRUN_INPUT",    "SRUN_OUTPUT",     "SRUN_ERROR"};
    /* They describe the whole job or the outer step, and no step of one task on one node could meet them. */
    static const char *const of_job[] = {"SLURM_CPU_BIND",    "SLURM_MEM_BIND",     "SLURM_GPU_BIND",
                                         "SLURM_NTASKS_PER_", "SLURM_DISTRIBUTION", "SLURM_EXCLUSIVE"};
    Arena *arena = fleet->arena;
    Env env = fleet->plan->env;
    for (size_t i = 0; i < COUNT_OF(of_output); i++)
        env = env_with(arena, env, of_output[i], NULL);
    if (!is_inside_job(fleet))
        return env;
    for (size_t i = 0; i < COUNT_OF(of_job); i++)
        env = env_without_prefix(arena, env, of_job[i]);
    /* From 20.11 a running step keeps its CPUs to itself. Older releases share them, and would refuse --overlap. */
    return env_with(arena, env_with(arena, env, "SLURM_GPUS", NULL), "SLURM_OVERLAP", "1");
}

static void launch(Batch *batch)
{
    const Fleet *fleet = batch->fleet;
    Arena *arena = fleet->arena;
    const int seconds = fleet->plan->seconds + FLEET_MARGIN_SECONDS;
    const int wait_seconds =
        batch->nodes.items[0]->wait_seconds ? batch->nodes.items[0]->wait_seconds : ALLOCATION_SECONDS;
    /* Every setting that a site or the environment could turn against one independent task a node is spelt out. So
     * are the names: before 23.11 Slurm takes no text after a range. */
    StrList argv =
        STRLIST(arena, "srun", "--job-name=cucanary",
                str_format(arena, "--nodelist=%s", strlist_join(arena, batch_names(batch), ",")),
                str_format(arena, "--nodes=%zu", batch->nodes.count),
                str_format(arena, "--ntasks=%zu", batch->nodes.count), "--ntasks-per-node=1",
                str_format(arena, "--immediate=%d", wait_seconds), str_format(arena, "--time=%d", seconds / 60 + 1),
                "--mpi=none", "--wait=0", "--kill-on-bad-exit=0", "--no-kill", "--disable-status");
    if (batch->partition)
        strlist_push(arena, &argv, str_format(arena, "--partition=%s", batch->partition));
    int gpus = 0;
    VEC_EACH (node, batch->nodes)
        gpus += (*node)->gpus_of_job;
    if (fleet->shares_gpus)
        strlist_push(arena, &argv, str_format(arena, "--gpus=%d", gpus));
    strlist_extend(arena, &argv, fleet->plan->launcher_arguments);
    STRLIST_ADD(arena, &argv, "/bin/sh", "-c", fleet->bootstrap);
    /* srun passes SIGINT on, so that the tasks clean up. SIGTERM makes it kill them outright. */
    const Run *run = batch_run(batch, (Command){.argv = argv,
                                                .env = environment_for_srun(fleet),
                                                .timeout = seconds + wait_seconds,
                                                .stop_signal = SIGINT,
                                                .stop_seconds = 3});
    VEC_EACH (node, batch->nodes)
        if ((*node)->state == FLEET_SILENT)
            explain_silence(batch, *node, run);
}

static const char *partition_for(const Fleet *fleet, const Listing *listing)
{
    const bool chosen = is_inside_job(fleet) || env_get(fleet->plan->env, "SLURM_PARTITION") ||
                        was_given(fleet, STRLIST(fleet->arena, "-p", "--partition", "--reservation"));
    return chosen ? NULL : listing->partition;
}

static Batch *batch_with_room(Fleet *fleet, Batches *batches, const char *partition, size_t room)
{
    for (size_t i = 0; room > 1 && i < batches->count; i++) {
        Batch *batch = &batches->items[i];
        if ((batch->partition == partition || str_equal(batch->partition, partition)) && batch->nodes.count < room)
            return batch;
    }
    VEC_PUSH(fleet->arena, batches, (Batch){.fleet = fleet, .partition = partition, .launch = launch});
    return &batches->items[batches->count - 1];
}

static void add_to_batch(Fleet *fleet, Batches *batches, FleetNode *node, const char *partition, size_t room)
{
    Batch *batch = batch_with_room(fleet, batches, partition, room);
    VEC_PUSH(fleet->arena, &batch->nodes, node);
}

/* A job gets all its nodes or none, so each node has its own, unless they are many. Then idle ones share jobs, and
 * those left without an answer go alone afterwards. */
static bool run(Fleet *fleet, Error *error)
{
    Arena *arena = fleet->arena;
    const char *table =
        fleet_ask(fleet, STRLIST(arena, "sinfo", "--all", "--noheader", "--Node", "--format=%N|%T|%P|%a|%G|%E"),
                  ERROR_SYSTEM, error);
    if (!table)
        return false;
    Listing *listings = arena_alloc(arena, fleet->nodes.count * sizeof *listings);
    const StrList lines = str_split(arena, table, "\n");
    VEC_EACH (line, lines)
        take_listing(fleet, *line, listings);
    share_out_gpus(fleet);

    const size_t share = (fleet->nodes.count + JOBS_AT_ONCE - 1) / JOBS_AT_ONCE;
    Batches together = {0}, alone = {0};
    for (size_t i = 0; i < fleet->nodes.count; i++)
        if (!rule_out(fleet, &fleet->nodes.items[i], &listings[i]) && share > 1 &&
            (str_equal(listings[i].state, "idle") || is_inside_job(fleet)))
            add_to_batch(fleet, &together, &fleet->nodes.items[i], partition_for(fleet, &listings[i]),
                         share < BATCH_NODES ? share : BATCH_NODES);
    batches_run(together);
    for (size_t i = 0; i < fleet->nodes.count; i++) {
        FleetNode *node = &fleet->nodes.items[i];
        if (node->state != FLEET_SILENT)
            continue;
        node->started = false;
        node->answer = (Buf){.arena = arena};
        add_to_batch(fleet, &alone, node, partition_for(fleet, &listings[i]), 1);
    }
    batches_run(alone);
    return true;
}

const Launcher launcher_slurm = {
    .name = "slurm",
    .program = "srun",
    .package = "Slurm's client package",
    .list_nodes = (const char *const[]){"scontrol", "show", "hostnames", NULL},
    .batches_at_once = JOBS_AT_ONCE,
    .run = run,
};
