#include "report/matrix.h"

#include "report/cell.h"
#include "report/examination.h"
#include "report/regressions.h"
#include "report/tree.h"

#include <string.h>

static const char *row_label(Arena *arena, const json_t *cell)
{
    const char *mpi = cell_mpi(arena, cell), *compiler = cell_compiler(arena, cell);
    return mpi ? str_format(arena, "%s, %s", compiler, mpi) : compiler;
}

static const char *cell_text(Arena *arena, const json_t *cell, Style *style)
{
    const CellState state = cell_state(cell);
    *style = state == CELL_WORKS ? STYLE_GOOD : state == CELL_WARNS ? STYLE_WARN : STYLE_BAD;
    if (!cell_cause(cell))
        return !cell ? "" : state == CELL_WORKS ? "ok" : "no verdict";
    return str_format(arena, "%s %s%s", state == CELL_WARNS ? "ok," : "FAIL", tree_get_text(cell_cause(cell), "id"),
                      state != CELL_FIXABLE ? ""
                      : cell_is_quick(cell) ? ", may be fixable"
                                            : ", fixable");
}

static int wider(int width, const char *text)
{
    return (int)strlen(text) > width ? (int)strlen(text) : width;
}

/* A column for each toolkit, since compilers are the more numerous and have the longer names. The cells come toolkit by
 * toolkit, each with the same rows. */
static void page_table(Page *page, const json_t *cells)
{
    Arena *arena = page->arena;
    const char *first = tree_get_text(json_array_get(cells, 0), "nvcc");
    size_t rows = 1;
    while (str_equal(tree_get_text(json_array_get(cells, rows), "nvcc"), first))
        rows++;
    const size_t columns = (json_array_size(cells) + rows - 1) / rows;
    int *widths = arena_alloc(arena, columns * sizeof *widths), label_width = 0;
    StrList headings = {0};
    Style style;
    for (size_t column = 0; column < columns; column++) {
        const char *version = tree_get_text(json_array_get(cells, column * rows), "cuda");
        strlist_push(arena, &headings, str_format(arena, "[%zu] CUDA %s", column + 1, version ? version : "?"));
        for (size_t row = 0; row < rows && column + 1 < columns; row++)
            widths[column] = wider(wider(widths[column], headings.items[column]),
                                   cell_text(arena, json_array_get(cells, column * rows + row), &style));
    }
    for (size_t row = 0; row < rows; row++)
        label_width = wider(label_width, row_label(arena, json_array_get(cells, row)));
    page_add(page, STYLE_PLAIN, "%*s", label_width, "");
    for (size_t column = 0; column < columns; column++)
        page_add(page, STYLE_STRONG, "  %-*s", widths[column], headings.items[column]);
    page_end_line(page);
    for (size_t row = 0; row < rows; row++) {
        page_add(page, STYLE_STRONG, "%-*s", label_width, row_label(arena, json_array_get(cells, row)));
        for (size_t column = 0; column < columns; column++) {
            const char *text = cell_text(arena, json_array_get(cells, column * rows + row), &style);
            page_add(page, style, "  %-*s", widths[column], text);
        }
        page_end_line(page);
    }
    page_gap(page);
    for (size_t column = 0; column < columns; column++)
        page_line(page, "[%zu] %s", column + 1, tree_get_text(json_array_get(cells, column * rows), "nvcc"));
}

static void page_details(Page *page, const json_t *cells)
{
    const json_t *cell;
    size_t index;
    json_array_foreach (cells, index, cell) {
        if (page->verbosity == VERBOSITY_VERBOSE && json_array_size(json_object_get(cell, "findings"))) {
            page_gap(page);
            page_line(page, "With %s:", cell_name(page->arena, cell));
            page_findings(page, cell);
        }
    }
}

