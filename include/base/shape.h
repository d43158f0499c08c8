/* Saves plain C data as JSON and loads it back. A Shape describes a type, and tools/shapes generates the shapes from
 * the headers. Members that are zero are left out, enums go by name, and what several pointers share is written
 * once. */
#pragma once

#include "base/error.h"
#include "base/str.h"

#include <jansson.h>

typedef enum {
    SHAPE_TEXT,
    SHAPE_FLAG,
    SHAPE_NUMBER,
    SHAPE_REAL,
    SHAPE_ENUM,
    SHAPE_STRUCT,
    SHAPE_ARRAY,
    SHAPE_VECTOR,
    SHAPE_POINTER,
    SHAPE_NAMED, /* a pointer to a built-in descriptor, such as an MpiVendor, which is saved as its name */
} ShapeKind;

typedef struct Shape Shape;

typedef struct {
    const char *name;
    size_t offset; /* for an enum, the value */
    const Shape *shape;
} ShapeMember;

struct Shape {
    ShapeKind kind;
    size_t size;
    const Shape *item;          /* of an array, a vector or a pointer */
    const ShapeMember *members; /* of a struct or an enum; ends with a NULL name */
    const char *(*name_of)(const void *target);
    const void *(*named)(const char *name);
};

/* A new reference. */
json_t *shape_save(Arena *arena, const Shape *shape, const void *value);
/* Fills in a zeroed value. Fails with ERROR_INPUT for a key, a name or a type that the shape does not have. */
bool shape_load(Arena *arena, const Shape *shape, json_t *tree, void *value, Error *error);
