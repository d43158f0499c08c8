#include "base/yaml.h"

#include <string.h>
#include <yaml.h>

typedef struct {
    Arena *arena;
    const char *name, *bytes;
    size_t size;
    yaml_parser_t parser;
    Error *error;
    int nodes, node_limit;
    const char *bad_syntax;
    /* The event last read. */
    yaml_event_type_t type;
    int line;
    const char *text;
    bool is_plain;
} YamlParser;

static bool refuse(const YamlParser *reader, int line, const char *problem)
{
    return error_set(reader->error, ERROR_INPUT, "%s:%d: %s", reader->name, line, problem);
}

/* libyaml's wording does not name what an editor or a web page slipped in. */
static const char *hint_at(const YamlParser *reader, size_t line)
{
    const char *start = reader->bytes, *end = start + reader->size, *next;
    for (; line > 0 && (next = memchr(start, '\n', (size_t)(end - start))); line--)
        start = next + 1;
    next = memchr(start, '\n', (size_t)(end - start));
    const char *text = str_slice(reader->arena, start, (size_t)((next ? next : end) - start));
    return text[strspn(text, " ")] == '\t'  ? "; indent with spaces, not tabs"
           : str_starts(text, "```")        ? "; remove the ``` lines"
           : str_contains(text, "\xC2\xA0") ? "; replace the no-break space with a plain one"
                                            : "";
}

static bool refuse_syntax(const YamlParser *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    size_t line = parser->problem_mark.line;
    if (parser->context && !*hint_at(reader, line) && *hint_at(reader, parser->context_mark.line))
        line = parser->context_mark.line;
    return refuse(reader, (int)line + 1,
                  str_format(reader->arena, "%s: %s%s", reader->bad_syntax, parser->problem, hint_at(reader, line)));
}

static bool advance(YamlParser *reader)
{
    yaml_event_t event;
    if (!yaml_parser_parse(&reader->parser, &event))
        return refuse_syntax(reader);
    reader->type = event.type;
    reader->line = (int)event.start_mark.line + 1;
    reader->text = event.type == YAML_SCALAR_EVENT
                       ? str_slice(reader->arena, (const char *)event.data.scalar.value, event.data.scalar.length)
                       : NULL;
    reader->is_plain = reader->text && event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    yaml_event_delete(&event);
    if (reader->type == YAML_ALIAS_EVENT)
        return refuse(reader, reader->line, "aliases (*name) are not supported: write the value out");
    return true;
}

static Node *read_node(YamlParser *reader, int depth);

static bool read_children(YamlParser *reader, Node *node, int depth)
{
    while (advance(reader)) {
        if (reader->type == YAML_SEQUENCE_END_EVENT || reader->type == YAML_MAPPING_END_EVENT)
            return true;
        const char *key = node->kind == NODE_MAP ? reader->text : NULL;
        const int line = reader->line;
        if (node->kind == NODE_MAP && !key)
            return refuse(reader, line, "a key must be plain text");
        /* Each key is compared with all before it. */
        if (key && node->children.count == YAML_KEY_LIMIT)
            return refuse(reader, line,
                          str_format(reader->arena, "past the limit of %d keys in a map", YAML_KEY_LIMIT));
        if (key && node_member(node, key))
            return refuse(reader, line, str_format(reader->arena, "the key '%s' is given twice", key));
        Node *child = !key || advance(reader) ? read_node(reader, depth + 1) : NULL;
        if (!child)
            return false;
        child->key = key;
        child->line = line;
        VEC_PUSH(reader->arena, &node->children, child);
    }
    return false;
}

static Node *read_node(YamlParser *reader, int depth)
{
    if ((depth > YAML_DEPTH_LIMIT && !reader->text) || ++reader->nodes > reader->node_limit) {
        refuse(reader, reader->line,
               str_format(reader->arena, "past the limit of %d levels or %d values", YAML_DEPTH_LIMIT,
                          reader->node_limit));
        return NULL;
    }
    Node *node = ARENA_NEW(reader->arena, Node);
    node->line = reader->line;
    node->text = reader->text;
    node->is_plain = reader->is_plain;
    if (reader->type == YAML_SCALAR_EVENT)
        return node;
    node->kind = reader->type == YAML_MAPPING_START_EVENT ? NODE_MAP : NODE_LIST;
    return read_children(reader, node, depth) ? node : NULL;
}

static const Node *read_stream(YamlParser *reader)
{
    static const Node empty = {.kind = NODE_MAP, .line = 1};
    const Node *document = &empty;
    while (advance(reader)) {
        if (reader->type == YAML_STREAM_END_EVENT)
            return document;
        if (reader->type != YAML_DOCUMENT_START_EVENT)
            continue;
        const Node *node = advance(reader) ? read_node(reader, 1) : NULL;
        if (!node)
            return NULL;
        if (node->kind == NODE_TEXT && !*node->text)
            continue;
        if (document != &empty) {
            refuse(reader, node->line, "a second document is not supported");
            return NULL;
        }
        document = node;
    }
    return NULL;
}

const Node *yaml_read(Arena *arena, const char *name, const char *bytes, size_t size, Error *error)
{
    return yaml_read_large(arena, name, bytes, size, YAML_NODE_LIMIT, "not valid YAML", error);
}

const Node *yaml_read_large(Arena *arena, const char *name, const char *bytes, size_t size, int node_limit,
                            const char *bad_syntax, Error *error)
{
    YamlParser reader = {arena, name, bytes, size, .error = error, .node_limit = node_limit, .bad_syntax = bad_syntax};
    if (!yaml_parser_initialize(&reader.parser)) {
        error_set(error, ERROR_SYSTEM, "out of memory");
        return NULL;
    }
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)bytes, size);
    const Node *document = read_stream(&reader);
    yaml_parser_delete(&reader.parser);
    return document;
}

const Node *node_member(const Node *map, const char *key)
{
    if (!map)
        return NULL;
    VEC_EACH (child, map->children)
        if (str_equal((*child)->key, key))
            return *child;
    return NULL;
}

const char *node_text(const Node *map, const char *key)
{
    const Node *member = node_member(map, key);
    return member ? member->text : NULL;
}

StrList node_texts(Arena *arena, const Node *node)
{
    StrList texts = {0};
    if (!node || node->kind == NODE_MAP)
        return texts;
    if (!str_is_empty(node->text))
        strlist_push(arena, &texts, node->text);
    VEC_EACH (child, node->children)
        if ((*child)->text)
            strlist_push(arena, &texts, (*child)->text);
    return texts;
}
