/* One YAML document as a tree that knows its lines. Aliases are refused, which keeps size linear in the input. */
#pragma once

#include "base/error.h"
#include "base/str.h"

enum { YAML_SIZE_LIMIT = 1 << 20, YAML_DEPTH_LIMIT = 16, YAML_NODE_LIMIT = 20000, YAML_KEY_LIMIT = 1000 };

typedef enum { NODE_TEXT, NODE_LIST, NODE_MAP } NodeKind;

typedef struct Node Node;
struct Node {
    NodeKind kind;
    int line;        /* of the key, for a member of a map */
    const char *key; /* for a member of a map */
    const char *text;
    bool is_plain; /* the text had no quotes, so 12 may be a number */
    VEC(const Node *) children;
};

/* An empty document is an empty map. Messages start with "NAME:LINE: ". */
const Node *yaml_read(Arena *arena, const char *name, const char *bytes, size_t size, Error *error);
/* The same with another limit than YAML_NODE_LIMIT, and other words for bad syntax than "not valid YAML". */
const Node *yaml_read_large(Arena *arena, const char *name, const char *bytes, size_t size, int node_limit,
                            const char *bad_syntax, Error *error);

/* All three accept NULL and give NULL or an empty list for what is absent or of another kind. */
const Node *node_member(const Node *map, const char *key);
const char *node_text(const Node *map, const char *key);
/* A list's texts; a lone text counts as a list of one. */
StrList node_texts(Arena *arena, const Node *node);
