#include "base/file.h"

#include "base/interrupt.h"
#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>

const char *file_read_open(Arena *arena, int descriptor, const char *path, size_t limit, size_t *size, Error *error)
{
    Buf content = {.arena = arena};
    ssize_t count = -1;
    char chunk[32 << 10];
    while (descriptor >= 0 && content.length <= limit && (count = read(descriptor, chunk, sizeof chunk)) > 0)
        buf_append(&content, chunk, (size_t)count);
    if (count < 0)
        error_errno(error, ERROR_INPUT, "cannot read '%s'", path);
    else if (content.length > limit)
        error_set(error, ERROR_INPUT, "'%s' is larger than the limit of %zu KiB", path, limit >> 10);
    if (size)
        *size = content.length;
    return count == 0 ? buf_text(&content) : NULL;
}

const char *file_read(Arena *arena, const char *path, size_t limit, size_t *size, Error *error)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    const char *bytes = file_read_open(arena, descriptor, path, limit, size, error);
    file_close_after(descriptor, false);
    return bytes;
}

const char *file_text(Arena *arena, const char *path)
{
    return path_is_file(path) ? file_read(arena, path, FILE_TEXT_LIMIT, NULL, NULL) : NULL;
}

bool file_same_bytes(const char *a, const char *b)
{
    if (!path_is_file(a) || !path_is_file(b) || file_size(a) != file_size(b))
        return false;
    if (path_same_file(a, b))
        return true;
    const int first = open(a, O_RDONLY | O_CLOEXEC), second = open(b, O_RDONLY | O_CLOEXEC);
    char chunks[2][8 << 10];
    ssize_t count;
    do
        count = read(first, chunks[0], sizeof chunks[0]);
    while (count > 0 && read(second, chunks[1], (size_t)count) == count &&
           memcmp(chunks[0], chunks[1], (size_t)count) == 0);
    file_close_after(first, false);
    file_close_after(second, false);
    return count == 0;
}

const char *file_text_open(Arena *arena, int descriptor, const char *path, Error *error)
{
    struct stat status;
    size_t size;
    if (descriptor >= 0 && fstat(descriptor, &status) == 0 && !S_ISREG(status.st_mode)) {
        error_set(error, ERROR_INPUT, "refusing '%s': it is not a regular file", path);
        return NULL;
    }
    const char *text = file_read_open(arena, descriptor, path, FILE_TEXT_LIMIT, &size, error);
    if (text && strlen(text) != size) {
        error_set(error, ERROR_INPUT, "refusing '%s': it is not text; save it as UTF-8", path);
        return NULL;
    }
    return text;
}

bool file_text_if_present(Arena *arena, const char *path, const char **text, Error *error)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    const bool absent = descriptor < 0 && (errno == ENOENT || errno == ENOTDIR);
    *text = absent ? NULL : file_text_open(arena, descriptor, path, error);
    file_close_after(descriptor, false);
    return absent || *text;
}

size_t file_size(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (size_t)status.st_size : 0;
}

