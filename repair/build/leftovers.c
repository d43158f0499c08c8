#include "repair/build/leftovers.h"

#include "base/json.h"
#include "base/path.h"
#include "project/build_folder.h"
#include "search/step.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* Whether the user's run created it, and for a folder all that is in it. What is new may be renamed, so unlike
 * made_is_new this gives nothing the benefit of the doubt. Without a time of birth, ctime has to do. */
static bool is_new_within(Arena *arena, const Build *build, const char *path, size_t *names_left)
{
    struct stat status;
    if (!*names_left || lstat(path, &status) != 0)
        return false;
    struct timespec time;
    if (!path_birth_time(path, &time))
        time = status.st_ctim;
    if (time.tv_sec < build->started.tv_sec ||
        (time.tv_sec == build->started.tv_sec && time.tv_nsec < build->started.tv_nsec))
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

/* What is known of the run that the leftovers are looked for in. */
typedef struct {
    const Build *build;
    StrList failed_targets;
    bool configures; /* the command does so itself. make would renew a lost cache too, but without the options */
} LeftoverSearch;

static bool run_configures(const Recording *recording)
{
    VEC_EACH (program, recording->programs)
        if (step_kind(*program) == STEP_CONFIGURATION && !strlist_has((*program)->argv, "--check-build-system") &&
            !strlist_has((*program)->argv, "--regenerate-during-build"))
            return true;
    return false;
}

/* Each configuration writes its cache anew, so only CMakeFiles or meson-private tells whether the folder is new. */
static void add_build_folder(const LeftoverSearch *search, const char *folder, Leftovers *leftovers)
{
    const Build *build = search->build;
    Arena *arena = build->arena;
    const bool is_cmake = path_is_file(path_join(arena, folder, "CMakeCache.txt"));
    const char *cache = path_join(arena, folder, is_cmake ? "CMakeCache.txt" : "meson-private/coredata.dat");
    if (!path_is_file(cache) || path_is_inside(folder, build->workspace->scratch))
        return;
    if (search->configures && is_new(build, path_join(arena, folder, is_cmake ? "CMakeFiles" : "meson-private")))
        add_set_aside(arena, &leftovers->caches, cache);
    else if (!leftovers->older_folder)
        leftovers->older_folder = folder;
}

/* Without .DELETE_ON_ERROR, a target whose recipe went on to fail counts as up to date. */
static bool is_failed_target(const LeftoverSearch *search, const char *path)
{
    VEC_EACH (target, search->failed_targets)
        if (str_equal(path_name(path), path_name(*target)) && str_ends(path, *target))
            return path_is_file(path);
    return false;
}

static void add_file(const LeftoverSearch *search, const Program *program, const UsedFile *file, Leftovers *leftovers)
{
    const Build *build = search->build;
    Arena *arena = build->arena;
    const char *name = path_name(file->path);
    /* Each of CMake's probes has a cache too, further down. */
    if (str_equal(name, "CMakeCache.txt") && !str_contains(file->path, "/CMakeFiles/") && !leftovers->cmake_folder)
        leftovers->cmake_folder = path_parent(arena, file->path);
    if (program_is_make(program) && is_failed_target(search, file->path) && is_new(build, file->path))
        add_set_aside(arena, &leftovers->failed_targets, file->path);
    else if ((file->uses & FILE_IN_THE_WAY) && program->status > 0 && is_new(build, file->path))
        add_set_aside(arena, &leftovers->in_the_way, file->path);
    else if (str_equal(name, "CMakeCache.txt"))
        add_build_folder(search, path_parent(arena, file->path), leftovers);
    else if (str_equal(name, "coredata.dat"))
        add_build_folder(search, path_parent(arena, path_parent(arena, file->path)), leftovers);
    else if (str_equal(name, "config.cache") && search->configures && is_new(build, file->path))
        add_set_aside(arena, &leftovers->caches, file->path);
}

/* The targets that a build tool looked at, and that nothing wrote. Those in a folder of CMake's or Meson's are no
 * `products`, since they are renewed with the cache. */
static void add_up_to_date(const Build *build, const Recording *recording, Leftovers *leftovers)
{
    Arena *arena = build->arena;
    json_t *settled = json_object();
    VEC_EACH (program, recording->programs)
        VEC_EACH (file, (*program)->files)
            if ((file->uses & FILE_WRITTEN) ||
                ((file->uses & FILE_READ) && program_is_make(*program) && !str_ends(file->path, ".o")))
                tree_set_add(settled, file->path);
    VEC_EACH (program, recording->programs) {
        if (step_kind(*program) || program_is_part_of_a_step(*program))
            continue;
        VEC_EACH (file, (*program)->files) {
            const bool is_object = str_ends(file->path, ".o");
            if ((file->uses & (FILE_SEEN | FILE_IS_FOLDER)) != FILE_SEEN || !(is_object || program_is_make(*program)) ||
                json_object_get(settled, file->path) || !path_is_file(file->path))
                continue;
            tree_set_add(settled, file->path);
            if (is_object)
                strlist_push(arena, &leftovers->objects, file->path);
            else if (is_new(build, file->path) && !build_folder_around(arena, file->path))
                strlist_push(arena, &leftovers->products, file->path);
        }
    }
    json_decref(settled);
}

/* With no recording, the objects beside the step's own output are all that can be found. */
static StrList objects_beside(Arena *arena, const Program *step)
{
    const char *output = step_output(arena, step);
    return path_glob(arena, output ? path_parent(arena, path_from(arena, step->folder, output)) : step->folder, "*.o");
}

Leftovers leftovers_find(const Build *build, const Recording *recording, const Program *step, const char *log)
{
    Arena *arena = build->arena;
    const LeftoverSearch search = {build, log_failed_targets(arena, log), run_configures(recording)};
    Leftovers leftovers = {.objects = recording->programs.count || !step ? (StrList){0} : objects_beside(arena, step)};
    add_up_to_date(build, recording, &leftovers);
    VEC_EACH (program, recording->programs)
        VEC_EACH (file, (*program)->files)
            if (file->uses != FILE_MISSED)
                add_file(&search, *program, file, &leftovers);
    for (const char *folder = step ? step->folder : NULL; str_fits(folder, "/?*");
         folder = path_parent(arena, folder)) {
        const char *status = path_join(arena, folder, "config.status");
        if (!is_build_folder(arena, folder) && !path_is_file(status))
            continue;
        if (!leftovers.cmake_folder && path_is_file(path_join(arena, folder, "CMakeCache.txt")))
            leftovers.cmake_folder = folder;
        add_build_folder(&search, folder, &leftovers);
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
