#include "run/confine/write_layer.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "base/scratch.h"
#include "run/confine/placeholder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/sendfile.h>
#include <unistd.h>

/* A file is not copied, and so cannot be changed, if it is larger. */
enum { LARGEST_COPY = 1 << 30, MOST_PLACEHOLDERS = 1000 * 1000 };

static const char *own_path(const WriteLayer *layer, Arena *arena, const char *path)
{
    return str_format(arena, "%s%s", layer->top, path);
}

static int refusal_to_write(const char *real)
{
    return access(real, W_OK) == 0 ? 0 : errno;
}

static bool add_partial(WriteLayer *layer, Arena *arena, const char *path)
{
    if (mkdir(own_path(layer, arena, path), S_IRWXU) != 0)
        return errno == EEXIST;
    json_object_set_new_nocheck(layer->partial, path, json_false());
    json_object_del(layer->real_folders, path);
    return true;
}

bool write_layer_open(WriteLayer *layer, Arena *arena, const char *top)
{
    *layer = (WriteLayer){arena, top, tree_set_new(arena), tree_set_new(arena), tree_set_new(arena)};
    return add_partial(layer, arena, "/");
}

/* Makes this folder and those above it partial, unless they are partial or own already. */
static bool reach(WriteLayer *layer, Arena *arena, const char *folder)
{
    if (path_is_folder(own_path(layer, arena, folder)))
        return true;
    return !str_equal(folder, "/") && reach(layer, arena, path_parent(arena, folder)) &&
           add_partial(layer, arena, folder);
}

/* We own the copy, so its owner's bits get our rights to the real file: root's rw-r--r-- becomes r--r--r--. */
static bool copy_status(const char *real, const char *own)
{
    struct stat status;
    if (lstat(real, &status) != 0)
        return false;
    mode_t mode = status.st_mode & ~(mode_t)S_IFMT;
    if (status.st_uid != geteuid())
        mode = (mode & ~(mode_t)S_IRWXU) | S_IRUSR | (access(real, W_OK) == 0 ? S_IWUSR : 0) |
               (access(real, X_OK) == 0 ? S_IXUSR : 0);
    return (S_ISLNK(status.st_mode) || chmod(own, mode) == 0) &&
           utimensat(AT_FDCWD, own, (struct timespec[]){status.st_atim, status.st_mtim}, AT_SYMLINK_NOFOLLOW) == 0;
}

static bool copy_link(Arena *arena, const char *real, const char *own)
{
    const char *target = path_link_target(arena, real);
    return target && symlink(target, own) == 0 && copy_status(real, own);
}

static bool mirror_entry(WriteLayer *layer, Arena *arena, const char *real, unsigned char type)
{
    struct stat status;
    if (type == DT_UNKNOWN && lstat(real, &status) == 0)
        type = IFTODT(status.st_mode);
    if (type == DT_DIR)
        return add_partial(layer, arena, real);
    const char *own = own_path(layer, arena, real);
    /* The program may have its own version already, and another job may just have removed the real one. */
    return (type == DT_LNK ? copy_link(arena, real, own)
                           : placeholder_make(layer->arena, &layer->placeholders, own, real)) ||
           errno == EEXIST || errno == ENOENT;
}

/* For a folder that is there, in any state. */
static int make_own(WriteLayer *layer, Arena *arena, const char *folder)
{
    if (!reach(layer, arena, folder))
        return errno;
    if (!json_object_get(layer->partial, folder))
        return 0;
    DIR *stream = opendir(folder);
    if (!stream)
        return errno;
    int error = 0;
    for (const struct dirent *entry; !error && (entry = readdir(stream));)
        if (layer->placeholders.count > MOST_PLACEHOLDERS)
            error = ENOSPC;
        else if (!str_fits(entry->d_name, ". ..") &&
                 !mirror_entry(layer, arena, path_join(arena, folder, entry->d_name), entry->d_type))
            error = errno;
    closedir(stream);
    if (error)
        return error;
    json_object_del(layer->partial, folder);
    return copy_status(folder, own_path(layer, arena, folder)) ? 0 : errno;
}

static int moved_to_the_layer(const WriteLayer *layer, Arena *arena, Location *location, int error)
{
    location->stored = own_path(layer, arena, location->path);
    location->is_diverted = true;
    return error;
}

/* In an own folder the kernel checks for itself. */
static int refusal_in_parent(Arena *arena, const Location *location)
{
    if (location->error || location->origin == ORIGIN_NAMELESS)
        return location->error ? location->error : EPERM;
    return location->parent_origin == ORIGIN_OWN ? 0 : refusal_to_write(path_parent(arena, location->path));
}

int write_layer_prepare_to_create(WriteLayer *layer, Arena *arena, Location *location)
{
    const char *parent = path_parent(arena, location->path);
    const int error = location->type ? EEXIST : refusal_in_parent(arena, location);
    if (error || !reach(layer, arena, parent))
        return error ? error : errno;
    if (json_object_get(layer->partial, parent))
        json_object_set_new_nocheck(layer->partial, parent, json_true());
    return moved_to_the_layer(layer, arena, location, 0);
}

int write_layer_prepare_to_remove(WriteLayer *layer, Arena *arena, Location *location)
{
    struct stat status;
    if (!location->type || str_equal(location->path, "/"))
        return location->error ? location->error : location->type ? EBUSY : ENOENT;
    int error = refusal_in_parent(arena, location);
    /* A compiler's temporary file hides no real one, so /tmp need not be listed for its sake. */
    if (!error && lstat(location->path, &status) == 0)
        error = make_own(layer, arena, path_parent(arena, location->path));
    if (!error && S_ISDIR(location->type))
        error = make_own(layer, arena, location->path);
    return moved_to_the_layer(layer, arena, location, error);
}

