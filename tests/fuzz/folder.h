/* For the fuzzers of readers that find their files by name. */
#pragma once

#include "fuzz.h"

#include "base/file.h"
#include "base/path.h"
#include "base/scratch.h"

#include <fcntl.h>
#include <sys/stat.h>

static char fuzz_folder[] = "/dev/shm/cucanary-fuzz-XXXXXX";

static void remove_fuzz_folder(void)
{
    folder_remove(fuzz_folder);
}

/* Gives the file of this name in `fuzz_folder` a new content, and returns its path. */
static const char *file_named(Arena *arena, const char *name, const char *bytes, size_t size)
{
    static bool has_folder;
    if (!has_folder)
        HOLDS(has_folder = mkdtemp(fuzz_folder) && atexit(remove_fuzz_folder) == 0);
    const char *path = path_join(arena, fuzz_folder, name);
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC, FILE_MODE_DATA);
    HOLDS(file_close_after(descriptor, file_write_all(descriptor, bytes, size)));
    return path;
}
