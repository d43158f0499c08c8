/* What this process may use of the machine, within its CPU affinity and its control group's limits. */
#pragma once

#include "base/arena.h"

#include <stdint.h>

int machine_cpus(Arena *arena);
/* Bytes, or 0 when unknown. */
uint64_t machine_memory(Arena *arena);

typedef enum {
    RESOURCE_PROCESSES,
    RESOURCE_FILES,
    RESOURCE_ADDRESS_SPACE, /* past its limit an allocation fails */
    RESOURCE_MEMORY,        /* past its limit the kernel kills a process */
    RESOURCE_COUNT,
} Resource;

typedef struct {
    uint64_t room;    /* how many, or how many bytes, a new child could have; UINT64_MAX without a limit */
    const char *text; /* as in "6 (ulimit -u)"; NULL without a limit */
} Limit;

/* The tightest limit now. Room for thousands of processes may be understated. */
Limit machine_limit(Arena *arena, Resource resource);
/* How many processes the kernel has killed for lack of memory. Always 0 before Linux 4.13. */
uint64_t machine_memory_kills(Arena *arena);
