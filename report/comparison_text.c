#include "base/text.h"
#include "formats/nodeset.h"
#include "report/comparison.h"
#include "report/tree.h"

#include <stdlib.h>
#include <string.h>

enum { GROUPS_SHOWN = 20, VALUES_SHOWN = 8, HOSTS_WIDTH = 100, VALUE_WIDTH = 160, COLUMN_WIDTH = 32 };

static const char *fitted(const Page *page, const char *text, size_t width)
{
    return page->verbosity == VERBOSITY_VERBOSE ? text : text_shorten(page->arena, text, width);
}

const char *comparison_hosts_text(const Page *page, const json_t *object)
{
    Arena *scratch = arena_new();
    const char *folded = nodeset_fold(page->arena, tree_get_texts(scratch, object, "hosts"));
    arena_free(scratch);
    return fitted(page, folded, HOSTS_WIDTH);
}

static size_t host_count(const json_t *object)
{
    return json_array_size(json_object_get(object, "hosts"));
}

/* The folded hosts of the entries that are shown, padded to one width. */
static StrList host_column(const Page *page, const json_t *entries, size_t shown)
{
    StrList column = {0};
    size_t width = 0;
    for (size_t i = 0; i < json_array_size(entries) && (i < shown || page->verbosity == VERBOSITY_VERBOSE); i++) {
        const char *hosts = comparison_hosts_text(page, json_array_get(entries, i));
        width = strlen(hosts) > width && strlen(hosts) <= COLUMN_WIDTH ? strlen(hosts) : width;
        strlist_push(page->arena, &column, hosts);
    }
    VEC_EACH (hosts, column)
        *hosts = str_format(page->arena, "%-*s", (int)width, *hosts);
    return column;
}

static void mention_rest(Page *page, const json_t *entries, size_t shown)
{
    if (json_array_size(entries) > shown)
        page_line(page, "  and %zu more, which -v shows", json_array_size(entries) - shown);
}

void comparison_render_groups(Page *page, const json_t *result)
{
    const json_t *groups = json_object_get(result, "groups");
    const StrList column = host_column(page, groups, GROUPS_SHOWN);
    for (size_t i = 0; i < column.count; i++) {
        const json_t *group = json_array_get(groups, i);
        const char *verdict = tree_get_text(group, "verdict");
        const StrList errors = tree_get_texts(page->arena, group, "errors");
        if (str_equal(verdict, "fail"))
            page_add(page, STYLE_BAD, "  FAIL  ");
        else
            page_add(page, STYLE_GOOD, "  %s  ", verdict ? "ok  " : "-   ");
        page_line(page, "%s  %s%s%s", column.items[i], counted(page->arena, host_count(group), "machine"),
                  errors.count ? ": " : "", strlist_join(page->arena, errors, ", "));
    }
    mention_rest(page, groups, column.count);
}

/* Runs of equal entries are counted, as in "4 x name=H100 arch=sm_90". */
static const char *list_text(Arena *arena, const json_t *list)
{
    StrList entries = {0};
    for (size_t first = 0, end; first < json_array_size(list); first = end) {
        for (end = first + 1; json_equal(json_array_get(list, first), json_array_get(list, end));)
            end++;
        const char *entry = comparison_value_text(arena, json_array_get(list, first));
        strlist_push(arena, &entries, end - first > 1 ? str_format(arena, "%zu x %s", end - first, entry) : entry);
    }
    return entries.count ? strlist_join(arena, entries, ", ") : "none";
}

const char *comparison_value_text(Arena *arena, const json_t *value)
{
    if (json_is_string(value))
        return json_string_length(value) ? json_string_value(value) : "\"\"";
    if (json_is_array(value))
        return list_text(arena, value);
    if (json_is_number(value))
        return str_format(arena, "%.15g", json_number_value(value));
    if (!json_is_object(value))
        return json_is_null(value) ? "none" : json_is_true(value) ? "true" : "false";
    StrList members = {0};
    const char *name;
    json_t *member;
    json_object_foreach ((json_t *)value, name, member)
        strlist_push(arena, &members, str_format(arena, "%s=%s", name, comparison_value_text(arena, member)));
    return strlist_join(arena, members, " ");
}

