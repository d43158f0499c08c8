#include "report/fleet.h"
#include "base/file.h"
#include "base/path.h"
#include "cli/session.h"
#include "cli/subcommand.h"
#include "report/comparison.h"
#include "report/formats.h"
#include "report/tree.h"
#include "site/fleet/results.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { TIMEOUTS_PER_NODE = 3, START_SECONDS = 10 };

static bool requires_a_run(const Invocation *invocation)
{
    const Options *options = &invocation->options;
    Workload workload = {0};
    VEC_EACH (list, options->require)
        workload_require(invocation->arena, &workload, *list, NULL);
    return workload_requires(&workload, CAPABILITY_GPU | CAPABILITY_MPI) || options->mpiexec ||
           (options->mpi.count && !strlist_has(options->mpi, "none"));
}

/* The options as given, not as the policy completed them: each node reads the policy itself. */
static StrList node_arguments(const Invocation *invocation)
{
    Arena *arena = invocation->arena;
    Options forwarded = invocation->given;
    const char *policy = forwarded.policy ? forwarded.policy : env_get(invocation->env, "CUCANARY_POLICY");
    forwarded.policy = str_is_empty(policy) ? NULL : path_absolute(arena, policy);
    /* clush reaches busy nodes too, where a kernel or two ranks would take from somebody's job. */
    const Options *asked = &invocation->options;
    forwarded.no_run |= str_equal(asked->via, "clush") && !asked->quick && !requires_a_run(invocation);
    StrList arguments = STRLIST(arena, "check", "--format", "json", invocation->options.redact ? "--redact" : NULL);
    strlist_extend(arena, &arguments, options_as_arguments(arena, &forwarded, OPTIONS_EXAMINE & ~OPTIONS_OUTPUT));
    return arguments;
}

/* Refuses a bad option once, here, and not on every node. */
static bool check_forwarded(Invocation *invocation)
{
    const Options *options = &invocation->options;
    Error *error = &invocation->error;
    Workload workload = {0};
    VEC_EACH (list, options->arch)
        if (!arch_parse(invocation->arena, *list, &workload.archs, error))
            return false;
    VEC_EACH (list, options->require)
        if (!workload_require(invocation->arena, &workload, *list, error))
            return false;
    return !options->keep ||
           error_set(error, ERROR_INPUT, "'fleet' leaves nothing on the nodes, so it takes no --keep");
}

static bool make_plan(Invocation *invocation, FleetPlan *plan)
{
    const Options *options = &invocation->options;
    Error *error = &invocation->error;
    if (!options->via || !options->nodes || !options->out)
        return error_set(error, ERROR_INPUT, "'fleet' needs --via slurm|clush, --nodes NODESET and --out DIR");
    if (!str_equal(options->via, "slurm") && !str_equal(options->via, "clush"))
        return error_set(error, ERROR_INPUT, "unknown --via '%s': choose slurm or clush", options->via);
    if (options->operands.count && *options->operands.items[0] != '-')
        return error_set(error, ERROR_INPUT, "'%s' is not an option for %s; those follow '--'",
                         options->operands.items[0], str_equal(options->via, "slurm") ? "srun" : "clush");
    double timeout = DEFAULT_TIMEOUT;
    if (!seconds_read("--timeout", options->timeout, &timeout, error) || !check_forwarded(invocation))
        return false;
    *plan = (FleetPlan){
        .via = str_equal(options->via, "slurm") ? FLEET_VIA_SLURM : FLEET_VIA_CLUSH,
        .nodeset = options->nodes,
        .launcher_arguments = options->operands,
        .program = fleet_find_program(invocation->arena, invocation->env, error),
        .arguments = node_arguments(invocation),
        .env = invocation->env,
        .seconds = (int)(timeout * TIMEOUTS_PER_NODE) + START_SECONDS,
    };
    return plan->program != NULL;
}

