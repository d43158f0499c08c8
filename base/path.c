#include "base/path.h"

#include <dirent.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_join(Arena *arena, const char *folder, const char *name)
{
    return folder ? str_format(arena, "%s%s%s", folder, str_ends(folder, "/") ? "" : "/", name) : NULL;
}

const char *path_parent(Arena *arena, const char *path)
{
    if (!path)
        return NULL;
    const char *slash = strrchr(path, '/');
    return !slash ? "." : slash == path ? "/" : str_slice(arena, path, (size_t)(slash - path));
}

const char *path_name(const char *path)
{
    const char *slash = path ? strrchr(path, '/') : NULL;
    return slash ? slash + 1 : path;
}

const char *path_absolute(Arena *arena, const char *path)
{
    if (!path)
        return NULL;
    const char *result = path[0] == '/' ? "/" : path_real(arena, ".");
    /* The current folder was deleted. Nothing exists below this name either, and nothing can be made. */
    if (!result)
        return path_join(arena, "/proc/self/deleted folder", path);
    const StrList parts = str_split(arena, path, "/");
    VEC_EACH (part, parts) {
        if (str_equal(*part, "..")) {
            const char *real = path_link_target(arena, result) ? path_real(arena, result) : NULL;
            result = path_parent(arena, real ? real : result);
        } else if (!str_equal(*part, ".")) {
            result = path_join(arena, result, *part);
        }
    }
    return result;
}

const char *path_from(Arena *arena, const char *folder, const char *path)
{
    return path_absolute(arena, *path == '/' ? path : path_join(arena, folder, path));
}

const char *path_real(Arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    return path && realpath(path, resolved) ? str_copy(arena, resolved) : NULL;
}

const char *path_link_target(Arena *arena, const char *path)
{
    char target[PATH_MAX];
    const ssize_t length = path ? readlink(path, target, sizeof target) : -1;
    return length < 0 ? NULL : str_slice(arena, target, (size_t)length);
}

static mode_t mode_of(const char *path)
{
    struct stat status;
    return path && stat(path, &status) == 0 ? status.st_mode : 0;
}

const char *path_dangling_link(Arena *arena, const char *path)
{
    for (path = path_absolute(arena, path); path && !path_exists(path) && path[1]; path = path_parent(arena, path))
        if (path_link_target(arena, path))
            return str_format(arena, "%s -> %s", path, path_link_target(arena, path));
    return NULL;
}

bool path_exists(const char *path)
{
    return mode_of(path) != 0;
}

bool path_is_folder(const char *path)
{
    return S_ISDIR(mode_of(path));
}

bool path_is_file(const char *path)
{
    return S_ISREG(mode_of(path));
}

bool path_is_open_to_all(Arena *arena, const char *path)
{
    const char *real = path_real(arena, path);
    bool open = mode_of(real) & S_IROTH;
    while (open && !str_equal(real, "/"))
        open = mode_of(real = path_parent(arena, real)) & S_IXOTH;
    return open;
}

bool path_is_program(const char *path)
{
    return path && path_is_file(path) && access(path, X_OK) == 0;
}

FileId path_id(const char *path)
{
    struct stat status;
    return path && stat(path, &status) == 0 ? (FileId){status.st_dev, status.st_ino} : (FileId){0};
}

bool file_id_equal(FileId a, FileId b)
{
    return (a.device || a.inode) && a.device == b.device && a.inode == b.inode;
}

bool path_birth_time(const char *path, struct timespec *born)
{
    struct statx status;
    if (statx(AT_FDCWD, path, AT_SYMLINK_NOFOLLOW, STATX_BTIME, &status) != 0 || !(status.stx_mask & STATX_BTIME))
        return false;
    *born = (struct timespec){status.stx_btime.tv_sec, status.stx_btime.tv_nsec};
    return true;
}

bool path_same_file(const char *a, const char *b)
{
    return a && b && file_id_equal(path_id(a), path_id(b));
}

bool path_is_inside(const char *path, const char *folder)
{
    if (!path || str_is_empty(folder) || !str_starts(path, folder))
        return false;
    const char next = path[strlen(folder)];
    return next == '/' || next == '\0' || str_ends(folder, "/");
}

bool paths_have(StrList paths, const char *path)
{
    VEC_EACH (present, paths)
        if (str_equal(*present, path) || path_same_file(*present, path))
            return true;
    return false;
}

void paths_push_distinct(Arena *arena, StrList *paths, const char *path)
{
    if (!paths_have(*paths, path))
        strlist_push(arena, paths, path);
}

const char *path_which(Arena *arena, const char *name, const char *search_path)
{
    if (str_is_empty(name))
        return NULL;
    if (strchr(name, '/'))
        return path_is_program(name) ? path_absolute(arena, name) : NULL;
    const StrList folders = str_fields(arena, search_path ? search_path : "/usr/local/bin:/usr/bin:/bin", ':');
    VEC_EACH (folder, folders) {
        const char *candidate = path_join(arena, **folder ? *folder : ".", name);
        if (path_is_program(candidate))
            return path_absolute(arena, candidate);
    }
    return NULL;
}

const char *path_first_holding(Arena *arena, StrList folders, const char *name)
{
    VEC_EACH (folder, folders)
        if (path_is_file(path_join(arena, *folder, name)))
            return *folder;
    return NULL;
}

StrList path_glob(Arena *arena, const char *folder, const char *pattern)
{
    StrList paths = {0};
    if (str_is_empty(folder))
        return paths;
    Buf literal = {.arena = arena};
    for (const char *c = folder; *c; c++) {
        if (strchr("*?[]{}\\", *c))
            buf_add_char(&literal, '\\');
        buf_add_char(&literal, *c);
    }
    glob_t matches;
    if (glob(path_join(arena, buf_text(&literal), pattern), GLOB_NOSORT | GLOB_BRACE, NULL, &matches) == 0) {
        for (size_t i = 0; i < matches.gl_pathc; i++)
            strlist_push(arena, &paths, str_copy(arena, matches.gl_pathv[i]));
        globfree(&matches);
    }
    strlist_sort(&paths);
    return paths;
}

StrList path_list(Arena *arena, const char *folder)
{
    StrList names = {0};
    DIR *stream = folder ? opendir(folder) : NULL;
    if (!stream)
        return names;
    for (const struct dirent *entry; (entry = readdir(stream));)
        if (!str_equal(entry->d_name, ".") && !str_equal(entry->d_name, ".."))
            strlist_push(arena, &names, str_copy(arena, entry->d_name));
    closedir(stream);
    strlist_sort(&names);
    return names;
}

bool path_is_plain(const char *path)
{
    for (const char *c = path; *c; c++)
        if ((unsigned char)*c < 0x20 || strchr("\"'$`\\,:;\x7F", *c))
            return false;
    return true;
}
