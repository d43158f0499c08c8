#include "store/lock.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "base/path.h"
#include "store/entry.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

/* NFS may show a file's old time for a minute. */
enum { SILENT_SECONDS = 120, TRIES_PER_SECOND = 10 };

static const char *mark_of_this_node(Arena *arena)
{
    struct utsname system;
    return str_format(arena, ENTRY_UNFINISHED "%s.",
                      uname(&system) == 0 ? str_replace(arena, system.nodename, "/", "_") : "");
}

const char *store_lock_mark(Arena *arena)
{
    return str_format(arena, "%s%d", mark_of_this_node(arena), getpid());
}

/* Lustre without "flock" locks nothing, and with "localflock" or NFS's "nolock" a lock holds on one node only. So a
 * mark that is still being touched counts as a lock too. A mark from this node is dead if we hold the real lock, or if
 * its process is gone. */
static bool is_alive(Arena *arena, const char *mark, bool have_lock)
{
    struct stat status;
    if (str_ends(mark, "discarded") || stat(mark, &status) != 0 || labs(time(NULL) - status.st_mtime) > SILENT_SECONDS)
        return false;
    long process = 0;
    const char *node = mark_of_this_node(arena), *name = path_name(mark);
    if (!str_starts(name, node) || !str_to_long(str_after(name, node), 1, INT32_MAX, &process))
        return true;
    return !have_lock && (kill((pid_t)process, 0) == 0 || errno == EPERM);
}

/* Removes the entries that killed runs left unfinished. Returns false while another run is at work. */
static bool clear_leftovers(const char *store, bool have_lock)
{
    Arena *arena = arena_new();
    bool is_quiet = true;
    const StrList names = path_list(arena, store);
    VEC_EACH (name, names) {
        const char *path = path_join(arena, store, *name), *mark = entry_unfinished_mark(arena, path);
        if (mark && is_alive(arena, mark, have_lock))
            is_quiet = false;
        else if (mark)
            entry_discard(arena, path, NULL);
    }
    arena_free(arena);
    return is_quiet;
}

/* NFS locks only a file that is open for writing, so everyone who may write to the store may write to this. */
static int open_lock_file(const Store *store)
{
    const int descriptor =
        open(path_join(store->arena, store->path, ".cucanary-lock"), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
    struct stat folder;
    if (descriptor >= 0 && stat(store->path, &folder) == 0)
        fchmod(descriptor, (folder.st_mode & 0222) | (folder.st_mode & 0222) << 1);
    return descriptor;
}

int store_lock(const Store *store, const FetchProgress *progress, Error *error)
{
    if (!folder_make(store->arena, store->path, error) || !file_is_trusted(store->arena, store->path, error))
        return -1;
    const int descriptor = open_lock_file(store);
    if (descriptor < 0) {
        error_errno(error, ERROR_SYSTEM, "cannot write to the store '%s'", store->path);
        return -1;
    }
    for (unsigned tries = 1; !interrupt_pending(); tries++) {
        const bool have_lock = flock(descriptor, LOCK_EX | LOCK_NB) == 0;
        if ((have_lock || errno != EWOULDBLOCK) && clear_leftovers(store->path, have_lock))
            return descriptor;
        if (progress && tries % TRIES_PER_SECOND == 0)
            progress->tell(progress->context, FETCH_WAITING, 0);
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / TRIES_PER_SECOND}, NULL);
    }
    close(descriptor);
    error_set(error, ERROR_SYSTEM, "interrupted while another run was writing to '%s'", store->path);
    return -1;
}
