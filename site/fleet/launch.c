#include "site/fleet/launch.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/path.h"
#include "base/scratch.h"
#include "base/text.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PROGRAM_LIMIT = 256 << 20, QUERY_SECONDS = 60, TIMEOUT_STATUS = 124, KILLED_STATUS = 137 };

const char *fleet_state_name(FleetState state)
{
    static const char *const names[] = {"silent", "answered", "busy", "down", "hung", "error"};
    return names[state];
}

static int compare_with_node(const void *name, const void *node)
{
    return strverscmp(name, ((const FleetNode *)node)->name);
}

FleetNode *fleet_node(const Fleet *fleet, const char *name)
{
    return bsearch(name, fleet->nodes.items, fleet->nodes.count, sizeof(FleetNode), compare_with_node);
}

const char *fleet_ask(const Fleet *fleet, StrList argv, ErrorKind kind, Error *error)
{
    const Command command = {.argv = argv,
                             .env = fleet->plan->env,
                             .timeout = QUERY_SECONDS,
                             .output_kept = PROCESS_OUTPUT_FLOOD,
                             .split_streams = true};
    const Run *run = process_run(fleet->arena, &command);
    /* scontrol refuses a malformed list with status 0. */
    if (run_passed(run) && (*run->output || !*run->errors))
        return run->output;
    error_set(error, run->end == RUN_EXITED ? kind : ERROR_SYSTEM, "'%s' failed: %s",
              text_shorten(fleet->arena, text_shell_line(fleet->arena, argv), 200), run_first_error(fleet->arena, run));
    return NULL;
}

static void take_end(const Fleet *fleet, FleetNode *node, long status)
{
    node->state = status == TIMEOUT_STATUS || status == KILLED_STATUS ? FLEET_HUNG : FLEET_ANSWERED;
    if (node->state == FLEET_HUNG)
        node->reason = str_format(fleet->arena, "the check did not end within %d s", fleet->plan->seconds);
    else if (!node->reason)
        node->reason = str_format(fleet->arena, "the check ended with status %ld and no report", status);
}

/* The messages are those of templates/fleet-node.sh. */
static void take_message(const Fleet *fleet, FleetNode *node, const char *message)
{
    const char *text = str_after(message, " ");
    if (!text)
        return;
    if (str_starts(message, "report ")) {
        buf_add(&node->answer, text);
    } else if (str_starts(message, "start ")) {
        const long gpus = strtol(text, NULL, 10);
        node->started = true;
        node->reason = NULL;
        node->gpus_installed = gpus > node->gpus_installed ? (int)gpus : node->gpus_installed;
    } else if (str_starts(message, "note ")) {
        node->reason = text_shorten(fleet->arena, str_copy(fleet->arena, text), 400);
    } else if (str_starts(message, "end ")) {
        take_end(fleet, node, strtol(text, NULL, 10));
    }
}

/* Takes in the lines "NODE: TEXT" of a launcher's output. What is not ours becomes the node's reason. */
static void fleet_read_lines(const Fleet *fleet, const char *output)
{
    Arena *scratch = arena_new();
    const StrList lines = str_split(scratch, output, "\r\n");
    VEC_EACH (line, lines) {
        const char *text = str_after(*line, ": ");
        FleetNode *node = text ? fleet_node(fleet, str_slice(scratch, *line, (size_t)(text - *line) - 2)) : NULL;
        /* A login script's last line may lack its newline. */
        const char *message = str_after(text, "@cucanary ");
        if (node && str_ends(message, "|"))
            take_message(fleet, node, str_slice(scratch, message, strlen(message) - 1));
        else if (node && !node->started && *text)
            node->reason = text_shorten(fleet->arena, str_copy(fleet->arena, text), 400);
    }
    arena_free(scratch);
}

StrList batch_names(const Batch *batch)
{
    StrList names = {0};
    VEC_EACH (node, batch->nodes)
        strlist_push(batch->fleet->arena, &names, (*node)->name);
    return names;
}

const Run *batch_run(const Batch *batch, Command command)
{
    const Fleet *fleet = batch->fleet;
    command.input = fleet->payload;
    command.output_kept = PROCESS_OUTPUT_FLOOD;
    command.split_streams = true;
    command.runs_once = true;
    const Run *run = scheduler_run(fleet->scheduler, &command);
    fleet_read_lines(fleet, run->output);
    fleet_read_lines(fleet, run->errors);
    return run;
}

static void launch_batch(void *context)
{
    Batch *batch = context;
    batch->launch(batch);
}

