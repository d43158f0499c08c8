#include "check/experiment/snapshot.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "project/build_folder.h"
#include "run/process.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Adds the folders inside it to `pending`. */
static bool list_folder(Arena *arena, ListedFolder *folder, StrList *pending)
{
    DIR *stream = opendir(folder->path);
    for (const struct dirent *entry; stream && (entry = readdir(stream));) {
        if (str_fits(entry->d_name, ". .."))
            continue;
        const char *path = path_join(arena, folder->path, entry->d_name);
        strlist_push(arena, &folder->names, path_name(path));
        if (!str_equal(entry->d_name, ".git") &&
            (entry->d_type == DT_DIR ||
             (entry->d_type == DT_UNKNOWN && path_is_folder(path) && !path_link_target(arena, path))))
            strlist_push(arena, pending, path);
    }
    if (folder->names.count)
        qsort(folder->names.items, folder->names.count, sizeof *folder->names.items, compare_names);
    return stream && closedir(stream) == 0;
}

bool snapshot_covers(const Snapshot *snapshot, const char *path)
{
    VEC_EACH (root, snapshot->roots)
        if (path_is_inside(path, *root))
            return true;
    return false;
}

Snapshot snapshot_take(Arena *arena, StrList folders, StrList command)
{
    /* A command that passes must not wait for a slow file server. */
    const double limit = clock_now() + 0.25;
    Snapshot snapshot = {0};
    strlist_sort(&folders);
    VEC_EACH (folder, folders)
        if (path_is_folder(*folder) && !snapshot_covers(&snapshot, *folder))
            strlist_push(arena, &snapshot.roots, *folder);
    StrList pending = strlist_copy(arena, snapshot.roots);
    size_t names = 0;
    for (size_t i = 0;
         i < pending.count && names < SNAPSHOT_NAME_LIMIT && (i < snapshot.roots.count || clock_now() < limit); i++) {
        ListedFolder folder = {pending.items[i]};
        if (list_folder(arena, &folder, &pending))
            VEC_PUSH(arena, &snapshot.folders, folder);
        names += folder.names.count;
    }
    snapshot.is_whole = snapshot.folders.count == pending.count;
    const StrList words = str_split(arena, strlist_join(arena, command, " "), " ;&=\"'");
    VEC_EACH (word, words) {
        const char *path = path_absolute(arena, *word + (str_fits(*word, "-B?*") ? 2 : 0));
        if (snapshot_covers(&snapshot, path))
            continue;
        if (!path_exists(path))
            strlist_push_new(arena, &snapshot.absent, path);
        else if (str_starts(*word, "../") && path_is_file(path))
            strlist_push_new(arena, &snapshot.above, path);
    }
    return snapshot;
}

StrList snapshot_new_paths(Arena *arena, const Snapshot *snapshot)
{
    StrList paths = {0};
    VEC_EACH (folder, snapshot->folders) {
        const StrList now = path_list(arena, folder->path);
        VEC_EACH (name, now)
            if (!folder->names.count ||
                !bsearch(name, folder->names.items, folder->names.count, sizeof *name, compare_names))
                strlist_push(arena, &paths, path_join(arena, folder->path, *name));
    }
    VEC_EACH (path, snapshot->absent)
        if (path_exists(*path))
            strlist_push(arena, &paths, *path);
    return paths;
}

static bool copy_file(const char *from, const char *to, const struct stat *status)
{
    const int source = open(from, O_RDONLY | O_CLOEXEC),
              target = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, status->st_mode & ACCESSPERMS);
    const bool copied = source >= 0 && target >= 0 &&
                        sendfile(target, source, NULL, (size_t)status->st_size) == status->st_size &&
                        futimens(target, (struct timespec[]){status->st_atim, status->st_mtim}) == 0;
    return file_close_after(source, file_close_after(target, copied));
}

static bool copy_entry(Arena *arena, const char *from, const char *to, size_t *bytes)
{
    struct stat status;
    if (lstat(from, &status) != 0 || str_equal(path_name(from), ".git"))
        return true;
    *bytes += (size_t)status.st_size;
    if (S_ISDIR(status.st_mode))
        return mkdir(to, S_IRWXU) == 0;
    if (S_ISLNK(status.st_mode))
        return symlink(path_link_target(arena, from), to) == 0;
    return *bytes <= SNAPSHOT_COPY_LIMIT && (!S_ISREG(status.st_mode) || copy_file(from, to, &status));
}