static void page_list(Page *page, const json_t *cells)
{
    const json_t *cell;
    size_t index;
    json_array_foreach (cells, index, cell) {
        const json_t *before = index ? json_array_get(cells, index - 1) : cell;
        if (!str_equal(cell_toolkit(page->arena, cell), cell_toolkit(page->arena, before)))
            page_gap(page);
        if (page->verbosity != VERBOSITY_QUIET || cell_state(cell) != CELL_WORKS)
            page_cell(page, cell);
    }
}

void page_matrix(Page *page, const json_t *report)
{
    const json_t *cells = json_object_get(report, "cells");
    const bool is_site = json_is_true(json_object_get(report, "site"));
    if (is_site)
        page_list(page, cells);
    else if (json_array_size(cells))
        page_table(page, cells);
    page_details(page, cells);
    page_findings(page, report);
    page_regressions(page, report);
    page_gap(page);
    if (!is_site && !json_array_size(cells))
        page_line(page, "If modules give the toolkits here, add --site.");
    page_checked(page, report);
    page_line(page, "%s%s, %.1f s", cells_tally(page->arena, cells, is_site ? "stack" : "pair"),
              regressions_tally(page->arena, report), json_number_value(json_object_get(report, "seconds")));
}

/* A toolkit that is too old fails with every compiler, so a run of equal failures is shown once. A fixable stack is
 * always shown, since the user may choose it. */
static void page_rejected(Page *page, const json_t *cells)
{
    const json_t *cell;
    size_t index, alike = 0;
    json_array_foreach (cells, index, cell) {
        const json_t *next = json_array_get(cells, index + 1);
        if (!alike)
            page_cell(page, cell);
        if (page->verbosity != VERBOSITY_VERBOSE &&
            str_equal(cell_toolkit(page->arena, cell), cell_toolkit(page->arena, next)) &&
            str_equal(tree_get_text(cell_cause(cell), "summary"), tree_get_text(cell_cause(next), "summary")) &&
            cell_state(cell) == cell_state(next) && cell_state(cell) != CELL_FIXABLE) {
            alike++;
        } else if (alike) {
            page_line(page, "        the same for %zu more with this toolkit", alike);
            alike = 0;
        }
    }
}

static void page_cures(Page *page, const json_t *cells)
{
    const json_t *cell, *first = NULL;
    size_t index;
    bool has_module = false;
    json_array_foreach (cells, index, cell) {
        if (cell_state(cell) != CELL_FIXABLE)
            continue;
        first = first ? first : cell;
        has_module |= tree_get_text(json_object_get(cell, "parts"), "toolkit") != NULL;
    }
    if (first)
        page_line(page, "Where %s it, take that line, and build with: cucanary exec -- COMMAND", cell_fix_claim(first));
    if (has_module)
        page_line(page, "To mend the toolkits' modules for everyone: cucanary module --site --out DIR");
}

void page_pick(Page *page, const json_t *report)
{
    const json_t *stack = json_object_get(report, "stack"), *rejected = json_object_get(report, "rejected");
    const bool found = json_is_object(stack);
    const char *range = cell_arch_range(page->arena, stack);
    if (found) {
        page_add(page, STYLE_STRONG, "%s", tree_get_text(stack, "load"));
        page_end_line(page);
    }
    /* The line alone, for a script. */
    if (page->verbosity == VERBOSITY_QUIET)
        return;
    if (found)
        page_line(page, "  %s just now: %s%s%s", cell_is_quick(stack) ? "passed --quick" : "proven",
                  cell_versions(page->arena, stack), range ? "; " : "", range ? range : "");
    page_findings(page, stack);
    page_gap(page);
    if (json_array_size(rejected))
        page_line(page, "%s", found ? "These would have come first:" : "No stack passes:");
    page_rejected(page, rejected);
    page_details(page, rejected);
    page_findings(page, report);
    page_gap(page);
    page_cures(page, rejected);
    page_checked(page, report);
    page_line(page, "%s tried%s, %.1f s", counted(page->arena, json_array_size(rejected) + found, "stack"),
              cells_cured(page->arena, rejected, "of them"), json_number_value(json_object_get(report, "seconds")));
}
