#include "report/publish/outline.h"

#include "base/text.h"
#include "formats/nodeset.h"
#include "report/comparison.h"
#include "report/examination.h"
#include "report/mpi.h"
#include "report/regressions.h"
#include "report/tree.h"

#define ADD_ROW(arena, section, ...)                                                                                   \
    add_row(arena, section, (const Field[]){__VA_ARGS__}, sizeof((const Field[]){__VA_ARGS__}) / sizeof(Field))

static void add_row(Arena *arena, Section *section, const Field *fields, size_t count)
{
    Row row = {0};
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(arena, &row, fields[i]);
    VEC_PUSH(arena, &section->rows, row);
}

Field state_field(CellState state)
{
    static const Field fields[CELL_STATE_COUNT] = {[CELL_WORKS] = {"works", TONE_GOOD},
                                                   [CELL_WARNS] = {"warning", TONE_WARN},
                                                   [CELL_FIXABLE] = {"fixable", TONE_FIXABLE},
                                                   [CELL_FAILS] = {"fails", TONE_BAD},
                                                   [CELL_UNTRIED] = {"no verdict", TONE_UNKNOWN}};
    return fields[state];
}

Field cell_field(const json_t *cell)
{
    const CellState state = cell_state(cell);
    static const char *const unproven[CELL_STATE_COUNT] = {
        [CELL_WORKS] = "passed --quick", [CELL_FIXABLE] = "may be fixable"};
    return cell_is_quick(cell) && unproven[state] ? (Field){unproven[state], state_field(state).tone}
                                                  : state_field(state);
}

Tone severity_tone(const json_t *finding)
{
    const char *severity = tree_get_text(finding, "severity");
    return str_equal(severity, "error") ? TONE_BAD : str_equal(severity, "warning") ? TONE_WARN : TONE_UNKNOWN;
}

const char *cell_cured_line(Arena *arena, const json_t *cell)
{
    const char *line = cell_load(arena, cell);
    return str_contains(line, "cucanary env") ? line : str_format(arena, "%s && eval \"$(cucanary env)\"", line);
}

static Field verdict_field(const json_t *object)
{
    const char *verdict = tree_get_text(object, "verdict");
    return str_equal(verdict, "pass")   ? (Field){"pass", TONE_GOOD}
           : str_equal(verdict, "fail") ? (Field){"fail", TONE_BAD}
                                        : (Field){"no verdict", TONE_UNKNOWN};
}

static void add_about(Outline *outline, const char *label, const char *value, bool is_code)
{
    if (!str_is_empty(value))
        ADD_ROW(outline->arena, &outline->about, {label}, {value, .is_code = is_code});
}

static void add_section(Outline *outline, Section section)
{
    if (section.rows.count || json_array_size(section.items) || !str_is_empty(section.text))
        VEC_PUSH(outline->arena, &outline->sections, section);
}

static void add_stacks(Outline *outline, const char *title, const json_t *cells)
{
    size_t index;
    const json_t *cell;
    json_array_foreach (cells, index, cell)
        VEC_PUSH(outline->arena, &outline->stacks, cell);
    add_section(outline, (Section){SECTION_STACKS, title, .items = cells});
}

static void add_findings(Outline *outline, const json_t *report)
{
    add_section(outline, (Section){SECTION_FINDINGS, "Findings", .items = json_object_get(report, "findings")});
}

static void add_what_was_checked(Outline *outline, const json_t *report)
{
    Arena *arena = outline->arena;
    const json_t *checked = json_object_get(report, "checked");
    add_about(outline, "Checked", report_time(arena, report), false);
    add_about(outline, "System", report_system(arena, report), false);
    add_about(outline, "Modules", strlist_join(arena, tree_get_texts(arena, checked, "modules"), " "), true);
    add_about(outline, "Options", text_shell_line(arena, tree_get_texts(arena, checked, "options")), true);
}

static const char *versioned(Arena *arena, const char *name, const json_t *tool)
{
    const char *version = tree_get_text(tool, "version"), *path = tree_get_text(tool, "path");
    return path ? str_format(arena, "%s %s, %s", name ? name : "unknown", version ? version : "?", path) : NULL;
}

static const char *tally_of(Arena *arena, const json_t *report)
{
    Page page = {arena, {.arena = arena}};
    page_tally(&page, report);
    return buf_text(&page.text);
}

