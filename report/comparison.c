#include "report/comparison.h"

#include "report/tree.h"

#include <stdlib.h>
#include <string.h>

/* One value that a key has on some machine. */
typedef struct {
    size_t key;
    json_t *value;
    size_t machines;
} Variant;

typedef VEC(size_t) Indices;

typedef struct {
    const char *name;
    Indices variants;
} Key;

typedef struct {
    Indices variants; /* ascending */
    const char *verdict;
    StrList errors; /* finding ids */
} Group;

typedef struct {
    const char *host, *source;
    size_t group;
} Machine;

struct Comparison {
    Arena *arena;
    TraitFilter filter;
    VEC(Key) keys;
    VEC(Variant) variants;
    VEC(Group) groups;
    VEC(Machine) machines;
    /* Jansson's objects serve as hash tables from a text to an index. */
    json_t *key_index, *variant_index, *group_index;
    json_t *host_counts, *keys_seen;
};

Comparison *comparison_new(Arena *arena, TraitFilter filter)
{
    Comparison *comparison = ARENA_NEW(arena, Comparison);
    *comparison = (Comparison){.arena = arena,
                               .filter = filter,
                               .key_index = tree_kept_by(arena, json_object()),
                               .variant_index = tree_kept_by(arena, json_object()),
                               .group_index = tree_kept_by(arena, json_object()),
                               .host_counts = tree_kept_by(arena, json_object()),
                               .keys_seen = tree_kept_by(arena, json_object())};
    return comparison;
}

/* The index of a text. A new text gets the next free one. */
static size_t index_of(json_t *table, const char *text)
{
    const json_t *known = json_object_get(table, text);
    if (known)
        return (size_t)json_integer_value(known);
    const size_t next = json_object_size(table);
    json_object_set_new_nocheck(table, text, json_integer((json_int_t)next));
    return next;
}

static int collect(const char *bytes, size_t size, void *text)
{
    buf_append(text, bytes, size);
    return 0;
}

static size_t variant_of(Comparison *comparison, Arena *scratch, const char *name, json_t *value)
{
    const size_t key = index_of(comparison->key_index, name);
    if (key == comparison->keys.count)
        VEC_PUSH(comparison->arena, &comparison->keys, (Key){str_copy(comparison->arena, name)});
    /* Most machines agree with the first, and comparing is cheaper than printing. */
    const Indices known = comparison->keys.items[key].variants;
    if (known.count && json_equal(comparison->variants.items[known.items[0]].value, value))
        return known.items[0];
    Buf text = {.arena = scratch};
    buf_format(&text, "%zu ", key);
    json_dump_callback(value, collect, &text, JSON_ENCODE_ANY | JSON_COMPACT | JSON_SORT_KEYS);
    const size_t variant = index_of(comparison->variant_index, buf_text(&text));
    if (variant == comparison->variants.count) {
        VEC_PUSH(comparison->arena, &comparison->variants,
                 (Variant){key, tree_kept_by(comparison->arena, json_incref(value))});
        VEC_PUSH(comparison->arena, &comparison->keys.items[key].variants, variant);
    }
    return variant;
}

static int compare_indices(const void *a, const void *b)
{
    return (*(const size_t *)a > *(const size_t *)b) - (*(const size_t *)a < *(const size_t *)b);
}

static size_t group_of(Comparison *comparison, Arena *scratch, json_t *traits)
{
    size_t *variants = arena_alloc(scratch, json_object_size(traits) * sizeof *variants), count = 0;
    const char *name;
    json_t *value;
    json_object_foreach (traits, name, value)
        variants[count++] = variant_of(comparison, scratch, name, value);
    qsort(variants, count, sizeof *variants, compare_indices);
    Buf signature = {.arena = scratch};
    for (size_t i = 0; i < count; i++) {
        comparison->variants.items[variants[i]].machines++;
        buf_format(&signature, "%zx ", variants[i]);
    }
    const size_t group = index_of(comparison->group_index, buf_text(&signature));
    if (group == comparison->groups.count) {
        size_t *kept = memcpy(arena_alloc(comparison->arena, count * sizeof *kept), variants, count * sizeof *kept);
        VEC_PUSH(comparison->arena, &comparison->groups, (Group){.variants = {kept, count, count}});
    }
    return group;
}

/* Under a filter a group can hold unlike verdicts; it fails if any of its machines does. */
static void add_outcome(Arena *arena, Group *group, const json_t *report)
{
    const char *verdict = tree_get_text(report, "verdict");
    /* A probe that found an nvcc has checked nothing. */
    if (str_equal(tree_get_text(report, "command"), "probe") && str_equal(verdict, "pass"))
        verdict = NULL;
    if (str_equal(verdict, "fail"))
        group->verdict = "fail";
    else if (str_equal(verdict, "pass") && !group->verdict)
        group->verdict = "pass";
    size_t index;
    const json_t *findings = json_object_get(report, "findings"), *finding;
    json_array_foreach (findings, index, finding) {
        enum { ERRORS_LISTED = 64 };
        const char *id = tree_get_text(finding, "id");
        if (id && str_equal(tree_get_text(finding, "severity"), "error") && group->errors.count < ERRORS_LISTED &&
            !strlist_has(group->errors, id))
            strlist_push(arena, &group->errors, str_copy(arena, id));
    }
}

