#include "report/document.h"

#include "base/text.h"
#include "base/yaml.h"
#include "report/saved.h"

#include <string.h>

/* Each value follows a comma or an opening bracket. Those inside strings count too, so this is an upper bound. */
static size_t most_values(const char *text, size_t size)
{
    size_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += text[i] == ',' || text[i] == '[' || text[i] == '{';
    return count;
}

static int deeper(int a, int b)
{
    return a > b ? a : b;
}

static int depth_of(json_t *tree)
{
    int deepest = 0;
    size_t index;
    const char *key;
    json_t *child;
    json_array_foreach (tree, index, child)
        deepest = deeper(deepest, depth_of(child));
    json_object_foreach (tree, key, child)
        deepest = deeper(deepest, depth_of(child));
    return deepest + (json_is_array(tree) || json_is_object(tree));
}

static json_t *refuse_size(const char *name, Error *error)
{
    error_set(error, ERROR_INPUT, "%s: past the limit of %d levels or %d values", name, YAML_DEPTH_LIMIT,
              SAVED_VALUE_LIMIT);
    return NULL;
}

static json_t *parse_json(const char *name, const char *text, size_t size, Error *error)
{
    /* Jansson has no limit on values, and 8 MiB of "{}," would take it over 500 MB. */
    if (most_values(text, size) > SAVED_VALUE_LIMIT)
        return refuse_size(name, error);
    json_error_t problem;
    json_t *tree = json_loadb(text, size, JSON_REJECT_DUPLICATES, &problem);
    if (!tree && json_error_code(&problem) != json_error_stack_overflow) {
        error_set(error, ERROR_INPUT, "%s:%d: not valid JSON: %s", name, problem.line, problem.text);
        return NULL;
    }
    if (tree && depth_of(tree) <= YAML_DEPTH_LIMIT)
        return tree;
    json_decref(tree);
    return refuse_size(name, error);
}

/* The quoted "12" is a text, and the plain 12 a number. */
static json_t *scalar_value(const Node *node)
{
    if (!node->is_plain)
        return json_string(node->text);
    if (!*node->text || str_equal(node->text, "~"))
        return json_null();
    json_t *value = json_loads(node->text, JSON_DECODE_ANY, NULL);
    return value ? value : json_string(node->text);
}

static json_t *value_of(const Node *node)
{
    if (node->kind == NODE_TEXT)
        return scalar_value(node);
    json_t *value = node->kind == NODE_MAP ? json_object() : json_array();
    VEC_EACH (child, node->children) {
        if (node->kind == NODE_MAP)
            json_object_set_new(value, (*child)->key, value_of(*child));
        else
            json_array_append_new(value, value_of(*child));
    }
    return value;
}

static json_t *parse_yaml(const char *name, const char *text, size_t size, Error *error)
{
    Arena *arena = arena_new();
    const Node *root = yaml_read_large(arena, name, text, size, SAVED_VALUE_LIMIT, "neither JSON nor YAML", error);
    json_t *value = root ? value_of(root) : NULL;
    arena_free(arena);
    return value;
}

bool document_is_json(Arena *arena, const char *bytes, size_t size)
{
    enum { DECIDED_WITHIN = 4096 };
    const char *text = text_decode(arena, bytes, size < DECIDED_WITHIN ? size : DECIDED_WITHIN, &size);
    return text[strspn(text, " \t\r\n")] == '{';
}

json_t *document_parse(Arena *arena, const char *name, const char *bytes, size_t size, Error *error)
{
    if (size > SAVED_SIZE_LIMIT) {
        error_set(error, ERROR_INPUT, "%s: larger than the limit of %d KiB", name, SAVED_SIZE_LIMIT >> 10);
        return NULL;
    }
    size_t length;
    const char *text = text_decode(arena, bytes, size, &length);
    const size_t first = strspn(text, " \t\r\n");
    if (first == length) {
        error_set(error, ERROR_INPUT, "%s: the file is empty", name);
        return NULL;
    }
    return text[first] == '{' ? parse_json(name, text, length, error) : parse_yaml(name, text, length, error);
}