const char *file_head(Arena *arena, const char *path, size_t size)
{
    const int descriptor = path_is_file(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return NULL;
    char *head = arena_alloc(arena, size + 1);
    const ssize_t count = read(descriptor, head, size);
    close(descriptor);
    return count < 0 ? NULL : head;
}

const char *file_find_text(Arena *arena, const char *path, const char *marker)
{
    enum { CHUNK = 64 << 10, OVERLAP = 256, FOLLOWING = 64 };
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return NULL;
    const char *text = NULL;
    char chunk[CHUNK + OVERLAP];
    for (off_t start = lseek(descriptor, 0, SEEK_END) / CHUNK * CHUNK; start >= 0 && !text; start -= CHUNK) {
        const ssize_t count = pread(descriptor, chunk, sizeof chunk, start);
        const char *found = count > 0 ? memmem(chunk, (size_t)count, marker, strlen(marker)) : NULL;
        if (found && found - chunk < CHUNK) {
            const size_t left = (size_t)(chunk + count - found) - strlen(marker);
            text = str_slice(arena, found + strlen(marker), left < FOLLOWING ? left : FOLLOWING);
        }
    }
    close(descriptor);
    return text;
}

bool file_write_all(int descriptor, const char *bytes, size_t length)
{
    while (length) {
        const ssize_t count = write(descriptor, bytes, length);
        if (count < 0 && errno != EINTR)
            return false;
        if (count > 0) {
            bytes += count;
            length -= (size_t)count;
        }
    }
    return true;
}

bool file_close_after(int descriptor, bool succeeded)
{
    const int saved = errno;
    const bool closed = descriptor >= 0 && close(descriptor) == 0;
    if (!succeeded)
        errno = saved;
    return succeeded && closed;
}

bool file_create(const char *path, const char *text, mode_t mode, Error *error)
{
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    const bool written =
        descriptor >= 0 && file_write_all(descriptor, text, strlen(text)) && fchmod(descriptor, mode) == 0;
    return file_close_after(descriptor, written) || error_errno(error, ERROR_SYSTEM, "cannot write '%s'", path);
}

static bool copy_attributes(Arena *arena, const char *from, int to)
{
    enum { ATTRIBUTE_LIMIT = 64 << 10 };
    char *names = arena_alloc(arena, ATTRIBUTE_LIMIT), *value = arena_alloc(arena, ATTRIBUTE_LIMIT);
    const ssize_t length = listxattr(from, names, ATTRIBUTE_LIMIT);
    if (length < 0)
        return errno == ENOTSUP;
    for (const char *name = names; name < names + length; name += strlen(name) + 1) {
        const ssize_t size = getxattr(from, name, value, ATTRIBUTE_LIMIT);
        if (size < 0 || (fsetxattr(to, name, value, (size_t)size, 0) != 0 && errno != ENOTSUP))
            return false;
    }
    return true;
}

static bool copy_owner_and_mode(Arena *arena, const char *path, int descriptor, mode_t new_mode)
{
    struct stat old;
    if (stat(path, &old) != 0)
        return errno == ENOENT && fchmod(descriptor, new_mode) == 0;
    return fchown(descriptor, old.st_uid, old.st_gid) == 0 && fchmod(descriptor, old.st_mode & 07777) == 0 &&
           copy_attributes(arena, path, descriptor);
}

bool file_replace(Arena *arena, const char *path, const char *text, mode_t new_mode, Error *error)
{
    /* The draft has a fixed name, so that the next run clears what a killed run left. Writers of one file share a
     * lock. */
    const char *folder = path_parent(arena, path);
    const char *draft = str_format(arena, "%s/.%s.cucanary-new", folder, path_name(path));
    interrupt_guard();
    unlink(draft);
    const int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    const bool written = descriptor >= 0 && file_write_all(descriptor, text, strlen(text)) &&
                         copy_owner_and_mode(arena, path, descriptor, new_mode) && fsync(descriptor) == 0;
    const bool replaced = file_close_after(descriptor, written) && rename(draft, path) == 0 && folder_sync(folder);
    const int cause = errno;
    if (!replaced) {
        error_errno(error, ERROR_SYSTEM, "cannot write '%s'", path);
        unlink(draft);
    }
    interrupt_release();
    errno = cause;
    return replaced;
}

bool folder_make(Arena *arena, const char *path, Error *error)
{
    if (path_is_folder(path))
        return true;
    const char *parent = path_parent(arena, path);
    if (!str_equal(parent, path) && !folder_make(arena, parent, error))
        return false;
    /* The umask is lifted, not undone by chmod, which would drop an inherited set-group-ID bit. */
    const mode_t mask = umask(022);
    const bool made = mkdir(path, 0777) == 0 || (errno == EEXIST && path_is_folder(path));
    umask(mask);
    return made || error_errno(error, ERROR_SYSTEM, "cannot create '%s'", path);
}

bool folder_read(Arena *arena, const char *path, StrList *names, Error *error)
{
    *names = (StrList){0};
    DIR *stream = opendir(path);
    if (!stream)
        return errno == ENOENT || errno == ENOTDIR || error_errno(error, ERROR_SYSTEM, "cannot read '%s'", path);
    for (const struct dirent *entry; (errno = 0, entry = readdir(stream));)
        if (!str_equal(entry->d_name, ".") && !str_equal(entry->d_name, ".."))
            strlist_push(arena, names, str_copy(arena, entry->d_name));
    const bool whole = errno == 0 || error_errno(error, ERROR_SYSTEM, "cannot read '%s'", path);
    closedir(stream);
    strlist_sort(names);
    return whole;
}

bool folder_sync(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    return file_close_after(descriptor, descriptor >= 0 && (fsync(descriptor) == 0 || errno == EINVAL));
}

/* By descriptors, so that swapping a folder for a link meanwhile cannot lead the removal elsewhere. Only folders'
 * devices are compared: on an overlay file system, files report the device of their layer. */
static bool remove_at(int parent, const char *name, const dev_t *device)
{
    /* Removes an empty folder without opening it, which works even when no descriptor is left. */
    if (unlinkat(parent, name, 0) == 0 || errno == ENOENT || unlinkat(parent, name, AT_REMOVEDIR) == 0)
        return true;
    struct stat status;
    /* A trial may have left a folder that its owner can neither list nor change. */
    if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISDIR(status.st_mode) &&
        status.st_uid == geteuid() && (status.st_mode & S_IRWXU) != S_IRWXU && (!device || status.st_dev == *device))
        fchmodat(parent, name, S_IRWXU, 0);
    const int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    const bool same_device =
        descriptor >= 0 && fstat(descriptor, &status) == 0 && (!device || status.st_dev == *device);
    DIR *stream = same_device ? fdopendir(descriptor) : NULL;
    if (!stream)
        return file_close_after(descriptor, false);
    for (const struct dirent *entry; (entry = readdir(stream));)
        if (!str_equal(entry->d_name, ".") && !str_equal(entry->d_name, ".."))
            remove_at(descriptor, entry->d_name, &status.st_dev);
    closedir(stream);
    return unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

bool folder_remove(const char *path)
{
    return remove_at(AT_FDCWD, path, NULL);
}

static LockWaitHandler *on_wait;

void folder_lock_on_wait(LockWaitHandler *handler)
{
    on_wait = handler;
}

int folder_lock(const char *path, Error *error)
{
    enum { PATIENCE_SECONDS = 600, TRIES_PER_SECOND = 50 };
    const int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (int tries = 0; descriptor >= 0 && tries < PATIENCE_SECONDS * TRIES_PER_SECOND && !interrupt_pending();
         tries++) {
        if (flock(descriptor, LOCK_EX | LOCK_NB) == 0)
            return descriptor;
        /* Some network file systems lock nothing, or no folder. Each write is still atomic there. */
        if (errno == ENOSYS || errno == ENOLCK || errno == EBADF || errno == ENOTSUP)
            return descriptor;
        if (errno != EWOULDBLOCK)
            break;
        if (tries == TRIES_PER_SECOND && on_wait)
            on_wait(path, PATIENCE_SECONDS);
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / TRIES_PER_SECOND}, NULL);
    }
    error_errno(error, ERROR_SYSTEM, "cannot lock '%s'", path);
    file_close_after(descriptor, false);
    return -1;
}