/* A partial folder is known by its path, so none may be left in a tree that moves. */
static int make_tree_own(WriteLayer *layer, Arena *arena, const char *folder)
{
    int error = make_own(layer, arena, folder);
    const StrList names = path_list(arena, own_path(layer, arena, folder));
    VEC_EACH (name, names) {
        struct stat status;
        const char *path = path_join(arena, folder, *name);
        if (!error && lstat(own_path(layer, arena, path), &status) == 0 && S_ISDIR(status.st_mode))
            error = path_is_inside(layer->top, path) ? EBUSY : make_tree_own(layer, arena, path);
    }
    return error;
}

int write_layer_prepare_to_move(WriteLayer *layer, Arena *arena, Location *location)
{
    const int error = write_layer_prepare_to_remove(layer, arena, location);
    return error || !S_ISDIR(location->type) ? error : make_tree_own(layer, arena, location->path);
}

static bool copy_content(int from, const char *own, off_t size)
{
    /* A placeholder is filled where it is, since it may have several names by now. */
    chmod(own, S_IRUSR | S_IWUSR);
    const int to = open(own, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    ssize_t copied = 0;
    while (to >= 0 && size > 0 && (copied = sendfile(to, from, NULL, (size_t)size)) > 0)
        size -= copied;
    return file_close_after(to, to >= 0 && copied >= 0);
}

static int copy_file(WriteLayer *layer, Arena *arena, const char *real, const char *own, bool keeps_content)
{
    const off_t size = keeps_content ? (off_t)file_size(real) : 0;
    if (size > LARGEST_COPY || (uint64_t)size > folder_free_bytes(layer->top) / 2)
        return ENOSPC;
    const int from = size ? open(real, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
    const int error = (!size || from >= 0) && copy_content(from, own, size) && copy_status(real, own) ? 0 : errno;
    file_close_after(from, false);
    if (!error)
        json_object_set_new_nocheck(layer->copies, str_format(arena, "%ju", (uintmax_t)path_id(own).inode),
                                    json_string_nocheck(real));
    return error;
}

int write_layer_prepare_to_change(WriteLayer *layer, Arena *arena, Location *location, bool keeps_content)
{
    const char *own = own_path(layer, arena, location->path);
    int error = 0;
    if (!location->type)
        return location->error ? location->error : ENOENT;
    if (location->origin == ORIGIN_OWN)
        error = 0;
    else if (location->origin == ORIGIN_NAMELESS)
        error = EPERM;
    else if (!S_ISLNK(location->type) && refusal_to_write(location->stored) == EROFS)
        error = EROFS;
    else if (S_ISDIR(location->type))
        error = make_own(layer, arena, location->path);
    else if (!reach(layer, arena, path_parent(arena, location->path)))
        error = errno;
    else if (S_ISLNK(location->type))
        error = copy_link(arena, location->stored, own) ? 0 : errno;
    else
        error = S_ISREG(location->type) ? copy_file(layer, arena, location->stored, own, keeps_content) : EPERM;
    return moved_to_the_layer(layer, arena, location, error);
}

int write_layer_prepare_to_list(WriteLayer *layer, Arena *arena, Location *location)
{
    /* Or else `rm -r /tmp` would find the layer, and inside it the whole machine. */
    if (str_equal(location->path, path_parent(arena, layer->top)))
        return EACCES;
    if (!json_is_true(json_object_get(layer->partial, location->path)))
        return 0;
    return moved_to_the_layer(layer, arena, location, make_own(layer, arena, location->path));
}

int write_layer_hide(WriteLayer *layer, Arena *arena, const char *path)
{
    const Location location = write_layer_find(layer, arena, path, false, getpid());
    if (!location.type)
        return 0;
    const int error = make_own(layer, arena, path_parent(arena, location.path));
    const char *folder;
    json_t *value;
    void *next;
    json_object_foreach_safe(layer->partial, next, folder, value) if (!error && path_is_inside(folder, location.path))
        json_object_del(layer->partial, folder);
    return error || folder_remove(own_path(layer, arena, location.path)) ? error : errno;
}

void write_layer_adopt(WriteLayer *layer, const char *other_top, const char *folder)
{
    Arena *arena = arena_new();
    const StrList names = path_list(arena, str_format(arena, "%s%s", other_top, folder));
    VEC_EACH (name, names) {
        struct stat status;
        const char *path = path_join(arena, folder, *name), *other = str_format(arena, "%s%s", other_top, path);
        if (lstat(other, &status) != 0 || is_placeholder(&status))
            continue;
        Location location = write_layer_find(layer, arena, path, false, getpid());
        if (S_ISREG(location.type) && S_ISREG(status.st_mode) &&
            !write_layer_prepare_to_remove(layer, arena, &location) && unlink(location.stored) == 0)
            location = write_layer_find(layer, arena, path, false, getpid());
        if (!location.type && !write_layer_prepare_to_create(layer, arena, &location) &&
            (S_ISDIR(status.st_mode) ? mkdir(location.stored, S_IRWXU) : link(other, location.stored)) != 0)
            continue;
        if (S_ISDIR(status.st_mode))
            write_layer_adopt(layer, other_top, path);
    }
    arena_free(arena);
}