bool snapshot_copy(Arena *arena, const Snapshot *snapshot, const char *to)
{
    size_t bytes = 0;
    bool copied = snapshot->is_whole;
    VEC_EACH (root, snapshot->roots)
        copied = copied && folder_make(arena, str_format(arena, "%s%s", to, *root), NULL);
    VEC_EACH (file, snapshot->above) {
        const char *target = str_format(arena, "%s%s", to, *file);
        copied =
            copied && folder_make(arena, path_parent(arena, target), NULL) && copy_entry(arena, *file, target, &bytes);
    }
    Arena *paths = arena_new();
    VEC_EACH (folder, snapshot->folders) {
        const char *target = str_format(paths, "%s%s", to, folder->path);
        const bool is_configured =
            strlist_has(folder->names, "CMakeCache.txt") || strlist_has(folder->names, "meson-private");
        /* A build among the sources cannot be left out. */
        copied = copied && !(is_configured && strlist_has(folder->names, "CMakeLists.txt"));
        if (is_configured || !path_is_folder(target))
            continue;
        VEC_EACH (name, folder->names)
            copied = copied &&
                     copy_entry(paths, path_join(paths, folder->path, *name), path_join(paths, target, *name), &bytes);
    }
    arena_free(paths);
    return copied;
}

/* Adds the lines that write or delete, and each use of a variable as the start of a path outside -I and -L. */
static void gather_places(const char *text, Buf *places)
{
    Arena *arena = arena_new();
    const StrList lines = str_split(arena, text, "\n;&|");
    VEC_EACH (line, lines)
        if (strchr(*line, '$') &&
            str_capture(arena, *line,
                        "\\b(?:rm|RM|mv|cp|ln|install|INSTALL|rsync|cd|chmod|chown|find|mkdir|tar)\\b|> *\"?\\$|"
                        "^\\s*(?:export +)?\\w+ *[:?]?= *\"?\\$[({]?\\w+[)}]?\"?(?:/\\S*)?\\s*$"))
            buf_format(places, "%s\n", *line);
    arena_free(arena);
}

/* The scripts that the command names, and the makefiles and scripts of the tree. */
static StrList scripts_of(Arena *arena, const Snapshot *snapshot, StrList command)
{
    StrList scripts = {0};
    const StrList words = str_split(arena, strlist_join(arena, command, " "), " ;&\"'");
    VEC_EACH (word, words)
        if (str_starts(file_head(arena, *word, 2), "#!") || str_ends(*word, ".sh"))
            strlist_push(arena, &scripts, *word);
    VEC_EACH (folder, snapshot->folders) {
        if (build_folder_around(arena, folder->path))
            continue;
        VEC_EACH (name, folder->names) {
            const char *path = path_join(arena, folder->path, *name);
            if (str_fits(*name, "*[Mm]akefile* *.mk *.mak *.sh") ||
                (path_is_program(path) && !str_equal(*name, "configure") &&
                 str_starts(file_head(arena, path, 2), "#!")))
                strlist_push(arena, &scripts, path);
        }
    }
    return scripts;
}

bool snapshot_names_itself(Arena *arena, const Snapshot *snapshot, StrList command)
{
    const StrList scripts = scripts_of(arena, snapshot, command);
    bool names = false;
    VEC_EACH (script, scripts) {
        Arena *texts = arena_new();
        const char *text = file_text(texts, *script);
        VEC_EACH (root, snapshot->roots)
            names |= str_contains(text, *root);
        arena_free(texts);
    }
    return names;
}

StrList snapshot_place_variables(Arena *arena, const Snapshot *snapshot, StrList command, Env env)
{
    Buf places = {.arena = arena};
    const StrList scripts = scripts_of(arena, snapshot, command);
    gather_places(strlist_join(arena, command, "\n"), &places);
    VEC_EACH (script, scripts) {
        Arena *texts = arena_new();
        gather_places(file_text(texts, *script), &places);
        arena_free(texts);
    }
    const StrList names = env_names(arena, env);
    StrList used = {0};
    VEC_EACH (name, names)
        if (env_name_is_plain(*name) && str_contains(buf_text(&places), *name) &&
            !path_is_program(env_get(env, *name)) &&
            str_capture(arena, buf_text(&places), str_format(arena, "\\$[({]?%s\\b", *name)))
            strlist_push(arena, &used, *name);
    return used;
}
