#include "report/traits.h"

#include "report/tree.h"

#include <string.h>

typedef struct {
    Arena *arena;
    TraitFilter filter;
    json_t *traits, *keys_seen;
} Gathering;

static bool is_within(const char *key, const char *outer)
{
    const size_t length = strlen(outer);
    return strncmp(key, outer, length) == 0 && (key[length] == '\0' || key[length] == '.');
}

/* Whether the key, or anything below it, is compared. */
static bool is_chosen(TraitFilter filter, const char *key)
{
    VEC_EACH (ignored, filter.ignored)
        if (is_within(key, *ignored))
            return false;
    VEC_EACH (only, filter.only)
        if (is_within(key, *only) || is_within(*only, key))
            return true;
    return !filter.only.count;
}

static const char *key_below(const Gathering *gathering, const char *key, const char *name)
{
    Buf joined = {.arena = gathering->arena};
    buf_add(&joined, key);
    buf_add_char(&joined, '.');
    buf_add(&joined, name);
    return buf_text(&joined);
}

static void note_key(const Gathering *gathering, const char *key, const json_t *value)
{
    const bool open = json_is_null(value) || (json_is_array(value) && !json_array_size(value));
    const json_t *seen = json_object_get(gathering->keys_seen, key);
    if (!seen || (json_is_true(seen) && !open))
        json_object_set_new(gathering->keys_seen, key, json_boolean(open));
}

/* A new reference to the value, less the members that are not compared. */
static json_t *chosen_part(const Gathering *gathering, const char *key, json_t *value)
{
    if ((!json_is_object(value) && !json_is_array(value)) ||
        (!gathering->filter.ignored.count && !gathering->filter.only.count))
        return json_incref(value);
    size_t index;
    const char *name;
    json_t *child, *part = json_is_object(value) ? json_object() : json_array();
    json_array_foreach (value, index, child)
        json_array_append_new(part, chosen_part(gathering, key, child));
    json_object_foreach (value, name, child) {
        const char *below = key_below(gathering, key, name);
        note_key(gathering, below, child);
        if (is_chosen(gathering->filter, below))
            json_object_set_new(part, name, chosen_part(gathering, below, child));
    }
    return part;
}

static void gather(const Gathering *gathering, const char *key, json_t *value);

/* Tools are told apart by name, so that one changed version is one short difference. */
static bool gather_tools(const Gathering *gathering, const char *key, json_t *tools)
{
    size_t index;
    json_t *tool, *by_name = json_object();
    json_array_foreach (tools, index, tool) {
        json_t *rest = json_copy(tool);
        json_object_del(rest, "name");
        json_object_set_new(by_name, tree_get_text(tool, "name"), rest);
    }
    const bool distinct = json_is_array(tools) && json_object_size(by_name) == json_array_size(tools);
    if (distinct)
        gather(gathering, key, by_name);
    json_decref(by_name);
    return distinct;
}

static void gather(const Gathering *gathering, const char *key, json_t *value)
{
    note_key(gathering, key, value);
    if (json_is_array(value) && str_equal(key, "facts.tools") && gather_tools(gathering, key, value))
        return;
    const char *name;
    json_t *child;
    json_object_foreach (value, name, child)
        gather(gathering, key_below(gathering, key, name), child);
    if (!value || json_is_object(value) || json_is_null(value))
        return;
    json_t *part = chosen_part(gathering, key, value);
    if (is_chosen(gathering->filter, key))
        json_object_set(gathering->traits, key, part);
    json_decref(part);
}

static void gather_findings(const Gathering *gathering, const json_t *findings)
{
    StrList ids = {0};
    size_t index;
    const json_t *finding;
    json_array_foreach (findings, index, finding) {
        const char *id = tree_get_text(finding, "id");
        if (id && is_chosen(gathering->filter, key_below(gathering, "findings", id)))
            strlist_push(gathering->arena, &ids, id);
    }
    strlist_sort(&ids);
    json_t *distinct = json_array();
    VEC_EACH (id, ids)
        if (id == ids.items || !str_equal(id[-1], *id))
            json_array_append_new(distinct, json_string(*id));
    gather(gathering, "findings", distinct);
    json_decref(distinct);
}

json_t *traits_of(Arena *arena, json_t *report, TraitFilter filter, json_t *keys_seen)
{
    const Gathering gathering = {arena, filter, json_object(), keys_seen};
    gather(&gathering, "verdict", json_object_get(report, "verdict"));
    gather_findings(&gathering, json_object_get(report, "findings"));
    size_t index;
    json_t *canaries = json_object_get(report, "canaries"), *canary;
    json_array_foreach (canaries, index, canary)
        if (tree_get_text(canary, "id"))
            gather(&gathering, key_below(&gathering, "canaries", tree_get_text(canary, "id")),
                   json_object_get(canary, "status"));
    gather(&gathering, "facts", json_object_get(report, "facts"));
    /* Compared only with --group-by: these say how a machine was checked and not what it is, and older reports lack
     * them. */
    const StrList lists = filter.only.count ? STRLIST(arena, "modules", "options") : (StrList){0};
    VEC_EACH (name, lists)
        gather(&gathering, key_below(&gathering, "checked", *name),
               json_object_get(json_object_get(report, "checked"), *name));
    return gathering.traits;
}

static bool check_roots(StrList keys, Error *error)
{
    VEC_EACH (key, keys)
        if (!str_equal(*key, "verdict") && !is_within(*key, "facts") && !is_within(*key, "findings") &&
            !is_within(*key, "canaries") && !is_within(*key, "checked"))
            return error_set(error, ERROR_INPUT,
                             "unknown key '%s': a key is verdict, findings[.ID], canaries[.ID], checked[.NAME] or "
                             "facts[.NAME...], as in facts.gpus",
                             *key);
    return true;
}

bool trait_filter_check(TraitFilter filter, Error *error)
{
    return check_roots(filter.ignored, error) && check_roots(filter.only, error);
}

static bool check_seen(Arena *arena, const char *key, json_t *keys_seen, Error *error)
{
    StrList known = {0};
    const char *seen;
    json_t *open;
    json_object_foreach (keys_seen, seen, open) {
        if (!is_within(key, "facts") || str_equal(key, seen) || (json_is_true(open) && is_within(key, seen)))
            return true;
        strlist_push(arena, &known, seen);
    }
    return error_set(error, ERROR_INPUT, "no report has the key '%s'; did you mean '%s'?", key,
                     str_nearest(key, known));
}

bool trait_filter_check_seen(Arena *arena, TraitFilter filter, json_t *keys_seen, Error *error)
{
    StrList keys = strlist_copy(arena, filter.ignored);
    strlist_extend(arena, &keys, filter.only);
    VEC_EACH (key, keys)
        if (!check_seen(arena, *key, keys_seen, error))
            return false;
    return true;
}