static void outline_check(Outline *outline, const json_t *report)
{
    Arena *arena = outline->arena;
    const json_t *facts = json_object_get(report, "facts"), *host = json_object_get(facts, "host_compiler"), *item;
    size_t index;
    outline->title = "CUDA toolchain";
    outline->headline.text = tally_of(arena, report);
    add_about(outline, "Toolkit", versioned(arena, "CUDA", json_object_get(facts, "nvcc")), false);
    add_about(outline, "Host compiler", versioned(arena, tree_get_text(host, "vendor"), host), false);
    add_about(outline, "MPI", mpi_headline(arena, json_object_get(facts, "mpi")), false);
    add_about(outline, "Builds for", cell_arch_range(arena, facts), false);
    StrList gpus = {0};
    json_array_foreach (json_object_get(facts, "gpus"), index, item)
        STRLIST_ADD(arena, &gpus, strlist_has(gpus, tree_get_text(item, "name")) ? NULL : tree_get_text(item, "name"));
    add_about(outline, "GPUs", strlist_join(arena, gpus, ", "), false);
    add_findings(outline, report);
    Section table = {SECTION_TABLE, "Canaries", STRLIST(arena, "Result", "Canary", "Reason")};
    json_array_foreach (json_object_get(report, "canaries"), index, item) {
        const char *status = tree_get_text(item, "status");
        const Tone failure = json_is_true(json_object_get(item, "required")) ? TONE_BAD : TONE_WARN;
        ADD_ROW(arena, &table,
                {status, str_equal(status, "pass")   ? TONE_GOOD
                         : str_equal(status, "fail") ? failure
                                                     : TONE_UNKNOWN},
                {tree_get_text(item, "title")}, {tree_get_text(item, "reason")});
    }
    add_section(outline, table);
}

static void outline_matrix(Outline *outline, const json_t *report)
{
    Arena *arena = outline->arena;
    const json_t *cells = json_object_get(report, "cells");
    const json_t *entry;
    size_t index;
    Section table = {SECTION_TABLE, "Regressions", STRLIST(arena, "Change", "Stack", "Reason")};
    outline->title = "CUDA stacks";
    outline->headline.text =
        str_format(arena, "%s%s", cells_tally(arena, cells, "stack"), regressions_tally(arena, report));
    json_array_foreach (json_object_get(report, "regressions"), index, entry)
        ADD_ROW(arena, &table, {tree_get_text(entry, "change"), TONE_BAD},
                {tree_get_text(entry, "stack"), .is_code = true}, {tree_get_text(entry, "reason")});
    add_section(outline, table);
    add_findings(outline, report);
    add_stacks(outline, "Stacks", cells);
}

static void outline_pick(Outline *outline, const json_t *report)
{
    json_t *stack = json_object_get(report, "stack");
    outline->title = "What to load";
    outline->headline.text =
        json_is_object(stack) ? cell_versions(outline->arena, stack)
                              : str_format(outline->arena, "No stack passes%s",
                                           cells_cured(outline->arena, json_object_get(report, "rejected"), "of them"));
    if (json_is_object(stack))
        add_stacks(outline, cell_is_quick(stack) ? "Passed --quick" : "Proven",
                   tree_kept_by(outline->arena, json_pack("[O]", stack)));
    add_stacks(outline, "Rejected", json_object_get(report, "rejected"));
    add_findings(outline, report);
}

static void outline_stack_changes(Outline *outline, const json_t *report)
{
    Arena *arena = outline->arena;
    outline->title = "Changes to the CUDA stacks";
    outline->headline.text = stack_changes_tally(arena, report);
    add_about(outline, "Before", stack_changes_side(arena, json_object_get(report, "before")), false);
    add_about(outline, "After", stack_changes_side(arena, json_object_get(report, "after")), false);
    for (const StackChangeName *change = stack_change_names; change < stack_change_names + STACK_CHANGE_COUNT; change++)
        add_stacks(outline, change->title, json_object_get(report, change->key));
}

static Field hosts_field(Arena *arena, const json_t *object)
{
    return (Field){nodeset_fold(arena, tree_get_texts(arena, object, "hosts")), .is_code = true};
}

static void add_differences(Outline *outline, const json_t *report)
{
    enum { VALUE_WIDTH = 600 };
    Arena *arena = outline->arena;
    Section table = {SECTION_TABLE, "Differences", STRLIST(arena, "Key", "Machines", "Value")};
    const json_t *difference, *variant;
    size_t index, place;
    json_array_foreach (json_object_get(report, "differences"), index, difference)
        json_array_foreach (json_object_get(difference, "values"), place, variant)
            ADD_ROW(
                arena, &table, {place ? NULL : tree_get_text(difference, "key"), .is_code = true},
                hosts_field(arena, variant),
                {text_shorten(arena, comparison_value_text(arena, json_object_get(variant, "value")), VALUE_WIDTH)});
    add_section(outline, table);
}

