#include "site/fleet/results.h"

#include "report/saved.h"
#include "report/tree.h"

json_t *fleet_report_of(Arena *arena, FleetNode *node)
{
    if (node->state != FLEET_ANSWERED)
        return NULL;
    Error error = {0};
    json_t *report = saved_parse(arena, "its answer", buf_text(&node->answer), node->answer.length, &error);
    if (report && tree_get_text(report, "verdict"))
        return report;
    const char *complaint =
        report ? str_copy(arena, tree_get_text(report, "error")) : str_after(error.message, "not a report: ");
    json_decref(report);
    node->state = FLEET_ERROR;
    if (node->answer.length)
        node->reason = str_copy(arena, complaint    ? complaint
                                       : error.kind ? error.message
                                                    : "its report has no verdict");
    return NULL;
}

static void add_host(json_t *entry, const FleetNode *node)
{
    json_t *hosts = json_object_get(entry, "hosts");
    if (!str_equal(json_string_value(json_array_get(hosts, json_array_size(hosts) - 1)), node->name))
        json_array_append_new(hosts, tree_text(node->name));
}

/* The entry of `list` that agrees with `wanted` in the members `first` and `second`. If there is none, a copy with no
 * hosts is added: at the end, or with `at_front` after the leading entries that agree in `second`. */
static json_t *entry_like(json_t *list, const json_t *wanted, const char *first, const char *second, bool at_front)
{
    size_t index;
    json_t *entry;
    json_array_foreach (list, index, entry)
        if (json_equal(json_object_get(entry, first), json_object_get(wanted, first)) &&
            json_equal(json_object_get(entry, second), json_object_get(wanted, second)))
            return entry;
    entry = json_deep_copy(wanted);
    json_object_set_new(entry, "hosts", json_array());
    for (index = 0; index < json_array_size(list); index++)
        if (at_front &&
            !json_equal(json_object_get(json_array_get(list, index), second), json_object_get(wanted, second)))
            break;
    json_array_insert_new(list, index, entry);
    return entry;
}

void fleet_add_findings(json_t *result, const FleetNode *node, const json_t *report)
{
    size_t index;
    const json_t *findings = json_object_get(report, "findings"), *finding;
    json_array_foreach (findings, index, finding) {
        const char *severity = tree_get_text(finding, "severity");
        const bool is_error = str_equal(severity, "error");
        if (is_error || str_equal(severity, "warning"))
            add_host(entry_like(json_object_get(result, "findings"), finding, "id", "severity", is_error), node);
    }
}

void fleet_add_hidden_gpus(json_t *result, const FleetNode *node, const json_t *report)
{
    if (json_array_size(json_object_get(json_object_get(report, "facts"), "gpus")) < (size_t)node->gpus_installed)
        json_array_append_new(json_object_get(result, "hidden_gpus"), tree_text(node->name));
}

void fleet_add_unchecked(json_t *result, const FleetNode *node)
{
    /* Without the node's own name, a thousand refused connections are one entry. */
    json_t *wanted = json_pack("{ss so}", "state", fleet_state_name(node->state), "reason", tree_text(node->reason));
    tree_substitute(json_object_get(wanted, "reason"), (Substitution){node->name, "NODE", true});
    add_host(entry_like(json_object_get(result, "not_checked"), wanted, "state", "reason", false), node);
    json_decref(wanted);
}
