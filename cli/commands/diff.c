#include "cli/subcommand.h"
#include "report/comparison.h"
#include "report/saved.h"
#include "report/stack_changes.h"
#include "report/tree.h"

static json_t *read_report(Invocation *invocation, const char *file)
{
    Arena *reading = arena_new();
    json_t *report = saved_read_for_diff(reading, file, &invocation->error);
    arena_free(reading);
    return report;
}

/* `first` is the report of the first file, and the rest are read here. */
static bool add_reports(Invocation *invocation, Comparison *comparison, StrList files, json_t *first)
{
    VEC_EACH (file, files) {
        json_t *report = file == files.items ? json_incref(first) : read_report(invocation, *file);
        if (saved_is_matrix(report))
            error_set(&invocation->error, ERROR_INPUT, "%s: a report of 'matrix' compares only with one other such",
                      *file);
        else if (report)
            comparison_add(comparison, report, saved_host(invocation->arena, report, *file), *file);
        json_decref(report);
        if (invocation->error.kind)
            return false;
    }
    return true;
}

static Status compare_stacks(Invocation *invocation, StrList files, json_t *before)
{
    const Options *options = &invocation->options;
    if (files.count != 2)
        return usage_error(invocation, "%s is a report of 'matrix': name two of those, the earlier one first",
                           files.items[0]);
    if (options->ignore.count || options->group_by.count)
        return usage_error(invocation, "--ignore and --group-by do not apply to reports of 'matrix'");
    json_t *after = tree_kept_by(invocation->arena, read_report(invocation, files.items[1]));
    if (!after)
        return error_status(invocation);
    if (!saved_is_matrix(after))
        return usage_error(invocation, "%s is a report of 'matrix', and %s is not", files.items[0], files.items[1]);
    return conclude(invocation, stack_changes_write(invocation->arena, (SavedMatrix){files.items[0], before},
                                                    (SavedMatrix){files.items[1], after}, invocation->report));
}

static Status run(Invocation *invocation)
{
    const Options *options = &invocation->options;
    const TraitFilter filter = {.ignored = options->ignore, .only = options->group_by};
    StrList files = {0};
    if (!options->operands.count)
        return usage_error(invocation, "name the reports to compare, or a folder of them; 'cucanary --format json "
                                       "--output FILE' saves one");
    if (!trait_filter_check(filter, &invocation->error) ||
        !saved_list(invocation->arena, options->operands, &files, &invocation->error))
        return error_status(invocation);
    json_t *first = tree_kept_by(invocation->arena, read_report(invocation, files.items[0]));
    if (!first)
        return error_status(invocation);
    if (saved_is_matrix(first))
        return compare_stacks(invocation, files, first);
    Comparison *comparison = comparison_new(invocation->arena, filter);
    if (!add_reports(invocation, comparison, files, first) || !comparison_check_keys(comparison, &invocation->error))
        return error_status(invocation);
    return conclude(invocation, comparison_write(comparison, invocation->report));
}

static void render_machines(Page *page, const json_t *report)
{
    const size_t differences = json_array_size(json_object_get(report, "differences"));
    if (page->verbosity == VERBOSITY_QUIET && !differences)
        return;
    comparison_render_groups(page, report);
    if (page->verbosity == VERBOSITY_QUIET)
        return;
    comparison_render_differences(page, report);
    page_gap(page);
    if (differences)
        page_line(page, "%s, %s", counted(page->arena, json_array_size(json_object_get(report, "groups")), "group"),
                  counted(page->arena, differences, "difference"));
    else
        page_line(page, "no differences");
}

static void render(Page *page, const json_t *report)
{
    if (json_object_get(report, "groups"))
        render_machines(page, report);
    else
        page_stack_changes(page, report);
}

const Subcommand subcommand_diff = {
    .name = "diff",
    .topic = TOPIC_SITE,
    .summary = "Group equal machines by their saved reports; for two of matrix, list the stacks that changed.",
    .operands = "REPORT...",
    .example = "cucanary diff --ignore facts.gpus reports/",
    .options = OPTIONS_OUTPUT | OPTIONS_DIFF,
    .run = run,
    .render = render,
};
