#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Under AddressSanitizer each allocation gets its own block, so that overruns are seen. */
#if defined(__SANITIZE_ADDRESS__) || defined(ARENA_EXACT)
static const size_t first_block_size = 0, block_size = 0;
#else
/* Most arenas hold a few short texts, and zeroing a whole block would be most of their cost. */
static const size_t first_block_size = 2 << 10, block_size = 32 << 10;
#endif

typedef struct Block {
    struct Block *next;
    alignas(max_align_t) char bytes[];
} Block;

typedef struct Owned {
    struct Owned *next;
    void *resource;
    void (*release)(void *resource);
} Owned;

struct Arena {
    Owned *owned;
    Block *blocks;
    char *free_start;
    size_t free_size;
};

static void *allocate(size_t header, size_t size)
{
    void *memory = size < SIZE_MAX / 2 ? calloc(1, header + size) : NULL;
    if (!memory)
        exit_out_of_memory();
    return memory;
}

Arena *arena_new(void)
{
    return allocate(sizeof(Arena), 0);
}

void arena_own(Arena *arena, void *resource, void (*release)(void *resource))
{
    Owned *owned = ARENA_NEW(arena, Owned);
    *owned = (Owned){arena->owned, resource, release};
    arena->owned = owned;
}

void arena_free(Arena *arena)
{
    for (const Owned *owned = arena ? arena->owned : NULL; owned; owned = owned->next)
        owned->release(owned->resource);
    while (arena && arena->blocks) {
        Block *block = arena->blocks;
        arena->blocks = block->next;
        free(block);
    }
    free(arena);
}

static char *add_block(Arena *arena, size_t size)
{
    Block *block = allocate(sizeof(Block), size);
    block->next = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

void *arena_alloc(Arena *arena, size_t size)
{
    if (size >= block_size / 4)
        return add_block(arena, size);
    size = (size / alignof(max_align_t) + 1) * alignof(max_align_t);
    if (size > arena->free_size) {
        arena->free_size = !arena->blocks && size <= first_block_size ? first_block_size : block_size;
        arena->free_start = add_block(arena, arena->free_size);
    }
    arena->free_size -= size;
    return arena->free_start + arena->free_size;
}

void *arena_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (items && count < *capacity)
        return items;
    *capacity = count < 2 ? 4 : count * 2;
    void *larger = arena_alloc(arena, *capacity * item_size);
    return items ? memcpy(larger, items, count * item_size) : larger;
}
