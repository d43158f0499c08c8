/* Root acts on what it reads, so it must not read what another user could have put there. */
#include "base/file.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/magic.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

/* Follows a path part by part, as the kernel does: another user could also redirect a link in the middle of it. */
typedef struct {
    Arena *arena;
    const char *path;
    int flags; /* for opening the last part */
    Error *error;
    int descriptor;      /* of the part reached, which has been checked */
    const char *reached; /* its name, for messages */
    const char *rest;
    int links;
    bool absent;
} Walk;

static bool others_can_write(const struct stat *status)
{
    /* In a sticky folder, others cannot replace what root owns. */
    const bool guarded = S_ISLNK(status->st_mode) || (S_ISDIR(status->st_mode) && (status->st_mode & S_ISVTX));
    const bool shared = (status->st_mode & S_IWOTH) || ((status->st_mode & S_IWGRP) && status->st_gid != 0);
    return status->st_uid != 0 || (shared && !guarded);
}

static bool cannot_read(Walk *walk)
{
    walk->absent = errno == ENOENT || errno == ENOTDIR;
    return error_errno(walk->error, ERROR_INPUT, "cannot read '%s'", walk->path);
}

static bool check(Walk *walk, int descriptor, const char *part, struct stat *status)
{
    if (descriptor < 0 || fstat(descriptor, status) != 0)
        return cannot_read(walk);
    return !others_can_write(status) ||
           error_set(walk->error, ERROR_INPUT, "as root, refusing '%s': another user can write to '%s'", walk->path,
                     part);
}

static void move_to(Walk *walk, int descriptor, const char *part)
{
    file_close_after(walk->descriptor, false);
    walk->descriptor = descriptor;
    walk->reached = part;
}

/* Opening for reading could block on a pipe or start a device, so each part is first looked at with O_PATH. Only
 * with O_DIRECTORY does that set off an automount. */
static int open_path_only(int folder, const char *name)
{
    const int flags = O_PATH | O_NOFOLLOW | O_CLOEXEC, descriptor = openat(folder, name, flags | O_DIRECTORY);
    return descriptor < 0 && errno == ENOTDIR ? openat(folder, name, flags) : descriptor;
}

/* /dev/stdin and a shell's <(...) lead to a link in /proc whose pipe or deleted file has no path to walk. The process
 * that holds it open is root's, or the walk would have stopped at its folder. */
static bool is_inherited_descriptor(const Walk *walk, const char *name, const char *target)
{
    struct statfs system;
    struct stat status;
    return fstatfs(walk->descriptor, &system) == 0 && system.f_type == PROC_SUPER_MAGIC &&
           fstatat(walk->descriptor, name, &status, 0) == 0 &&
           (str_starts(target, "pipe:") || (S_ISREG(status.st_mode) && !status.st_nlink && !others_can_write(&status)));
}

static bool follow(Walk *walk, int link, const char *name)
{
    enum { MOST_LINKS = 40 };
    if (++walk->links > MOST_LINKS)
        return error_set(walk->error, ERROR_INPUT, "cannot read '%s': too many links", walk->path);
    char *target = arena_alloc(walk->arena, PATH_MAX + 1);
    if (readlinkat(link, "", target, PATH_MAX) < 0)
        return cannot_read(walk);
    if (!*walk->rest && is_inherited_descriptor(walk, name, target)) {
        move_to(walk, openat(walk->descriptor, name, walk->flags | O_CLOEXEC), target);
        return walk->descriptor >= 0 || cannot_read(walk);
    }
    walk->rest = str_format(walk->arena, "%s%s", target, walk->rest);
    if (*target == '/')
        move_to(walk, open_path_only(AT_FDCWD, "/"), "/");
    return walk->descriptor >= 0 || cannot_read(walk);
}

static bool step(Walk *walk)
{
    Arena *arena = walk->arena;
    walk->rest += strspn(walk->rest, "/");
    const size_t length = strcspn(walk->rest, "/");
    const char *name = length ? str_slice(arena, walk->rest, length) : ".";
    const char *part = str_equal(name, ".")    ? walk->reached
                       : str_equal(name, "..") ? path_parent(arena, walk->reached)
                                               : path_join(arena, walk->reached, name);
    /* Nobody can swap "/", so a name in it may go by its path. Under qemu-user it must, as "/" alone is the sysroot. */
    if (str_equal(walk->reached, "/"))
        name = part;
    walk->rest += length;
    struct stat status = {0};
    const int next = open_path_only(walk->descriptor, name);
    if (!check(walk, next, part, &status))
        return file_close_after(next, false);
    if (S_ISLNK(status.st_mode)) {
        const bool followed = follow(walk, next, name);
        close(next);
        return followed;
    }
    if (*walk->rest) {
        move_to(walk, next, part);
        return true;
    }
    close(next);
    move_to(walk, openat(walk->descriptor, name, walk->flags | O_NOFOLLOW | O_NOCTTY | O_CLOEXEC), part);
    return check(walk, walk->descriptor, part, &status);
}

/* Leaves the checked file in walk->descriptor, which the caller closes even after a failure. */
static bool open_trusted(Walk *walk)
{
    const char *start = *walk->path == '/' ? "" : path_real(walk->arena, ".");
    move_to(walk, start ? open_path_only(AT_FDCWD, "/") : -1, "/");
    if (walk->descriptor < 0)
        return cannot_read(walk);
    /* Starting with "." makes the first step check "/" itself. */
    walk->rest = str_format(walk->arena, "./%s/%s", start, walk->path);
    while (*walk->rest)
        if (!step(walk))
            return false;
    return true;
}

bool file_is_trusted(Arena *arena, const char *path, Error *error)
{
    if (geteuid() != 0)
        return true;
    Walk walk = {arena, path, O_PATH, error, .descriptor = -1};
    const bool trusted = open_trusted(&walk);
    file_close_after(walk.descriptor, false);
    return trusted;
}

const char *file_read_trusted(Arena *arena, const char *path, size_t limit, size_t *size, Error *error)
{
    if (geteuid() != 0)
        return file_read(arena, path, limit, size, error);
    Walk walk = {arena, path, O_RDONLY, error, .descriptor = -1};
    const char *bytes = open_trusted(&walk) ? file_read_open(arena, walk.descriptor, path, limit, size, error) : NULL;
    file_close_after(walk.descriptor, false);
    return bytes;
}

bool file_trusted_text_if_present(Arena *arena, const char *path, const char **text, Error *error)
{
    if (geteuid() != 0)
        return file_text_if_present(arena, path, text, error);
    Error cause = {0};
    Walk walk = {arena, path, O_RDONLY | O_NONBLOCK, &cause, .descriptor = -1};
    *text = open_trusted(&walk) ? file_text_open(arena, walk.descriptor, path, &cause) : NULL;
    file_close_after(walk.descriptor, false);
    return *text || walk.absent || error_set(error, cause.kind, "%s", cause.message);
}
