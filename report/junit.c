#include "formats/nodeset.h"
#include "report/cell.h"
#include "report/formats.h"
#include "report/markup.h"
#include "report/regressions.h"
#include "report/tree.h"

typedef struct {
    Buf cases;
    size_t tests, failures, errors, skipped;
} Suite;

/* `element` is "failure", "error" or "skipped"; NULL passes, with the message as its output. */
static void add_case(Suite *suite, const char *group, const char *name, double seconds, const char *element,
                     const char *message, const char *details)
{
    Arena *arena = suite->cases.arena;
    suite->tests++;
    suite->failures += str_equal(element, "failure");
    suite->errors += str_equal(element, "error");
    suite->skipped += str_equal(element, "skipped");
    buf_format(&suite->cases, "    <testcase classname=\"cucanary.%s\" name=\"%s\" time=\"%.3f\">", group,
               markup_escaped(arena, name), seconds);
    if (element)
        buf_format(&suite->cases, "<%s message=\"%s\">%s</%s>", element, markup_escaped(arena, message),
                   markup_escaped(arena, details), element);
    else if (message)
        buf_format(&suite->cases, "<system-out>%s&#10;%s</system-out>", markup_escaped(arena, message),
                   markup_escaped(arena, details));
    buf_add(&suite->cases, "</testcase>\n");
}

static void add_canaries(Suite *suite, const json_t *report, bool failed)
{
    size_t index;
    const json_t *canaries = json_object_get(report, "canaries"), *canary;
    json_array_foreach (canaries, index, canary) {
        const char *status = tree_get_text(canary, "status");
        /* CI shows any failure as red, so a failure that the verdict tolerates is marked as skipped. */
        const bool counts = str_equal(status, "fail") && failed && json_is_true(json_object_get(canary, "required"));
        add_case(suite, "canary", tree_get_text(canary, "id"), json_number_value(json_object_get(canary, "seconds")),
                 counts                      ? "failure"
                 : str_equal(status, "pass") ? NULL
                                             : "skipped",
                 tree_get_text(canary, "reason"), tree_get_text(canary, "output"));
    }
}

static void add_findings(Suite *suite, const json_t *report, bool failed)
{
    Arena *arena = suite->cases.arena;
    size_t index;
    const json_t *findings = json_object_get(report, "findings"), *finding;
    const bool strict = failed && !str_equal(tree_get_text(json_array_get(findings, 0), "severity"), "error");
    json_array_foreach (findings, index, finding) {
        const char *severity = tree_get_text(finding, "severity");
        StrList details = tree_get_texts(arena, finding, "evidence");
        STRLIST_ADD(arena, &details, tree_get_text(finding, "remedy"));
        const char *hosts = nodeset_fold(arena, tree_get_texts(arena, finding, "hosts"));
        const char *name = str_is_empty(hosts) ? tree_get_text(finding, "id")
                                               : str_format(arena, "%s on %s", tree_get_text(finding, "id"), hosts);
        const bool counts = failed && (str_equal(severity, "error") || (strict && str_equal(severity, "warning")));
        add_case(suite, "finding", name, 0, counts ? "failure" : NULL,
                 str_format(arena, "%s: %s", severity, tree_get_text(finding, "summary")),
                 strlist_join(arena, details, "\n"));
    }
}

static bool has_regressed(const json_t *report, const char *stack)
{
    size_t index;
    const json_t *entry;
    json_array_foreach (json_object_get(report, "regressions"), index, entry)
        if (str_equal(tree_get_text(entry, "stack"), stack))
            return true;
    return false;
}

/* As with canaries, a failure that the verdict tolerates is marked as skipped. */
static void add_stacks(Suite *suite, const json_t *report, bool failed)
{
    Arena *arena = suite->cases.arena;
    size_t index;
    const json_t *regressions = json_object_get(report, "regressions"), *entry;
    json_array_foreach (json_object_get(report, "cells"), index, entry) {
        const char *name = cell_name(arena, entry);
        const bool counts =
            failed && cell_state(entry) != CELL_UNTRIED && (!regressions || has_regressed(report, name));
        add_case(suite, "stack", name, 0,
                 cell_passes(entry) ? NULL
                 : counts           ? "failure"
                                    : "skipped",
                 cell_reason(arena, entry), cell_load(arena, entry));
    }
    json_array_foreach (regressions, index, entry)
        if (str_equal(tree_get_text(entry, "change"), regression_names[REGRESSION_GONE]))
            add_case(suite, "stack", tree_get_text(entry, "stack"), 0, "failure", tree_get_text(entry, "reason"), NULL);
}

/* A green build must not hide that it was changed. */
static void add_changes(Suite *suite, const json_t *report)
{
    size_t index;
    const json_t *fixes = json_object_get(report, "fixes"), *renamings = json_object_get(report, "set_aside"), *entry;
    const json_t *proposal = json_object_get(report, "proposal");
    json_array_foreach (fixes, index, entry)
        add_case(suite, "fix", tree_get_text(entry, "id"), 0, NULL, tree_get_text(entry, "summary"),
                 tree_get_text(report, "folder"));
    json_array_foreach (renamings, index, entry)
        add_case(suite, "set-aside", tree_get_text(entry, "from"), 0, NULL, "renamed to", tree_get_text(entry, "to"));
    if (json_is_object(proposal))
        add_case(suite, "run", "proposal", 0, NULL, tree_get_text(proposal, "summary"),
                 tree_get_text(proposal, "command"));
}

/* A node of a fleet that gave no verdict must not leave CI green. */
static void add_unchecked(Suite *suite, const json_t *report)
{
    Arena *arena = suite->cases.arena;
    size_t index;
    const json_t *unchecked = json_object_get(report, "not_checked"), *entry;
    json_array_foreach (unchecked, index, entry)
        add_case(suite, "not-checked", tree_get_text(entry, "state"), 0, "error", tree_get_text(entry, "reason"),
                 strlist_join(arena, tree_get_texts(arena, entry, "hosts"), " "));
}

const char *format_junit(Arena *arena, const json_t *report)
{
    Suite suite = {.cases = {.arena = arena}};
    const char *error = tree_get_text(report, "error"), *command = tree_get_text(report, "command");
    const bool failed = str_equal(tree_get_text(report, "verdict"), "fail");
    add_canaries(&suite, report, failed);
    add_stacks(&suite, report, failed);
    add_findings(&suite, report, failed && !json_object_get(report, "regressions"));
    add_unchecked(&suite, report);
    if (error)
        add_case(&suite, "run", "verdict", 0, "error", error, NULL);
    else if (!suite.tests || (failed && !suite.failures))
        add_case(&suite, "run", "verdict", 0, failed ? "failure" : NULL, failed ? "the verdict is fail" : NULL,
                 format_json(arena, report));
    add_changes(&suite, report);
    return str_format(
        arena,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        "  <testsuite name=\"cucanary%s%s\" hostname=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" "
        "skipped=\"%zu\">\n%s  </testsuite>\n</testsuites>\n",
        command ? " " : "", markup_escaped(arena, command), markup_escaped(arena, tree_get_text(report, "host")),
        suite.tests, suite.failures, suite.errors, suite.skipped, buf_text(&suite.cases));
}