/* Each task needs memory for its call stack, so only TASKS_AHEAD exist at a time. */
void batches_run(Batches batches)
{
    enum { TASKS_AHEAD = 64 };
    Task *tasks[TASKS_AHEAD] = {0};
    for (size_t i = 0; i < batches.count + TASKS_AHEAD; i++) {
        Task **task = &tasks[i % TASKS_AHEAD];
        if (*task)
            task_wait(*task);
        *task = i < batches.count
                    ? task_start(batches.items[i].fleet->scheduler, "batch", 0, launch_batch, &batches.items[i])
                    : NULL;
    }
}

/* A node's name becomes a file's name and an argument. */
static bool is_node_name(const char *name)
{
    return *name != '-' && *name != '.' &&
           !name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-@:")];
}

static bool list_nodes(Fleet *fleet, const Launcher *launcher, Error *error)
{
    Arena *arena = fleet->arena;
    const char *nodeset = fleet->plan->nodeset;
    if (*nodeset == '-')
        return error_set(error, ERROR_INPUT, "'%s' is not a node set", nodeset);
    StrList argv = strlist_from(arena, launcher->list_nodes);
    strlist_push(arena, &argv, nodeset);
    const char *listing = fleet_ask(fleet, argv, ERROR_INPUT, error);
    if (!listing)
        return false;
    StrList names = str_split(arena, listing, " \n");
    if (!names.count || names.count > FLEET_NODE_LIMIT)
        return error_set(error, ERROR_INPUT, "'%s' names %zu nodes; from 1 to %d can be checked", nodeset, names.count,
                         FLEET_NODE_LIMIT);
    strlist_sort(&names);
    VEC_EACH (name, names) {
        if (!is_node_name(*name))
            return error_set(error, ERROR_INPUT, "'%s' is not a node's name", *name);
        if (name == names.items || !str_equal(name[-1], *name))
            VEC_PUSH(arena, &fleet->nodes, (FleetNode){.name = *name, .answer = {.arena = arena}});
    }
    return true;
}

/* The script comes on standard input too, because ssh hands a command line to a login shell of unknown kind. */
static bool write_payload(Fleet *fleet, const Launcher *launcher, const char *scratch, Error *error)
{
    Arena *arena = fleet->arena;
    const FleetPlan *plan = fleet->plan;
    size_t size;
    const char *program = file_read(arena, plan->program, PROGRAM_LIMIT, &size, error);
    if (!program)
        return false;
    StrList arguments = STRLIST(arena, launcher->name, str_format(arena, "%d", plan->seconds),
                                str_format(arena, "%zu", size), path_absolute(arena, "."));
    strlist_extend(arena, &arguments, plan->arguments);
    const char *script = str_format(arena, "set -- %s\n%s", text_shell_line(arena, arguments),
                                    embedded_text("site/templates/fleet-node.sh"));
    fleet->bootstrap = str_format(arena, "eval \"$(dd bs=1 count=%zu 2>/dev/null)\"", strlen(script));
    fleet->payload = path_join(arena, scratch, "payload");
    const int descriptor = open(fleet->payload, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    const bool written = descriptor >= 0 && file_write_all(descriptor, script, strlen(script)) &&
                         file_write_all(descriptor, program, size);
    return file_close_after(descriptor, written) ||
           error_errno(error, ERROR_SYSTEM, "cannot write '%s'", fleet->payload);
}

bool fleet_run(Arena *arena, const FleetPlan *plan, FleetNodes *nodes, Error *error)
{
    const Launcher *launcher = plan->via == FLEET_VIA_SLURM ? &launcher_slurm : &launcher_clush;
    Fleet fleet = {.arena = arena, .plan = plan};
    if (!env_which(arena, plan->env, launcher->program))
        return error_set(error, ERROR_SYSTEM, "%s is not on PATH; it comes with %s", launcher->program,
                         launcher->package);
    const char *scratch = list_nodes(&fleet, launcher, error) ? scratch_create(arena, plan->env, error) : NULL;
    bool ran = scratch && write_payload(&fleet, launcher, scratch, error);
    if (ran) {
        fleet.scheduler = scheduler_new(arena, launcher->batches_at_once);
        ran = launcher->run(&fleet, error);
        ran = scheduler_has_resources(fleet.scheduler, error) && ran;
        scheduler_close(fleet.scheduler);
    }
    scratch_remove(scratch);
    *nodes = fleet.nodes;
    return ran;
}
