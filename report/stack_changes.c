#include "report/stack_changes.h"

#include "base/text.h"
#include "report/cell.h"
#include "report/examination.h"
#include "report/tree.h"

const StackChangeName stack_change_names[STACK_CHANGE_COUNT] = {
    [STACK_BROKE] = {"broke", "Broke"},
    [STACK_MENDED] = {"mended", "Mended"},
    [STACK_OTHER] = {"altered", "Gained or lost a fix or a verdict"},
    [STACK_ADDED] = {"added", "New"},
    [STACK_REMOVED] = {"removed", "No longer offered"},
};

static bool fails(const json_t *cell)
{
    return cell_state(cell) == CELL_FAILS || cell_state(cell) == CELL_FIXABLE;
}

/* STACK_CHANGE_COUNT for no change. A new warning, or another reason for a failure, changes nothing for the stack's
 * users. */
static StackChange change_between(const json_t *was, const json_t *is)
{
    if (!was)
        return STACK_ADDED;
    if (cell_passes(was) ? cell_passes(is) : cell_state(was) == cell_state(is))
        return STACK_CHANGE_COUNT;
    return cell_passes(was) && fails(is) ? STACK_BROKE : fails(was) && cell_passes(is) ? STACK_MENDED : STACK_OTHER;
}

static json_t *side_of(SavedMatrix saved)
{
    static const char *const keys[] = {"host", "os", "root", "checked"};
    json_t *side = json_pack("{so}", "source", tree_text(saved.source));
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (json_object_get(saved.report, keys[i]))
            json_object_set(side, keys[i], json_object_get(saved.report, keys[i]));
    return side;
}

bool stacks_go_by_programs(SavedMatrix before, SavedMatrix after)
{
    return !json_object_get(before.report, "checked") || !json_object_get(after.report, "checked");
}

/* --module puts its module first, so the order tells nothing. */
const char *stack_key(Arena *arena, const json_t *cell, bool by_programs)
{
    const char *nvcc = tree_get_text(cell, "nvcc"), *ccbin = tree_get_text(cell, "ccbin");
    if (by_programs)
        return str_format(arena, "%s\n%s", nvcc ? nvcc : "", ccbin ? ccbin : "");
    StrList words = tree_get_texts(arena, cell, "modules");
    strlist_sort(&words);
    strlist_extend(arena, &words, tree_get_texts(arena, cell, "options"));
    return words.count ? text_shell_line(arena, words) : cell_name(arena, cell);
}

bool stack_changes_write(Arena *arena, SavedMatrix before, SavedMatrix after, json_t *result)
{
    json_t *earlier = tree_kept_by(arena, json_object()), *lists[STACK_CHANGE_COUNT], *cell;
    const bool by_programs = stacks_go_by_programs(before, after);
    size_t index, unchanged = 0;
    const char *key;
    json_object_set_new(result, "before", side_of(before));
    json_object_set_new(result, "after", side_of(after));
    for (StackChange change = 0; change < STACK_CHANGE_COUNT; change++)
        json_object_set_new(result, stack_change_names[change].key, lists[change] = json_array());
    json_array_foreach (json_object_get(before.report, "cells"), index, cell)
        json_object_set(earlier, stack_key(arena, cell, by_programs), cell);
    json_t *gone = tree_kept_by(arena, json_copy(earlier));
    json_array_foreach (json_object_get(after.report, "cells"), index, cell) {
        key = stack_key(arena, cell, by_programs);
        const json_t *was = json_object_get(earlier, key);
        const StackChange change = change_between(was, cell);
        json_object_del(gone, key);
        unchanged += change == STACK_CHANGE_COUNT;
        if (change == STACK_CHANGE_COUNT)
            continue;
        if (was)
            json_object_set_new(cell, "was",
                                json_pack("{so so sb}", "verdict", tree_text(tree_get_text(was, "verdict")), "cause",
                                          tree_text(tree_get_text(cell_cause(was), "id")), "fixable",
                                          cell_state(was) == CELL_FIXABLE));
        json_array_append(lists[change], cell);
    }
    json_object_foreach (gone, key, cell)
        json_array_append(lists[STACK_REMOVED], cell);
    json_object_set_new(result, "unchanged", json_integer((json_int_t)unchanged));
    return !json_object_size(gone) && unchanged == json_array_size(json_object_get(after.report, "cells"));
}

const char *stack_changes_tally(Arena *arena, const json_t *result)
{
    const json_t *broke = json_object_get(result, stack_change_names[STACK_BROKE].key);
    Buf text = {.arena = arena};
    buf_format(&text, "%s broke",
               json_array_size(broke) ? counted(arena, json_array_size(broke), "stack") : "no stack");
    buf_add(&text, cells_cured(arena, broke, "of them"));
    for (const StackChangeName *change = stack_change_names + STACK_MENDED;
         change < stack_change_names + STACK_CHANGE_COUNT; change++)
        if (json_array_size(json_object_get(result, change->key)))
            buf_format(&text, "; %zu %s", json_array_size(json_object_get(result, change->key)), change->key);
    buf_format(&text, "; %lld as before", (long long)json_integer_value(json_object_get(result, "unchanged")));
    return buf_text(&text);
}

const char *stack_changes_side(Arena *arena, const json_t *side)
{
    const char *options = text_shell_line(arena, tree_get_texts(arena, json_object_get(side, "checked"), "options"));
    StrList parts = STRLIST(arena, tree_get_text(side, "source"));
    STRLIST_ADD(arena, &parts, report_system(arena, side));
    STRLIST_ADD(arena, &parts, report_time(arena, side));
    STRLIST_ADD(arena, &parts, *options ? options : NULL);
    return strlist_join(arena, parts, "; ");
}

void page_stack_changes(Page *page, const json_t *result)
{
    const json_t *cell;
    size_t index;
    if (page->verbosity != VERBOSITY_QUIET) {
        page_line(page, "before  %s", stack_changes_side(page->arena, json_object_get(result, "before")));
        page_line(page, "after   %s", stack_changes_side(page->arena, json_object_get(result, "after")));
    }
    for (const StackChangeName *change = stack_change_names; change < stack_change_names + STACK_CHANGE_COUNT;
         change++) {
        json_array_foreach (json_object_get(result, change->key), index, cell) {
            const char *earlier = tree_get_text(json_object_get(cell, "was"), "cause");
            if (!index) {
                page_gap(page);
                page_line(page, "%s:", change->title);
            }
            page_cell(page, cell);
            if (earlier)
                page_line(page, "        before: %s", earlier);
        }
    }
    if (page->verbosity == VERBOSITY_QUIET)
        return;
    page_gap(page);
    page_line(page, "%s", stack_changes_tally(page->arena, result));
}