static void outline_machines(Outline *outline, const json_t *report)
{
    Arena *arena = outline->arena;
    Section table = {SECTION_TABLE, "Groups of equal machines",
                     STRLIST(arena, "Verdict", "Machines", "Count", "Errors")};
    Section gaps = {SECTION_TABLE, "Not checked", STRLIST(arena, "State", "Machines", "Reason")};
    const json_t *groups = json_object_get(report, "groups"), *entry;
    const StrList hidden = tree_get_texts(arena, report, "hidden_gpus");
    size_t index, machines = 0, failing = 0, unchecked = 0;
    json_array_foreach (groups, index, entry) {
        const size_t count = json_array_size(json_object_get(entry, "hosts"));
        machines += count;
        failing += verdict_field(entry).tone == TONE_BAD ? count : 0;
        ADD_ROW(arena, &table, verdict_field(entry), hosts_field(arena, entry), {str_format(arena, "%zu", count)},
                {strlist_join(arena, tree_get_texts(arena, entry, "errors"), ", ")});
    }
    json_array_foreach (json_object_get(report, "not_checked"), index, entry) {
        unchecked += json_array_size(json_object_get(entry, "hosts"));
        ADD_ROW(arena, &gaps, {tree_get_text(entry, "state"), TONE_UNKNOWN}, hosts_field(arena, entry),
                {tree_get_text(entry, "reason")});
    }
    if (hidden.count)
        ADD_ROW(arena, &gaps, {"GPUs", TONE_UNKNOWN}, {nodeset_fold(arena, hidden), .is_code = true},
                {"the job saw fewer GPUs than there are"});
    failing = json_object_get(report, "failed") ? json_array_size(json_object_get(report, "failed")) : failing;
    outline->title = "CUDA toolchains by machine";
    outline->headline.text = str_format(arena, "%s in %s, %zu failing%s", counted(arena, machines, "machine"),
                                        counted(arena, json_array_size(groups), "group"), failing,
                                        unchecked ? str_format(arena, "; %zu more not checked", unchecked) : "");
    add_section(outline, table);
    add_section(outline, gaps);
    add_findings(outline, report);
    add_differences(outline, report);
}

static bool same_text(const char *a, const char *b)
{
    return a == b || str_equal(a, b);
}

/* Two stacks may agree in all three parts, as under two releases of a site's tree. The second gets a row of its own. */
static void place_in_grid(Arena *arena, Grid *grid, const json_t *cell)
{
    const char *toolkit = cell_toolkit(arena, cell), *compiler = cell_compiler(arena, cell),
               *mpi = cell_mpi(arena, cell);
    size_t column = 0, after = grid->rows.count;
    while (column + 1 < grid->toolkits.count && !str_equal(grid->toolkits.items[column], toolkit))
        column++;
    VEC_EACH (row, grid->rows) {
        if (!str_equal(row->compiler, compiler))
            continue;
        after = (size_t)(row - grid->rows.items) + 1;
        if (same_text(row->mpi, mpi) && !row->cells[column]) {
            row->cells[column] = cell;
            return;
        }
    }
    const GridRow added = {compiler, mpi, arena_alloc(arena, grid->toolkits.count * sizeof(const json_t *))};
    added.cells[column] = cell;
    VEC_PUSH(arena, &grid->rows, added);
    for (size_t i = grid->rows.count - 1; i > after; i--)
        grid->rows.items[i] = grid->rows.items[i - 1];
    grid->rows.items[after] = added;
}

Outline outline_of(Arena *arena, const json_t *report, const char *plain)
{
    const char *command = tree_get_text(report, "command"), *error = tree_get_text(report, "error");
    Outline outline = {arena, str_format(arena, "cucanary %s", command ? command : "error"),
                       .headline = verdict_field(report)};
    /* These two are about other machines than the one that wrote them. */
    outline.host = str_equal(command, "diff") || str_equal(command, "fleet") ? NULL : tree_get_text(report, "host");
    add_what_was_checked(&outline, report);
    add_section(&outline, (Section){SECTION_TEXT, "Why there is no verdict", .text = error});
    if (str_equal(command, "check"))
        outline_check(&outline, report);
    else if (str_equal(command, "matrix"))
        outline_matrix(&outline, report);
    else if (str_equal(command, "pick"))
        outline_pick(&outline, report);
    else if (json_object_get(report, "broke"))
        outline_stack_changes(&outline, report);
    else if (json_object_get(report, "groups"))
        outline_machines(&outline, report);
    else
        add_section(&outline, (Section){SECTION_TEXT, "Report", .text = plain});
    if (outline.headline.tone == TONE_UNKNOWN && str_equal(command, "check"))
        outline.headline.text = str_format(arena, "%s, but no verdict", outline.headline.text);
    VEC_EACH (cell, outline.stacks)
        strlist_push_new(arena, &outline.grid.toolkits, cell_toolkit(arena, *cell));
    VEC_EACH (cell, outline.stacks)
        if (outline.stacks.count > 1)
            place_in_grid(arena, &outline.grid, *cell);
    return outline;
}
