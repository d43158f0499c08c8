/* What a failed run leaves behind, and would make the next run fail too. Only what that run made is ever removed. */
#include "repair/build/rescuer.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "project/build_folder.h"

#include <unistd.h>

static bool is_new(StrList new_paths, const char *path)
{
    VEC_EACH (made, new_paths)
        if (path_is_inside(path, *made))
            return true;
    return false;
}

const char *older_build_folder(const Rescuer *rescuer, const FailingStep *step)
{
    Arena *arena = rescuer->arena;
    const StrList made = snapshot_new_paths(arena, &rescuer->tree);
    const char *const places[] = {step_build_folder(arena, step), step->program.folder,
                                  rescuer->shell->workload.project.command.build_folder};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *folder = build_folder_around(arena, places[i]);
        if (folder && !path_is_inside(folder, rescuer->workspace->scratch))
            return is_new(made, path_join(arena, folder, "CMakeCache.txt")) ||
                           is_new(made, path_join(arena, folder, "meson-private"))
                       ? NULL
                       : folder;
    }
    return NULL;
}

/* The choices that were made on the first command line, as far as the cache tells. */
static StrList cached_options(Arena *arena, const char *build_folder)
{
    const StrList lines = str_split(arena, file_text(arena, path_join(arena, build_folder, "CMakeCache.txt")), "\r\n");
    const char *generator = cache_value(arena, build_folder, "CMAKE_GENERATOR");
    StrList options = STRLIST(arena, generator && !str_equal(generator, "Unix Makefiles") ? "-G" : NULL, generator);
    VEC_EACH (line, lines)
        if (str_fits(*line, "CMAKE_BUILD_TYPE:*=?* [A-Za-z]*:UNINITIALIZED=*") && !str_fits(*line, "CMAKE_*COMPILER:*"))
            strlist_push(arena, &options,
                         str_format(arena, "-D%s=%s", str_capture(arena, *line, "^[^:]*"), str_after(*line, "=")));
    return options;
}

const char *renewal_command(const Rescuer *rescuer, const char *build_folder)
{
    Arena *arena = rescuer->arena;
    const char *cmake_tree = cache_cmake_tree(arena, build_folder);
    if (!cmake_tree)
        return text_shell_line(
            arena, STRLIST(arena, "meson", "setup", "--wipe", build_folder, cache_meson_tree(arena, build_folder)));
    const Version cmake = rescuer->machine->observation->facts.build.cmake.version;
    const bool has_fresh = !version_is_known(cmake) || version_compare(cmake, version_parse("3.24")) >= 0;
    StrList words = STRLIST(arena, "cmake", "-S", cmake_tree, "-B", build_folder, has_fresh ? "--fresh" : NULL);
    strlist_extend(arena, &words, cached_options(arena, build_folder));
    const StrList removal = STRLIST(arena, "rm", "-r", path_join(arena, build_folder, "CMakeCache.txt"),
                                    path_join(arena, build_folder, "CMakeFiles"));
    return has_fresh ? text_shell_line(arena, words)
                     : str_format(arena, "%s && %s", text_shell_line(arena, removal), text_shell_line(arena, words));
}
