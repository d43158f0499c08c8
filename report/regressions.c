#include "report/regressions.h"

#include "base/text.h"
#include "report/cell.h"
#include "report/tree.h"

const char *const regression_names[REGRESSION_KINDS] = {"broke", "gone", "untried"};

void regressions_write(Arena *arena, SavedMatrix baseline, json_t *report)
{
    static const StackChange lists[REGRESSION_KINDS] = {
        [REGRESSION_BROKE] = STACK_BROKE, [REGRESSION_GONE] = STACK_REMOVED, [REGRESSION_UNTRIED] = STACK_OTHER};
    json_t *changes = tree_kept_by(arena, json_object()), *regressions = json_array();
    const json_t *cell;
    size_t index;
    stack_changes_write(arena, baseline, (SavedMatrix){NULL, report}, changes);
    for (Regression kind = 0; kind < REGRESSION_KINDS; kind++) {
        json_array_foreach (json_object_get(changes, change_names[lists[kind]].key), index, cell) {
            const bool is_gone = kind == REGRESSION_GONE;
            if (cell_passes(is_gone ? cell : json_object_get(cell, "was")))
                json_array_append_new(
                    regressions, json_pack("{so ss so}", "stack", tree_text(cell_name(arena, cell)), "change",
                                           regression_names[kind], "reason",
                                           tree_text(is_gone ? "it is no longer offered" : cell_reason(arena, cell))));
        }
    }
    json_object_set_new(report, "baseline", tree_text(baseline.source));
    json_object_set_new(report, "regressions", regressions);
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
    const size_t count = json_array_size(regressions);
    return regressions ? str_format(arena, "; %s", count ? counted(arena, count, "regression") : "no regression") : "";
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