/* Fails for a bad --out before any node is started. */
static bool check_out(Invocation *invocation)
{
    const char *nearest = path_absolute(invocation->arena, invocation->options.out);
    while (!path_exists(nearest) && !str_equal(nearest, "/"))
        nearest = path_parent(invocation->arena, nearest);
    if (!path_is_folder(nearest))
        return error_set(&invocation->error, ERROR_INPUT, "--out: '%s' is not a folder", nearest);
    return access(nearest, W_OK | X_OK) == 0 ||
           error_errno(&invocation->error, ERROR_SYSTEM, "cannot write to '%s'", nearest);
}

/* With a NULL report, the node's last report is renamed to .old, so that `diff` on the folder cannot take it for
 * today's. */
static bool save(Invocation *invocation, const FleetNode *node, const json_t *report)
{
    if (invocation->options.dry_run)
        return true;
    Arena *arena = arena_new();
    Error *error = &invocation->error;
    const char *path = str_format(arena, "%s/%s.json", invocation->options.out, node->name);
    const bool stays = report && (!path_exists(path) || str_contains(file_text(arena, path), "\"schema\""));
    bool saved = stays || rename(path, str_format(arena, "%s.old", path)) == 0 || errno == ENOENT ||
                 error_errno(error, ERROR_SYSTEM, "cannot rename '%s'", path);
    if (saved && report)
        saved = folder_make(arena, invocation->options.out, error) &&
                file_replace(arena, path, format_json(arena, report), FILE_MODE_DATA, error);
    arena_free(arena);
    return saved;
}

static bool take_node(Invocation *invocation, const FleetPlan *plan, Comparison *comparison, FleetNode *node)
{
    json_t *result = invocation->report, *report = fleet_report_of(invocation->arena, node);
    if (!report) {
        fleet_add_unchecked(result, node);
        return save(invocation, node, NULL);
    }
    if (!invocation->options.redact)
        json_object_set_new(report, "host", tree_text(node->name));
    comparison_add(comparison, report, node->name, node->name);
    fleet_add_findings(result, node, report);
    if (plan->via == FLEET_VIA_SLURM && !invocation->options.root)
        fleet_add_hidden_gpus(result, node, report);
    if (!str_equal(tree_get_text(report, "verdict"), "pass"))
        json_array_append_new(json_object_get(result, "failed"), tree_text(node->name));
    const bool saved = save(invocation, node, report);
    json_decref(report);
    return saved;
}

static Status run(Invocation *invocation)
{
    const TraitFilter filter = {.ignored = invocation->options.ignore, .only = invocation->options.group_by};
    FleetPlan plan = {0};
    FleetNodes nodes = {0};
    if (!trait_filter_check(filter, &invocation->error) || !make_plan(invocation, &plan) || !check_out(invocation) ||
        !fleet_run(invocation->arena, &plan, &nodes, &invocation->error))
        return error_status(invocation);
    json_t *result = invocation->report;
    report_what_is_checked(invocation, NULL);
    static const char *const lists[] = {"groups", "differences", "findings", "failed", "not_checked", "hidden_gpus"};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        json_object_set_new(result, lists[i], json_array());
    Comparison *comparison = comparison_new(invocation->arena, filter);
    VEC_EACH (node, nodes)
        if (!take_node(invocation, &plan, comparison, node))
            return error_status(invocation);
    comparison_write(comparison, result);
    const bool passed = !json_array_size(json_object_get(result, "failed"));
    return passed && json_array_size(json_object_get(result, "not_checked")) ? STATUS_NO_VERDICT
                                                                             : conclude(invocation, passed);
}

const Subcommand subcommand_fleet = {
    .name = "fleet",
    .topic = TOPIC_SITE,
    .summary = "Check many nodes through Slurm or ClusterShell, and compare them.",
    .operands = "[-- SRUN OR CLUSH OPTIONS]",
    .example = "cucanary fleet --via slurm --nodes 'gpu[01-16]' --out reports -- --gres=gpu:1",
    .options = OPTIONS_EXAMINE | OPTIONS_FLEET | OPTIONS_DIFF | OPTIONS_OUT | OPTIONS_DRY_RUN,
    .passes_root_on = true,
    .run = run,
    .render = fleet_render,
};