static bool list_has(const json_t *list, const json_t *wanted)
{
    size_t index;
    const json_t *item;
    json_array_foreach (list, index, item)
        if (json_equal(item, wanted))
            return true;
    return false;
}

static const char *missing_from(Arena *arena, const json_t *list, const json_t *other, const char *word)
{
    size_t index;
    json_t *item, *missing = json_array();
    json_array_foreach (list, index, item)
        if (!list_has(other, item))
            json_array_append(missing, item);
    const char *text = json_array_size(missing) ? str_format(arena, "%s %s", word, list_text(arena, missing)) : NULL;
    json_decref(missing);
    return text;
}

/* Two long lists are hard to tell apart, so the rarer is given as changes to the usual one when that is shorter. */
static const char *text_against_usual(Arena *arena, const json_t *value, const json_t *usual)
{
    enum { LONGEST_LIST = 256 };
    const char *whole = comparison_value_text(arena, value);
    if (!json_is_array(value) || !json_is_array(usual) ||
        json_array_size(value) + json_array_size(usual) > LONGEST_LIST)
        return whole;
    StrList changes = STRLIST(arena, missing_from(arena, value, usual, "with"));
    STRLIST_ADD(arena, &changes, missing_from(arena, usual, value, "without"));
    const char *text = str_format(arena, "the same, but %s", strlist_join(arena, changes, " and "));
    return changes.count && strlen(text) < strlen(whole) ? text : whole;
}

/* Whether every value is a list of the same length whose entries agree, place by place, in this member. */
static bool is_common(const json_t *values, const char *member)
{
    size_t index, place;
    const json_t *usual = json_object_get(json_array_get(values, 0), "value"), *variant, *entry;
    json_array_foreach (values, index, variant) {
        const json_t *list = json_object_get(variant, "value");
        if (json_array_size(list) != json_array_size(usual))
            return false;
        json_array_foreach (list, place, entry)
            if (!json_equal(json_object_get(entry, member), json_object_get(json_array_get(usual, place), member)))
                return false;
    }
    return true;
}

static StrList common_members(Arena *arena, const json_t *values)
{
    StrList common = {0};
    const char *name;
    json_t *first_entry = json_array_get(json_object_get(json_array_get(values, 0), "value"), 0), *member;
    json_object_foreach (first_entry, name, member)
        if (is_common(values, name))
            strlist_push(arena, &common, name);
    return common;
}

/* A copy of a variant's value, whose entries lack these members. */
static json_t *value_without(const json_t *variant, StrList members)
{
    size_t index;
    json_t *value = json_deep_copy(json_object_get(variant, "value")), *entry;
    json_array_foreach (value, index, entry)
        VEC_EACH (member, members)
            json_object_del(entry, *member);
    return value;
}

void comparison_render_differences(Page *page, const json_t *result)
{
    size_t index;
    const json_t *differences = json_object_get(result, "differences"), *difference;
    json_array_foreach (differences, index, difference) {
        const json_t *values = json_object_get(difference, "values");
        const StrList common =
            page->verbosity == VERBOSITY_VERBOSE ? (StrList){0} : common_members(page->arena, values);
        json_t *usual = value_without(json_array_get(values, 0), common);
        const StrList column = host_column(page, values, VALUES_SHOWN);
        if (!index)
            page_gap(page);
        page_add(page, STYLE_STRONG, "%s", tree_get_text(difference, "key"));
        page_end_line(page);
        for (size_t i = 0; i < column.count; i++) {
            json_t *value = value_without(json_array_get(values, i), common);
            page_line(page, "  %s  %s", column.items[i],
                      fitted(page, text_against_usual(page->arena, value, usual), VALUE_WIDTH));
            json_decref(value);
        }
        json_decref(usual);
        mention_rest(page, values, column.count);
    }
}
