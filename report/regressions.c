#include "report/regressions.h"

#include "base/path.h"
#include "base/text.h"
#include "formats/dryrun.h"
#include "report/cell.h"
#include "report/tree.h"

const char *const regression_names[REGRESSION_KINDS] = {"broke", "gone", "untried"};

const char *regressions_obstacle(Arena *arena, const json_t *baseline)
{
    const json_t *cells = json_object_get(baseline, "cells"), *first = json_array_get(cells, 0), *cell;
    size_t index;
    json_array_foreach (cells, index, cell)
        if (cell_passes(cell))
            return NULL;
    const char *reason = cell_reason(arena, first);
    return first ? str_format(arena, "%s: %s", cell_name(arena, first), reason ? reason : "no verdict")
                 : "it lists no stack";
}

static bool has_modules(Arena *arena, const json_t *cell, StrList wanted)
{
    return strlist_has_all(tree_get_texts(arena, cell, "modules"), wanted);
}

/* Expands each name without a version, as CUDA, to the module that this cell loaded, as CUDA/12.4. */
static StrList full_names(Arena *arena, StrList names, const json_t *cell)
{
    const StrList modules = tree_get_texts(arena, cell, "modules");
    StrList full = strlist_copy(arena, names);
    VEC_EACH (name, full)
        VEC_EACH (module, modules)
            *name = path_is_inside(*module, *name) ? *module : *name;
    return full;
}

/* A toolkit may be named by its folder. */
static bool is_among(Arena *arena, const json_t *cell, const char *option, StrList programs)
{
    const StrList values = option_values(arena, tree_get_texts(arena, cell, "options"), option);
    VEC_EACH (program, programs)
        if (values.count && (path_is_inside(values.items[0], *program) || path_same_file(values.items[0], *program)))
            return true;
    return !programs.count;
}

static bool is_wanted(Arena *arena, const json_t *cell, const StackFilter *filter)
{
    const bool has_mpi = cell_mpi(arena, cell) != NULL;
    return has_modules(arena, cell, filter->modules) && is_among(arena, cell, "--nvcc", filter->nvccs) &&
           is_among(arena, cell, "--ccbin", filter->compilers) &&
           (has_mpi ? is_among(arena, cell, "--mpi", filter->mpis)
                    : !filter->needs_mpi && (!filter->mpis.count || strlist_has(filter->mpis, "none")));
}

/* The same parts with more modules, as when --require has added a library's. */
static bool extends(Arena *arena, const json_t *cell, const json_t *was)
{
    return json_equal(json_object_get(cell, "parts"), json_object_get(was, "parts")) &&
           json_equal(json_object_get(cell, "options"), json_object_get(was, "options")) &&
           has_modules(arena, cell, tree_get_texts(arena, was, "modules"));
}

/* The cell that extends `was`, preferring one that passes; or NULL. */
static const json_t *extension_of(Arena *arena, const json_t *cells, const json_t *was)
{
    const json_t *cell, *best = NULL;
    size_t index;
    json_array_foreach (cells, index, cell)
        best = !cell_passes(best) && extends(arena, cell, was) ? cell : best;
    return best;
}

bool regressions_write(Arena *arena, SavedMatrix baseline, StackFilter filter, json_t *report)
{
    const bool by_programs = stacks_go_by_programs(baseline, (SavedMatrix){NULL, report});
    json_t *cells = json_object_get(report, "cells"), *by_key = tree_kept_by(arena, json_object()), *cell;
    json_t *regressions = json_array(), *left_out = json_array(), *lists[REGRESSION_KINDS];
    size_t index, compared = 0;
    filter.modules = full_names(arena, filter.modules, json_array_get(cells, 0));
    for (Regression kind = 0; kind < REGRESSION_KINDS; kind++)
        lists[kind] = tree_kept_by(arena, json_array());
    json_array_foreach (cells, index, cell)
        json_object_set(by_key, stack_key(arena, cell, by_programs), cell);
    json_array_foreach (json_object_get(baseline.report, "cells"), index, cell) {
        if (!cell_passes(cell))
            continue;
        const json_t *now = json_object_get(by_key, stack_key(arena, cell, by_programs));
        now = now ? now : extension_of(arena, cells, cell);
        if (!now && !is_wanted(arena, cell, &filter)) {
            json_array_append_new(left_out, tree_text(cell_name(arena, cell)));
            continue;
        }
        compared++;
        const Regression kind = !now                              ? REGRESSION_GONE
                                : cell_state(now) == CELL_UNTRIED ? REGRESSION_UNTRIED
                                                                  : REGRESSION_BROKE;
        if (!cell_passes(now))
            json_array_append_new(lists[kind],
                                  json_pack("{so ss so}", "stack", tree_text(cell_name(arena, now ? now : cell)),
                                            "change", regression_names[kind], "reason",
                                            tree_text(now ? cell_reason(arena, now) : "it is no longer offered")));
    }
    for (Regression kind = 0; kind < REGRESSION_KINDS; kind++)
        json_array_extend(regressions, lists[kind]);
    json_object_set_new(report, "baseline", tree_text(baseline.source));
    json_object_set_new(report, "regressions", regressions);
    json_object_set_new(report, "left_out", left_out);
    return compared > 0;
}

size_t regressions_count(const json_t *report, Regression kind)
{
    const json_t *entry;
    size_t index, count = 0;
    json_array_foreach (json_object_get(report, "regressions"), index, entry)
        count += str_equal(tree_get_text(entry, "change"), regression_names[kind]);
    return count;
}

const char *regressions_tally(Arena *arena, const json_t *report)
{
    const json_t *regressions = json_object_get(report, "regressions");
    const size_t count = json_array_size(regressions), left_out = json_array_size(json_object_get(report, "left_out"));
    if (!regressions)
        return "";
    return str_format(arena, "; %s%s", count ? counted(arena, count, "regression") : "no regression",
                      left_out ? str_format(arena, "; %zu of the baseline left out", left_out) : "");
}

void page_regressions(Page *page, const json_t *report)
{
    const json_t *entry;
    size_t index;
    json_array_foreach (json_object_get(report, "regressions"), index, entry) {
        if (!index) {
            page_gap(page);
            page_line(page, "These passed in %s:", tree_get_text(report, "baseline"));
        }
        page_add(page, STYLE_BAD, "%-8s", tree_get_text(entry, "change"));
        page_line(page, "%s", tree_get_text(entry, "stack"));
        page_block(page, STYLE_PLAIN, "        ", tree_get_text(entry, "reason"));
    }
}
