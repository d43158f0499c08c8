/* How much a folder holds, and when it was last used. */
#pragma once

#include "base/arena.h"

#include <stdint.h>
#include <time.h>

typedef struct {
    uint64_t bytes, files; /* hard links share their bytes */
    time_t last_use;       /* when a file was last read or written, as far as the file system notes that */
} Usage;

/* Follows no link. Reading a file named `record` does not count as use, since `cucanary store` reads it to list the
 * folder. `record` may be NULL. */
Usage folder_usage(const char *path, const char *record);
/* "540 MB", "1.9 GB". */
const char *size_text(Arena *arena, uint64_t bytes);
