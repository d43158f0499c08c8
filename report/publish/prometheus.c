/* Gauges for the node exporter's text files. A series may appear only once in all of those, so each has a label that
 * tells its report from the others. */
#include "base/text.h"
#include "report/cell.h"
#include "report/formats.h"
#include "report/regressions.h"
#include "report/tree.h"

#include <time.h>

typedef enum {
    METRIC_VERDICT,
    METRIC_TIME,
    METRIC_DURATION,
    METRIC_TOOLCHAIN,
    METRIC_FINDINGS,
    METRIC_FINDING,
    METRIC_CANARY,
    METRIC_FIX,
    METRIC_PROPOSAL,
    METRIC_STACK,
    METRIC_STACK_FIXABLE,
    METRIC_STACK_CAUSE,
    METRIC_STACK_CHANGES,
    METRIC_REGRESSIONS,
    METRIC_NODE,
    METRIC_NODE_UNCHECKED,
    METRIC_GROUPS,
    METRIC_COUNT,
} Metric;

static const struct {
    const char *name, *help;
} metrics[METRIC_COUNT] = {
    {"verdict", "1 for the verdict of the run: pass, fail or none."},
    {"last_run_timestamp_seconds", "When the run ended."},
    {"run_duration_seconds", "How long the run took."},
    {"toolchain_info", "What was examined."},
    {"findings", "Findings by severity."},
    {"finding", "Findings by id. For a fleet, the nodes that have it."},
    {"canary_passed", "Whether a canary passed. One that was skipped has no sample."},
    {"fix_info", "A fix that was made."},
    {"proposal_info", "The line that build proposes."},
    {"stack_passed", "Whether a stack passes. One without a verdict has no sample."},
    {"stack_fixable", "Whether a stack fails and fix cures it."},
    {"stack_cause_info", "The first error or warning of a stack."},
    {"stack_changes", "Stacks that differ between two reports."},
    {"stack_regressions", "Stacks that passed in the baseline, and pass no longer."},
    {"node_passed", "Whether a node passed."},
    {"node_not_checked", "1 for a node that gave no verdict."},
    {"machine_groups", "Groups of equal machines."},
};

typedef struct {
    Arena *arena;
    const char *command, *report;
    json_t *samples[METRIC_COUNT]; /* from labels to a value, since a series may appear only once */
} Samples;

#define LABELS(...) ((const char *const[]){__VA_ARGS__, NULL})

static void add_label(Buf *key, const char *name, const char *value)
{
    Arena *arena = key->arena;
    const char *text = str_replace(arena, text_printable(arena, value ? value : ""), "\\", "\\\\");
    buf_format(key, "%s%s=\"%s\"", key->length ? "," : "", name, str_replace(arena, text, "\"", "\\\""));
}

/* `labels` alternates names and values. A value may be NULL. */
static void add(Samples *samples, Metric metric, double value, const char *const *labels)
{
    Buf key = {.arena = samples->arena};
    add_label(&key, "command", samples->command);
    for (; labels && *labels; labels += 2)
        add_label(&key, labels[0], labels[1]);
    add_label(&key, "report", samples->report);
    const double before = json_number_value(json_object_get(samples->samples[metric], buf_text(&key)));
    const bool counts = metric == METRIC_FINDINGS || metric == METRIC_FINDING;
    json_object_set_new(samples->samples[metric], buf_text(&key), json_real(counts ? before + value : value));
}

static void add_run(Samples *samples, const json_t *report)
{
    static const char *const verdicts[] = {"pass", "fail", "none"};
    const char *verdict = tree_get_text(report, "verdict"),
               *stamp = tree_get_text(json_object_get(report, "checked"), "time");
    struct tm parts = {0};
    for (size_t i = 0; i < COUNT_OF(verdicts); i++)
        add(samples, METRIC_VERDICT, str_equal(verdict ? verdict : "none", verdicts[i]),
            LABELS("verdict", verdicts[i]));
    add(samples, METRIC_TIME,
        (double)(stamp && strptime(stamp, "%Y-%m-%dT%H:%M:%SZ", &parts) ? timegm(&parts) : time(NULL)), NULL);
    if (json_object_get(report, "seconds"))
        add(samples, METRIC_DURATION, json_number_value(json_object_get(report, "seconds")), NULL);
}

static void add_examination(Samples *samples, const json_t *report)
{
    static const char *const severities[] = {"error", "warning", "note"};
    const json_t *facts = json_object_get(report, "facts"), *findings = json_object_get(report, "findings"), *item;
    const json_t *nvcc = json_object_get(facts, "nvcc"), *compiler = json_object_get(facts, "host_compiler");
    const StrList modules = tree_get_texts(samples->arena, json_object_get(report, "checked"), "modules");
    size_t index;
    if (facts)
        add(samples, METRIC_TOOLCHAIN, 1,
            LABELS("nvcc", tree_get_text(nvcc, "path"), "cuda", tree_get_text(nvcc, "version"), "compiler",
                   tree_get_text(compiler, "vendor"), "compiler_version", tree_get_text(compiler, "version"), "modules",
                   strlist_join(samples->arena, modules, " ")));
    for (size_t i = 0; findings && i < COUNT_OF(severities); i++)
        add(samples, METRIC_FINDINGS, 0, LABELS("severity", severities[i]));
    json_array_foreach (findings, index, item) {
        const char *severity = tree_get_text(item, "severity");
        const size_t hosts = json_array_size(json_object_get(item, "hosts"));
        add(samples, METRIC_FINDINGS, 1, LABELS("severity", severity));
        add(samples, METRIC_FINDING, hosts ? (double)hosts : 1,
            LABELS("id", tree_get_text(item, "id"), "severity", severity));
    }
    json_array_foreach (json_object_get(report, "canaries"), index, item)
        if (!str_equal(tree_get_text(item, "status"), "skip"))
            add(samples, METRIC_CANARY, str_equal(tree_get_text(item, "status"), "pass"),
                LABELS("id", tree_get_text(item, "id"), "required",
                       json_is_true(json_object_get(item, "required")) ? "true" : "false"));
}

