#include "base/scratch.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "base/path.h"

#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* The scratch folders that exist. A forked child inherits this list, but must not remove its parent's folders. */
typedef struct Scratch {
    struct Scratch *next;
    const char *folder;
    pid_t owner;
} Scratch;

static Scratch *scratches;

uint64_t folder_free_bytes(const char *path)
{
    struct statvfs status;
    if (statvfs(path, &status) != 0 || status.f_blocks == 0)
        return UINT64_MAX;
    if (status.f_files > 0 && status.f_favail == 0)
        return 0;
    return (uint64_t)(geteuid() == 0 ? status.f_bfree : status.f_bavail) * status.f_frsize;
}

bool folder_is_noexec(const char *path)
{
    struct statvfs status;
    return statvfs(path, &status) == 0 && (status.f_flag & ST_NOEXEC);
}

/* nvcc's steps cannot take every name, and a space would break flag variables that point here. */
static bool is_usable(Arena *arena, const char *folder)
{
    return str_starts(folder, "/") && path_is_plain(folder) && !strchr(folder, ' ') && path_is_folder(folder) &&
           access(folder, W_OK | X_OK) == 0 && folder_free_bytes(folder) >= SCRATCH_BYTES_NEEDED &&
           file_is_trusted(arena, folder, NULL);
}

const char *scratch_parent(Arena *arena, Env env)
{
    const char *const places[] = {
        env_get(env, "TMPDIR"), "/tmp", "/var/tmp", "/dev/shm", env_get(env, "XDG_RUNTIME_DIR"), env_get(env, "HOME"),
    };
    const char *noexec = NULL;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (!places[i] || !is_usable(arena, places[i]))
            continue;
        if (!folder_is_noexec(places[i]))
            return path_absolute(arena, places[i]);
        noexec = noexec ? noexec : path_absolute(arena, places[i]);
    }
    return noexec;
}

const char *scratch_create(Arena *arena, Env env, Error *error)
{
    const char *parent = scratch_parent(arena, env);
    if (!parent) {
        error_set(error, ERROR_SYSTEM, "no usable temporary folder: set TMPDIR to a writable one with %d MiB free",
                  SCRATCH_BYTES_NEEDED >> 20);
        return NULL;
    }
    Scratch *scratch = ARENA_NEW(arena, Scratch);
    interrupt_guard();
    const char *folder = mkdtemp((char *)path_join(arena, parent, "cucanary-XXXXXX"));
    if (!folder) {
        error_errno(error, ERROR_SYSTEM, "cannot create a folder in '%s'", parent);
        interrupt_release();
        return NULL;
    }
    *scratch = (Scratch){scratches, folder, getpid()};
    scratches = scratch;
    return folder;
}

static void remove_folder(const char *folder)
{
    if (!folder_remove(folder))
        folder_remove(folder); /* a process that was just killed may have been writing there */
}

void scratch_remove(const char *folder)
{
    if (!folder)
        return;
    remove_folder(folder);
    Scratch **link = &scratches;
    while (*link && !str_equal((*link)->folder, folder))
        link = &(*link)->next;
    if (*link)
        *link = (*link)->next;
    interrupt_release();
}

void scratch_remove_all(void)
{
    for (const Scratch *scratch = scratches; scratch; scratch = scratch->next)
        if (scratch->owner == getpid())
            remove_folder(scratch->folder);
}
