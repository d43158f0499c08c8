/* Follows a path through the write layer, name by name, as the kernel would. */
#include "run/confine/placeholder.h"
#include "run/confine/write_layer.h"

#include "base/path.h"

#include <errno.h>
#include <string.h>

enum { MOST_LINKS = 40 };

const char *write_layer_seen_as(const WriteLayer *layer, const char *stored)
{
    const size_t length = strlen(layer->top);
    if (strncmp(stored, layer->top, length) != 0)
        return stored;
    return stored[length] == '/' ? stored + length : stored[length] ? stored : "/";
}

Identity write_layer_identity(const WriteLayer *layer, Arena *arena, const char *stored, struct stat *real)
{
    const char *path = write_layer_seen_as(layer, stored);
    if (path == stored || lstat(stored, real) != 0)
        return IDENTITY_AS_IT_IS;
    if (!S_ISDIR(real->st_mode)) {
        path = json_string_value(json_object_get(layer->copies, str_format(arena, "%ju", (uintmax_t)real->st_ino)));
        return path && real->st_nlink > 1 && lstat(path, real) == 0 ? IDENTITY_OF_BOTH : IDENTITY_AS_IT_IS;
    }
    if (lstat(path, real) == 0 && S_ISDIR(real->st_mode))
        return IDENTITY_OF_BOTH;
    while (stat(path = path_parent(arena, path), real) != 0 && !str_equal(path, "/"))
        ;
    return IDENTITY_OF_DEVICE;
}

static const char *joined(Arena *arena, const char *first, const char *separator, const char *second)
{
    char *both = arena_alloc(arena, strlen(first) + strlen(separator) + strlen(second) + 1);
    stpcpy(stpcpy(stpcpy(both, first), separator), second);
    return both;
}

static Location with_status(Location location, struct stat *status)
{
    if (lstat(location.stored, status) == 0)
        location.type = status->st_mode & S_IFMT;
    else if (errno != ENOENT)
        location.error = errno;
    return location;
}

static Location untouched_entry(const WriteLayer *layer, Location real)
{
    struct stat status;
    real = with_status(real, &status);
    /* A folder of /proc goes with its process. */
    if (S_ISDIR(real.type) && !str_starts(real.path, "/proc/"))
        json_object_set_new_nocheck(layer->real_folders, real.path, json_null());
    return real;
}

static Location entry_of(const WriteLayer *layer, Arena *arena, const Location *folder, const char *name)
{
    struct stat status;
    const char *path = joined(arena, folder->path, folder->path[1] ? "/" : "", name);
    Location real = {path, path, ORIGIN_REAL, folder->origin};
    if (folder->origin != ORIGIN_OWN && json_object_get(layer->real_folders, path))
        return (Location){path, path, ORIGIN_REAL, folder->origin, S_IFDIR};
    if (folder->origin == ORIGIN_REAL)
        return untouched_entry(layer, real);
    if (json_object_get(layer->partial, path))
        return (Location){path, path, ORIGIN_PARTIAL, folder->origin, S_IFDIR};
    const Location own =
        with_status((Location){path, joined(arena, layer->top, "", path), ORIGIN_OWN, folder->origin}, &status);
    if (!own.type)
        return folder->origin == ORIGIN_OWN ? own : untouched_entry(layer, real);
    real.stored = placeholder_target(layer->placeholders, &status);
    return real.stored ? with_status(real, &status) : own;
}

typedef struct {
    const WriteLayer *layer;
    Arena *arena;
    VEC(Location) way; /* from / to where the walk stands */
    const char *rest;
    bool is_diverted;
} Walk;

/* Goes on with `path`, and then with what was left. */
static void turn_to(Walk *walk, const char *path)
{
    const char *seen = write_layer_seen_as(walk->layer, path);
    walk->is_diverted |= seen != path;
    walk->way.count = *seen == '/' ? 1 : walk->way.count;
    walk->rest = *walk->rest ? joined(walk->arena, seen, "/", walk->rest) : seen;
}

static const char *next_name(Walk *walk)
{
    const char *start = walk->rest + strspn(walk->rest, "/");
    const size_t length = strcspn(start, "/");
    walk->rest = start + length + strspn(start + length, "/");
    return length ? str_slice(walk->arena, start, length) : NULL;
}

/* A link such as /proc/7/fd/1 may read "pipe:[42]" or "/tmp/a (deleted)". */
static bool leads_to_no_name(const Location *link, const char *target)
{
    return str_starts(link->path, "/proc/") && (*target == '/' ? !path_exists(target) : strchr(target, ':') != NULL);
}

Location write_layer_find(const WriteLayer *layer, Arena *arena, const char *path, bool follows_link, pid_t self)
{
    Walk walk = {layer, arena, .rest = ""};
    const Origin root = json_object_get(layer->partial, "/") ? ORIGIN_PARTIAL : ORIGIN_OWN;
    VEC_PUSH(arena, &walk.way, {"/", root == ORIGIN_OWN ? layer->top : "/", root, root, S_IFDIR});
    turn_to(&walk, path);
    const char *named = NULL, *name;
    int error = 0;
    for (int links = 0; !error && (name = next_name(&walk));) {
        const Location *folder = &walk.way.items[walk.way.count - 1];
        if (!S_ISDIR(folder->type)) {
            error = folder->type ? ENOTDIR : ENOENT;
            named =
                named ? named : joined(arena, path_join(arena, folder->path, name), *walk.rest ? "/" : "", walk.rest);
        } else if (str_equal(name, "..")) {
            walk.way.count -= walk.way.count > 1;
        } else if (!str_equal(name, ".")) {
            if (str_equal(folder->path, "/proc") && str_fits(name, "self thread-self") && (*walk.rest || follows_link))
                name = str_format(arena, "%d", self);
            Location entry = entry_of(layer, arena, folder, name);
            walk.is_diverted |= !str_equal(entry.stored, entry.path);
            named = named || *walk.rest ? named : entry.path;
            const char *target =
                S_ISLNK(entry.type) && (*walk.rest || follows_link) ? path_link_target(arena, entry.stored) : NULL;
            error = target && ++links > MOST_LINKS ? ELOOP : entry.error;
            entry.origin = target && leads_to_no_name(&entry, target) ? ORIGIN_NAMELESS : entry.origin;
            if (target && entry.origin != ORIGIN_NAMELESS)
                turn_to(&walk, target);
            else
                VEC_PUSH(arena, &walk.way, entry);
        }
    }
    Location found = walk.way.items[walk.way.count - 1];
    found.error = error;
    found.type = error ? 0 : found.type;
    found.named = named ? named : found.path;
    found.is_diverted = walk.is_diverted || !str_equal(found.stored, found.path);
    /* Or obj/a.o would stand for obj itself, where that folder is missing. */
    found.path = error ? found.named : found.path;
    return found;
}
