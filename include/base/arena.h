/* Memory that is released all at once, and growable arrays that live in it.
 * Allocation never fails: out of memory ends the program. */
#pragma once

#include "base/out_of_memory.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);

/* Zeroed, and aligned for any type. */
void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));
/* Returns `items`, or a larger copy when it has no room for one more. */
void *arena_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

/* Calls `release(resource)` when the arena is freed. */
void arena_own(Arena *arena, void *resource, void (*release)(void *resource));

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A zeroed vector is empty. Pushing may move the items, and a copy of a vector must not be pushed to. */
#define VEC(Type)                                                                                                      \
    struct {                                                                                                           \
        __typeof__(Type) *items;                                                                                       \
        size_t count, capacity;                                                                                        \
    }
#define VEC_PUSH(arena, vec, ...)                                                                                      \
    do {                                                                                                               \
        __typeof__(*(vec)->items) pushed_ = __VA_ARGS__;                                                               \
        (vec)->items = arena_grow(arena, (vec)->items, (vec)->count, &(vec)->capacity, sizeof pushed_);                \
        (vec)->items[(vec)->count++] = pushed_;                                                                        \
    } while (0)
/* `item` points at each element in turn. `vec` is evaluated many times: give a variable, not a call. */
#define VEC_EACH(item, vec)                                                                                            \
    for (__typeof__(*(vec).items) *(item) = (vec).items; (item) && (item) < (vec).items + (vec).count; (item)++)