static size_t host_count(const Comparison *comparison, const char *host)
{
    return (size_t)json_integer_value(json_object_get(comparison->host_counts, host));
}

void comparison_add(Comparison *comparison, json_t *report, const char *host, const char *source)
{
    Arena *scratch = arena_new();
    json_t *traits = traits_of(scratch, report, comparison->filter, comparison->keys_seen);
    const size_t group = group_of(comparison, scratch, traits);
    json_decref(traits);
    arena_free(scratch);
    add_outcome(comparison->arena, &comparison->groups.items[group], report);
    json_object_set_new_nocheck(comparison->host_counts, host,
                                json_integer((json_int_t)host_count(comparison, host) + 1));
    VEC_PUSH(comparison->arena, &comparison->machines, (Machine){host, source, group});
}

bool comparison_check_keys(const Comparison *comparison, Error *error)
{
    return trait_filter_check_seen(comparison->arena, comparison->filter, comparison->keys_seen, error);
}

/* An object with "hosts", to be listed largest first and otherwise in the order found. */
typedef struct {
    json_t *entry;
    size_t order;
} Ranked;
typedef VEC(Ranked) Ranking;

static int compare_ranked(const void *first, const void *second)
{
    const Ranked *a = first, *b = second;
    const size_t a_size = json_array_size(json_object_get(a->entry, "hosts"));
    const size_t b_size = json_array_size(json_object_get(b->entry, "hosts"));
    return a_size != b_size ? compare_indices(&b_size, &a_size) : compare_indices(&a->order, &b->order);
}

/* Takes over the entries. */
static json_t *ranked_array(Ranking ranking)
{
    json_t *array = json_array();
    if (ranking.count)
        qsort(ranking.items, ranking.count, sizeof *ranking.items, compare_ranked);
    VEC_EACH (ranked, ranking)
        json_array_append_new(array, ranked->entry);
    return array;
}

static json_t *write_groups(const Comparison *comparison, Arena *scratch, const json_t *names)
{
    Ranking ranking = {0};
    VEC_EACH (group, comparison->groups)
        VEC_PUSH(scratch, &ranking,
                 (Ranked){json_pack("{s[] so so}", "hosts", "verdict", tree_text(group->verdict), "errors",
                                    tree_texts(group->errors)),
                          ranking.count});
    for (size_t i = 0; i < comparison->machines.count && ranking.count; i++)
        json_array_append(json_object_get(ranking.items[comparison->machines.items[i].group].entry, "hosts"),
                          json_array_get(names, i));
    return ranked_array(ranking);
}

/* Where the key's variant is among `key->variants`, or their count when the group lacks the key. */
static size_t place_in_key(const Comparison *comparison, const Group *group, const Key *key)
{
    VEC_EACH (variant, group->variants) {
        if (&comparison->keys.items[comparison->variants.items[*variant].key] != key)
            continue;
        const size_t *found =
            bsearch(variant, key->variants.items, key->variants.count, sizeof *variant, compare_indices);
        return (size_t)(found - key->variants.items);
    }
    return key->variants.count;
}

static json_t *write_values(const Comparison *comparison, const Key *key, const json_t *names)
{
    Arena *scratch = arena_new();
    Ranking ranking = {0};
    size_t present = 0;
    VEC_EACH (index, key->variants) {
        const Variant *variant = &comparison->variants.items[*index];
        present += variant->machines;
        VEC_PUSH(scratch, &ranking, (Ranked){json_pack("{sO s[]}", "value", variant->value, "hosts"), ranking.count});
    }
    if (present < comparison->machines.count)
        VEC_PUSH(scratch, &ranking, (Ranked){json_pack("{sn s[]}", "value", "hosts"), ranking.count});
    size_t *places = arena_alloc(scratch, comparison->groups.count * sizeof *places);
    for (size_t i = 0; i < comparison->groups.count; i++)
        places[i] = place_in_key(comparison, &comparison->groups.items[i], key);
    for (size_t i = 0; i < comparison->machines.count && ranking.count; i++)
        json_array_append(json_object_get(ranking.items[places[comparison->machines.items[i].group]].entry, "hosts"),
                          json_array_get(names, i));
    json_t *values = ranked_array(ranking);
    arena_free(scratch);
    return values;
}

bool comparison_write(const Comparison *comparison, json_t *result)
{
    json_t *names = json_array(), *differences = json_array();
    VEC_EACH (machine, comparison->machines)
        json_array_append_new(names,
                              tree_text(host_count(comparison, machine->host) > 1 ? machine->source : machine->host));
    VEC_EACH (key, comparison->keys)
        if (comparison->variants.items[key->variants.items[0]].machines < comparison->machines.count)
            json_array_append_new(
                differences, json_pack("{ss so}", "key", key->name, "values", write_values(comparison, key, names)));
    json_object_set_new(result, "groups", write_groups(comparison, comparison->arena, names));
    json_object_set_new(result, "differences", differences);
    json_decref(names);
    return comparison->groups.count <= 1;
}
