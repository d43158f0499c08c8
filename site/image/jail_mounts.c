/* The new root is a tmpfs with the folder's entries bound into it. It is built under chroot, so that an absolute link
 * in a target stays inside, while sources are named relative to the current folder, which may lie outside. */
#include "site/image/jail_mounts.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <mntent.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Linux 5.12's mount_setattr, which older headers lack. Its number is the same on every architecture. */
enum { CALL_MOUNT_SETATTR = 442, SETATTR_RECURSIVE = 0x8000, SETATTR_READ_ONLY = 1, LINKS_FOLLOWED = 40 };

typedef struct {
    Arena *arena;
    Error *error;
    VEC(dev_t) own_devices; /* of each tmpfs, where mount points can be made */
    VEC(int) to_seal;       /* each tmpfs that stands in for a folder of the root */
    int host;
} Mounts;

/* Keeps nosuid, nodev and noexec: in a user namespace the kernel refuses a remount that drops them. */
static bool remount_read_only(const char *path)
{
    struct statvfs status;
    if (statvfs(path, &status) != 0)
        return false;
    const unsigned long kept = (status.f_flag & ST_NOSUID ? MS_NOSUID : 0) | (status.f_flag & ST_NODEV ? MS_NODEV : 0) |
                               (status.f_flag & ST_NOEXEC ? MS_NOEXEC : 0);
    return mount(NULL, path, NULL, MS_BIND | MS_REMOUNT | MS_RDONLY | kept, NULL) == 0;
}

/* For kernels without mount_setattr. A mount that is covered, closed to this user or stale is passed over, since
 * nothing can write to it either. So is an automount point, which a remount would trigger. */
static bool remount_all_below(const Mounts *mounts, const char *path)
{
    const char *real = path_real(mounts->arena, path);
    FILE *table = real ? fdopen(openat(mounts->host, "proc/self/mounts", O_RDONLY | O_CLOEXEC), "r") : NULL;
    if (!table)
        return false;
    StrList points = {0};
    for (const struct mntent *entry; (entry = getmntent(table));)
        if (path_is_inside(entry->mnt_dir, real) && !hasmntopt(entry, "ro") && !str_equal(entry->mnt_type, "autofs"))
            strlist_push(mounts->arena, &points, str_copy(mounts->arena, entry->mnt_dir));
    fclose(table);
    VEC_EACH (point, points)
        if (!remount_read_only(*point) && errno != ENOENT && errno != EINVAL && errno != EACCES && errno != ESTALE &&
            errno != ENOTCONN)
            return false;
    return true;
}

static bool make_read_only(const Mounts *mounts, const char *path)
{
    const uint64_t attributes[4] = {SETATTR_READ_ONLY};
    return syscall(CALL_MOUNT_SETATTR, AT_FDCWD, path, SETATTR_RECURSIVE, attributes, sizeof attributes) == 0 ||
           (remount_read_only(path) && remount_all_below(mounts, path));
}

static bool bind_path(const Mounts *mounts, const char *source, const char *target, bool writable)
{
    return mount(source, target, NULL, MS_BIND | MS_REC, NULL) == 0 && (writable || make_read_only(mounts, target));
}

static bool create_point(const char *path, bool folder)
{
    return folder ? mkdir(path, 0755) == 0 : mknod(path, S_IFREG | 0644, 0) == 0;
}

static bool mount_tmpfs(Mounts *mounts, const char *path, const char *options)
{
    struct stat status;
    if (mount("tmpfs", path, "tmpfs", MS_NOSUID | MS_NODEV, options) != 0 || stat(path, &status) != 0)
        return error_errno(mounts->error, ERROR_SYSTEM, "cannot mount a tmpfs on '%s'", path);
    VEC_PUSH(mounts->arena, &mounts->own_devices, status.st_dev);
    return true;
}

static bool mount_folder_tmpfs(Mounts *mounts, const char *path)
{
    if (!mount_tmpfs(mounts, path, "mode=755"))
        return false;
    VEC_PUSH(mounts->arena, &mounts->to_seal, open(path, O_PATH | O_CLOEXEC));
    return true;
}

/* Shows the entries of the current folder in `target`. */
static bool show_entries(Mounts *mounts, const char *target, StrList left_out)
{
    const StrList names = path_list(mounts->arena, ".");
    VEC_EACH (name, names) {
        const char *place = path_join(mounts->arena, target, *name), *link = path_link_target(mounts->arena, *name);
        const bool folder = !link && path_is_folder(*name);
        if (strlist_has(left_out, *name) || (!link && !folder && !path_is_file(*name)))
            continue;
        if (link ? symlink(link, place) != 0 : !create_point(place, folder) || !bind_path(mounts, *name, place, false))
            return error_errno(mounts->error, ERROR_SYSTEM, "cannot mount '%s'", place);
    }
    return true;
}

/* Swaps a read-only folder for a tmpfs with the same entries, so that one can be added. */
static bool allow_new_entries(Mounts *mounts, const char *folder)
{
    struct stat status;
    if (stat(folder, &status) != 0 || chdir(folder) != 0)
        return error_errno(mounts->error, ERROR_INPUT, "cannot add a folder to '%s' in the root", folder);
    VEC_EACH (device, mounts->own_devices)
        if (*device == status.st_dev)
            return true;
    return mount_folder_tmpfs(mounts, folder) && show_entries(mounts, folder, (StrList){0});
}

