#include "repair/build/leftovers.h"

#include "base/path.h"
#include "project/build_folder.h"
#include "search/step.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* Many file systems keep no time of birth. So a folder is new if all in it has changed since the first run began. */
static bool is_new_within(Arena *arena, const Build *build, const char *path, size_t *names_left)
{
    struct stat status;
    if (!*names_left || lstat(path, &status) != 0 || status.st_ctim.tv_sec < build->started.tv_sec ||
        (status.st_ctim.tv_sec == build->started.tv_sec && status.st_ctim.tv_nsec < build->started.tv_nsec))
        return false;
    --*names_left;
    const StrList names = S_ISDIR(status.st_mode) ? path_list(arena, path) : (StrList){0};
    VEC_EACH (name, names)
        if (!is_new_within(arena, build, path_join(arena, path, *name), names_left))
            return false;
    return true;
}

static bool is_new(const Build *build, const char *path)
{
    size_t names_left = 100000;
    Arena *arena = arena_new();
    const bool all_is_new = is_new_within(arena, build, path, &names_left);
    arena_free(arena);
    return all_is_new;
}

static void add_set_aside(Arena *arena, Changes *changes, const char *path)
{
    if (!strlist_has(changes_values(arena, *changes, CHANGE_SET_ASIDE), path))
        VEC_PUSH(arena, changes,
                 change_new(arena, (Change){CHANGE_SET_ASIDE, .value = path, .evidence = EVIDENCE_SEEN}));
}

/* Each configuration writes its cache anew, so the folder beside it tells the age. */
static void add_build_folder(const Build *build, const char *folder, Leftovers *leftovers)
{
    Arena *arena = build->arena;
    const bool is_cmake = path_is_file(path_join(arena, folder, "CMakeCache.txt"));
    const char *cache = path_join(arena, folder, is_cmake ? "CMakeCache.txt" : "meson-private/coredata.dat");
    if (!path_is_file(cache) || path_is_inside(folder, build->workspace->scratch))
        return;
    if (is_new(build, path_join(arena, folder, is_cmake ? "CMakeFiles" : "meson-private")))
        add_set_aside(arena, &leftovers->caches, cache);
    else if (!leftovers->older_folder)
        leftovers->older_folder = folder;
}

static void add_file(const Build *build, const Program *program, const UsedFile *file, const char *target,
                     Leftovers *leftovers)
{
    Arena *arena = build->arena;
    const char *name = path_name(file->path);
    const bool is_make = str_fits(path_name(program->path), "make gmake");
    /* Without .DELETE_ON_ERROR, a target whose recipe went on to fail counts as up to date. */
    const bool is_failed_target =
        is_make && str_equal(name, path_name(target)) && str_ends(file->path, target) && path_is_file(file->path);
    if ((is_failed_target || ((file->uses & FILE_IN_THE_WAY) && program->status > 0)) && is_new(build, file->path))
        add_set_aside(arena, &leftovers->in_the_way, file->path);
    else if (str_equal(name, "CMakeCache.txt"))
        add_build_folder(build, path_parent(arena, file->path), leftovers);
    else if (str_equal(name, "coredata.dat"))
        add_build_folder(build, path_parent(arena, path_parent(arena, file->path)), leftovers);
    else if (str_equal(name, "config.cache") && is_new(build, file->path))
        add_set_aside(arena, &leftovers->caches, file->path);
}

static bool is_inside_a_step(const Program *program)
{
    while (program && !step_kind(program))
        program = program->parent;
    return program;
}

/* An object that a build tool looks at, and that no step writes. */
static StrList objects_taken_as_they_are(Arena *arena, const Recording *recording)
{
    json_t *written = json_object();
    StrList objects = {0};
    VEC_EACH (program, recording->programs)
        VEC_EACH (file, (*program)->files)
            if ((file->uses & FILE_WRITTEN) && str_ends(file->path, ".o"))
                json_object_set_new_nocheck(written, file->path, json_null());
    VEC_EACH (program, recording->programs)
        VEC_EACH (file, (*program)->files)
            if (str_ends(file->path, ".o") && (file->uses & FILE_SEEN) && !json_object_get(written, file->path) &&
                !is_inside_a_step(*program) && path_is_file(file->path)) {
                json_object_set_new_nocheck(written, file->path, json_null());
                strlist_push(arena, &objects, file->path);
            }
    json_decref(written);
    return objects;
}

/* With no recording, those beside the step's own output stand for them all. */
static StrList objects_beside(Arena *arena, const Program *step)
{
    const char *output = step_output(arena, step);
    return path_glob(arena, output ? path_parent(arena, path_from(arena, step->folder, output)) : step->folder, "*.o");
}

Leftovers leftovers_find(const Build *build, const Recording *recording, const Program *step, const char *log)
{
    Arena *arena = build->arena;
    const char *target = log_failed_target(arena, log);
    Leftovers leftovers = {.objects = recording->programs.count || !step ? objects_taken_as_they_are(arena, recording)
                                                                         : objects_beside(arena, step)};
    VEC_EACH (program, recording->programs)
        VEC_EACH (file, (*program)->files)
            if (file->uses != FILE_MISSED)
                add_file(build, *program, file, target, &leftovers);
    for (const char *folder = step ? step->folder : NULL; str_fits(folder, "/?*");
         folder = path_parent(arena, folder)) {
        const char *status = path_join(arena, folder, "config.status");
        if (!is_build_folder(arena, folder) && !path_is_file(status))
            continue;
        add_build_folder(build, folder, &leftovers);
        if (!leftovers.older_folder && path_is_file(status) && !is_new(build, status))
            leftovers.older_folder = folder;
        break;
    }
    return leftovers;
}

const char *leftover_new_name(Arena *arena, const char *path)
{
    struct stat status;
    const char *name = str_format(arena, "%s.cucanary-old", path);
    for (int number = 2; lstat(name, &status) == 0; number++)
        name = str_format(arena, "%s.cucanary-old-%d", path, number);
    return name;
}

bool leftovers_set_aside(Build *build, Changes changes)
{
    const StrList paths = changes_values(build->arena, changes, CHANGE_SET_ASIDE);
    VEC_EACH (path, paths) {
        const Renaming renaming = {*path, leftover_new_name(build->arena, *path)};
        if (rename(renaming.from, renaming.to) == 0) {
            VEC_PUSH(build->arena, &build->result->set_aside, renaming);
            build_say(build, "Renamed %s to %s, so that it is made again.", renaming.from, path_name(renaming.to));
        } else if (errno != ENOENT) {
            build_say(build, "The command is not run again, since %s cannot be renamed: %s.", *path, strerror(errno));
            return false;
        }
    }
    return true;
}

void leftovers_put_back(Build *build)
{
    struct stat status;
    size_t kept = 0;
    for (size_t i = 0; i < build->result->set_aside.count; i++) {
        const Renaming renaming = build->result->set_aside.items[i];
        if (lstat(renaming.from, &status) != 0 && rename(renaming.to, renaming.from) == 0)
            build_say(build, "%s was not made again, and has its name back.", renaming.from);
        else
            build->result->set_aside.items[kept++] = renaming;
    }
    build->result->set_aside.count = kept;
}