static void add_changes(Samples *samples, const json_t *report)
{
    const json_t *proposal = json_object_get(report, "proposal"), *fix;
    size_t index;
    json_array_foreach (json_object_get(report, "fixes"), index, fix)
        add(samples, METRIC_FIX, 1, LABELS("id", tree_get_text(fix, "id"), "summary", tree_get_text(fix, "summary")));
    if (json_is_object(proposal))
        add(samples, METRIC_PROPOSAL, 1,
            LABELS("line", tree_get_text(proposal, "command"), "summary", tree_get_text(proposal, "summary"), "tried",
                   json_is_true(json_object_get(proposal, "tried")) ? "true" : "false"));
}

static void add_stack(Samples *samples, const json_t *cell)
{
    Arena *arena = samples->arena;
    const char *name = cell_name(arena, cell);
    if (cell_state(cell) != CELL_UNTRIED)
        add(samples, METRIC_STACK, cell_passes(cell),
            LABELS("stack", name, "toolkit", cell_toolkit(arena, cell), "compiler", cell_compiler(arena, cell), "mpi",
                   cell_mpi(arena, cell)));
    add(samples, METRIC_STACK_FIXABLE, cell_state(cell) == CELL_FIXABLE, LABELS("stack", name));
    if (cell_cause(cell))
        add(samples, METRIC_STACK_CAUSE, 1, LABELS("stack", name, "id", tree_get_text(cell_cause(cell), "id")));
}

static void add_stacks(Samples *samples, const json_t *report)
{
    const json_t *cell;
    size_t index;
    if (json_is_object(json_object_get(report, "stack")))
        add_stack(samples, json_object_get(report, "stack"));
    json_array_foreach (json_object_get(report, json_object_get(report, "cells") ? "cells" : "rejected"), index, cell)
        add_stack(samples, cell);
    for (const StackChangeName *change = stack_change_names;
         json_object_get(report, "broke") && change < stack_change_names + STACK_CHANGE_COUNT; change++)
        add(samples, METRIC_STACK_CHANGES, (double)json_array_size(json_object_get(report, change->key)),
            LABELS("change", change->key));
    for (Regression kind = 0; json_object_get(report, "regressions") && kind < REGRESSION_KINDS; kind++)
        add(samples, METRIC_REGRESSIONS, (double)regressions_count(report, kind),
            LABELS("change", regression_names[kind]));
}

/* A group fails if any of its machines does, so a fleet's own list of failures comes last and corrects that. */
static void add_machines(Samples *samples, const json_t *report)
{
    const json_t *groups = json_object_get(report, "groups"), *failed = json_object_get(report, "failed"), *entry,
                 *host;
    size_t index, place;
    if (groups)
        add(samples, METRIC_GROUPS, (double)json_array_size(groups), NULL);
    json_array_foreach (groups, index, entry)
        json_array_foreach (json_object_get(entry, "hosts"), place, host)
            if (tree_get_text(entry, "verdict"))
                add(samples, METRIC_NODE, failed || str_equal(tree_get_text(entry, "verdict"), "pass"),
                    LABELS("node", json_string_value(host)));
    json_array_foreach (failed, index, host)
        add(samples, METRIC_NODE, 0, LABELS("node", json_string_value(host)));
    json_array_foreach (json_object_get(report, "not_checked"), index, entry)
        json_array_foreach (json_object_get(entry, "hosts"), place, host)
            add(samples, METRIC_NODE_UNCHECKED, 1,
                LABELS("node", json_string_value(host), "state", tree_get_text(entry, "state")));
}

/* The "report" label when the output file's name is unknown. It holds no version, so that a series outlives an
 * update. */
static const char *what_was_checked(Arena *arena, const json_t *report)
{
    const json_t *checked = json_object_get(report, "checked");
    StrList words = STRLIST(arena, tree_get_text(report, "root"));
    STRLIST_ADD(arena, &words, tree_get_text(json_object_get(json_object_get(report, "facts"), "nvcc"), "path"));
    strlist_extend(arena, &words, tree_get_texts(arena, checked, "modules"));
    strlist_extend(arena, &words, tree_get_texts(arena, checked, "options"));
    return strlist_join(arena, words, " ");
}

const char *format_prometheus(Arena *arena, const json_t *report, const char *command, const char *file_name)
{
    Samples samples = {arena, command, file_name ? file_name : what_was_checked(arena, report)};
    Buf text = {.arena = arena};
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        samples.samples[metric] = tree_kept_by(arena, json_object());
    add_run(&samples, report);
    add_examination(&samples, report);
    add_changes(&samples, report);
    add_stacks(&samples, report);
    add_machines(&samples, report);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        const char *name = metrics[metric].name, *labels;
        const json_t *value;
        if (json_object_size(samples.samples[metric]))
            buf_format(&text, "# HELP cucanary_%s %s\n# TYPE cucanary_%s gauge\n", name, metrics[metric].help, name);
        json_object_foreach (samples.samples[metric], labels, value)
            buf_format(&text, "cucanary_%s{%s} %.15g\n", name, labels, json_number_value(value));
    }
    return buf_text(&text);
}
