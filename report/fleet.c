#include "report/fleet.h"

#include "formats/nodeset.h"
#include "report/comparison.h"
#include "report/examination.h"
#include "report/tree.h"

static size_t count_hosts(const json_t *list)
{
    size_t index, count = 0;
    const json_t *entry;
    json_array_foreach (list, index, entry)
        count += json_array_size(json_object_get(entry, "hosts"));
    return count;
}

static void render_findings(Page *page, const json_t *result)
{
    size_t index;
    const json_t *findings = json_object_get(result, "findings"), *finding;
    json_array_foreach (findings, index, finding) {
        const json_t *hosts = json_object_get(finding, "hosts");
        page_finding(page, finding);
        if (json_array_size(hosts) > 1)
            page_line(page, "  on %s; the details are from %s", comparison_hosts_text(page, finding),
                      json_string_value(json_array_get(hosts, 0)));
        else
            page_line(page, "  on %s", comparison_hosts_text(page, finding));
    }
}

static void render_unchecked(Page *page, const json_t *result)
{
    size_t index;
    const json_t *unchecked = json_object_get(result, "not_checked"), *entry;
    page_gap(page);
    json_array_foreach (unchecked, index, entry) {
        page_add(page, STYLE_WARN, "not checked");
        page_line(page, ": %s (%s): %s", comparison_hosts_text(page, entry), tree_get_text(entry, "state"),
                  strlist_join(page->arena, str_split(page->arena, tree_get_text(entry, "reason"), "\n"), " "));
    }
    const StrList hidden = tree_get_texts(page->arena, result, "hidden_gpus");
    if (hidden.count) {
        page_add(page, STYLE_WARN, "GPUs not checked");
        page_line(page, ": the job saw fewer GPUs than there are on %s", nodeset_fold(page->arena, hidden));
        page_line(page, "  a job's limits hide the GPUs that it did not ask for: add -- --gres=gpu:COUNT");
    }
}

void fleet_render(Page *page, const json_t *result)
{
    comparison_render_groups(page, result);
    if (page->verbosity != VERBOSITY_QUIET)
        comparison_render_differences(page, result);
    render_findings(page, result);
    render_unchecked(page, result);
    if (page->verbosity == VERBOSITY_QUIET)
        return;
    const size_t checked = count_hosts(json_object_get(result, "groups"));
    const size_t unchecked = count_hosts(json_object_get(result, "not_checked"));
    const size_t failed = json_array_size(json_object_get(result, "failed"));
    page_gap(page);
    page_checked(page, result);
    page_line(page, "%s: %zu passed, %zu failed, %zu not checked", counted(page->arena, checked + unchecked, "node"),
              checked - failed, failed, unchecked);
}
