#include "base/json.h"

#include "base/text.h"

#include <stdlib.h>

json_t *tree_text(const char *text)
{
    if (!text)
        return json_null();
    Arena *arena = arena_new();
    json_t *value = json_string(text_valid_utf8(arena, text));
    arena_free(arena);
    return value;
}

json_t *tree_texts(StrList texts)
{
    json_t *array = json_array();
    VEC_EACH (text, texts)
        json_array_append_new(array, tree_text(*text));
    return array;
}

json_t *tree_time(time_t moment)
{
    char stamp[sizeof "2000-01-01T00:00:00Z"];
    struct tm parts;
    const bool fits = gmtime_r(&moment, &parts) && strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", &parts);
    return json_string(fits ? stamp : "9999-12-31T23:59:59Z");
}

json_t *tree_version(Version version)
{
    Arena *arena = arena_new();
    json_t *value = tree_text(version_text(arena, version));
    arena_free(arena);
    return value;
}

const char *tree_get_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

StrList tree_get_texts(Arena *arena, const json_t *object, const char *key)
{
    return tree_array_texts(arena, json_object_get(object, key));
}

StrList tree_array_texts(Arena *arena, const json_t *array)
{
    StrList texts = {0};
    size_t index;
    const json_t *item;
    json_array_foreach (array, index, item)
        if (json_is_string(item))
            strlist_push(arena, &texts, json_string_value(item));
    return texts;
}

const char *tree_dump(Arena *arena, const json_t *tree)
{
    char *dumped = json_dumps(tree, JSON_INDENT(2));
    if (!dumped)
        exit_out_of_memory();
    const char *text = str_format(arena, "%s\n", dumped);
    free(dumped);
    return text;
}

static void release(void *tree)
{
    json_decref(tree);
}

json_t *tree_kept_by(Arena *arena, json_t *tree)
{
    arena_own(arena, tree, release);
    return tree;
}

json_t *tree_set_new(Arena *arena)
{
    return tree_kept_by(arena, json_object());
}

bool tree_set_add(json_t *set, const char *text)
{
    return !json_object_get(set, text) && json_object_set_new_nocheck(set, text, json_null()) == 0;
}