static bool make_point(Mounts *mounts, const char *path, bool folder, int links)
{
    Arena *arena = mounts->arena;
    if (path_exists(path))
        return true;
    const char *parent = path_parent(arena, path), *link = path_link_target(arena, path);
    if (link && links < LINKS_FOLLOWED)
        return make_point(mounts, path_absolute(arena, *link == '/' ? link : path_join(arena, parent, link)), folder,
                          links + 1);
    return make_point(mounts, parent, true, links) && allow_new_entries(mounts, parent) &&
           (create_point(path, folder) || error_errno(mounts->error, ERROR_INPUT, "cannot add '%s' to the root", path));
}

static bool bind_from_host(Mounts *mounts, JailBind bind)
{
    const char *source = str_format(mounts->arena, ".%s", bind.source);
    const bool folder = fchdir(mounts->host) == 0 && path_is_folder(source);
    if (!make_point(mounts, bind.target, folder, 0))
        return false;
    if (path_is_folder(bind.target) != folder || path_same_file(bind.target, "/"))
        return error_set(mounts->error, ERROR_INPUT, "cannot show the %s '%s' at '%s' in the root",
                         folder ? "folder" : "file", bind.source, bind.target);
    return (fchdir(mounts->host) == 0 && bind_path(mounts, source, bind.target, bind.writable)) ||
           error_errno(mounts->error, ERROR_SYSTEM, "cannot mount '%s' on '%s'", bind.source, bind.target);
}

static bool add_system_folders(Mounts *mounts, StrList folders)
{
    static const char *const devices[] = {"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"};
    static const char *const links[][2] = {
        {"/proc/self/fd", "/dev/fd"}, {"fd/0", "/dev/stdin"}, {"fd/1", "/dev/stdout"}, {"fd/2", "/dev/stderr"}};
    bool made = true;
    VEC_EACH (name, folders)
        made = made && create_point(path_join(mounts->arena, "/", *name), true);
    for (size_t i = 0; i < COUNT_OF(links); i++)
        made = made && symlink(links[i][0], links[i][1]) == 0;
    if (!made || !create_point("/dev/shm", true))
        return error_errno(mounts->error, ERROR_SYSTEM, "cannot make the root's system folders");
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        if (!bind_from_host(mounts, (JailBind){devices[i], devices[i], true}))
            return false;
    /* Containers refuse these two to a user, and compilers do without them. */
    mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL);
    if (bind_path(mounts, "sys", "/sys", true) && !make_read_only(mounts, "/sys"))
        umount2("/sys", MNT_DETACH);
    return mount_tmpfs(mounts, "/tmp", "mode=1777") && mount_tmpfs(mounts, "/dev/shm", "mode=1777");
}

/* Outer folders first, so that none covers another. */
static bool add_binds(Mounts *mounts, const Jail *jail)
{
    size_t longest = 0;
    VEC_EACH (bind, jail->binds)
        longest = strlen(bind->target) > longest ? strlen(bind->target) : longest;
    for (size_t length = 0; length <= longest; length++)
        VEC_EACH (bind, jail->binds)
            if (strlen(bind->target) == length && !bind_from_host(mounts, *bind))
                return false;
    return true;
}

static bool seal(Mounts *mounts)
{
    VEC_EACH (folder, mounts->to_seal) {
        if (fchdir(*folder) != 0 ||
            mount(NULL, ".", NULL, MS_BIND | MS_REMOUNT | MS_RDONLY | MS_NOSUID | MS_NODEV, NULL) != 0)
            return error_errno(mounts->error, ERROR_SYSTEM, "cannot make the root read-only");
        close(*folder);
    }
    return true;
}

static bool switch_root(const Mounts *mounts, const char *stage)
{
    if (fchdir(mounts->host) != 0 || chroot(".") != 0 || close(mounts->host) != 0 || chdir(stage) != 0)
        return false;
    if (syscall(SYS_pivot_root, ".", ".") == 0)
        return umount2(".", MNT_DETACH) == 0 && chdir("/") == 0;
    /* A diskless node runs from its initial RAM file system, which cannot be pivoted. */
    return errno == EINVAL && mount(".", "/", NULL, MS_MOVE, NULL) == 0 && chroot(".") == 0 && chdir("/") == 0;
}

bool jail_mounts_enter(Arena *arena, const Jail *jail, Error *error)
{
    Mounts mounts = {.arena = arena, .error = error, .host = open("/", O_PATH | O_CLOEXEC)};
    const StrList system_folders = STRLIST(arena, "dev", "proc", "sys", "tmp");
    umask(022);
    if (mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0)
        return error_errno(error, ERROR_SYSTEM, "cannot mount anything");
    if (!mount_folder_tmpfs(&mounts, jail->stage))
        return false;
    if (chdir(jail->root) != 0 || chroot(jail->stage) != 0)
        return error_errno(error, ERROR_SYSTEM, "cannot change the root");
    return show_entries(&mounts, "/", system_folders) && add_system_folders(&mounts, system_folders) &&
           add_binds(&mounts, jail) && seal(&mounts) &&
           (switch_root(&mounts, jail->stage) || error_errno(error, ERROR_SYSTEM, "cannot change the root"));
}
