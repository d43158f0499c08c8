#include "store/layout.h"

#include "base/file.h"
#include "base/path.h"
#include "store/entry.h"
#include "store/recipe.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

/* Makes a relative symbolic link, unless `link` exists already. */
static bool link_to(Arena *arena, const char *target, const char *link, Error *error)
{
    Buf relative = {.arena = arena};
    const char *shared = path_parent(arena, link);
    for (; !path_is_inside(target, shared); shared = path_parent(arena, shared))
        buf_add(&relative, "../");
    buf_add(&relative, str_after(target, shared) + 1);
    return folder_make(arena, path_parent(arena, link), error) &&
           (symlink(buf_text(&relative), link) == 0 || errno == EEXIST ||
            error_errno(error, ERROR_SYSTEM, "cannot create '%s'", link));
}

static bool link_all(Arena *arena, StrList targets, const char *folder, Error *error)
{
    VEC_EACH (target, targets)
        if (!link_to(arena, *target, path_join(arena, folder, path_name(*target)), error))
            return false;
    return true;
}

/* The folder into whose include and lib all else is linked: conda's targets/x86_64-linux, or the wheels'
 * nvidia/cu13. */
static const char *home_of(Arena *arena, const char *files)
{
    const StrList homes = path_glob(arena, files, "{targets/*-linux,nvidia/cu[0-9][0-9]}");
    return homes.count ? homes.items[0] : files;
}

/* Wheels have libcublas.so.13, and the linker looks for libcublas.so. */
static bool add_linker_names(Arena *arena, const char *folder, Error *error)
{
    const StrList libraries = path_glob(arena, folder, "lib*.so.*");
    VEC_EACH (library, libraries)
        if (!link_to(arena, *library,
                     path_join(arena, folder, str_capture(arena, path_name(*library), "^.*?\\.so(?=\\.)")), error))
            return false;
    return true;
}

/* conda puts NCCL and cuDNN at the top, and each wheel before CUDA 13 has a folder of its own. */
static bool arrange_cuda(Arena *arena, const char *files, Error *error)
{
    const char *home = home_of(arena, files), *include = path_join(arena, home, "include"),
               *lib = path_join(arena, home, "lib");
    const char *top_include = path_join(arena, files, "include");
    if (path_is_folder(path_join(arena, files, "targets"))) {
        const StrList headers = path_list(arena, top_include);
        VEC_EACH (name, headers)
            if (!path_exists(path_join(arena, include, *name)) &&
                (!folder_make(arena, include, error) ||
                 rename(path_join(arena, top_include, *name), path_join(arena, include, *name)) != 0))
                return error_errno(error, ERROR_SYSTEM, "cannot move '%s' to '%s'", *name, include);
        folder_remove(top_include);
        if (!link_to(arena, include, top_include, error) ||
            !link_to(arena, lib, path_join(arena, files, "lib64"), error))
            return false;
    }
    return link_all(arena, path_glob(arena, files, "nvidia/*/include/*"), include, error) &&
           link_all(arena, path_glob(arena, files, "{nvidia/*/,}lib/lib*"), lib, error) &&
           add_linker_names(arena, lib, error) && link_to(arena, lib, path_join(arena, home, "lib64"), error);
}

static bool arrange_tool(Arena *arena, const char *path, const Recipe *recipe, Error *error)
{
    const char *files = path_join(arena, path, ENTRY_FILES), *tool = recipe->want.names.items[0];
    const char *programs = str_equal(tool, "cmake") ? "{cmake,ctest,cpack}" : tool;
    /* A wheel's bin has scripts that cannot import their package from there. Meson has no program but that script. */
    const char *package = path_join(arena, files, "mesonbuild");
    StrList found = path_glob(arena, files, str_format(arena, "%s/data/bin/%s", tool, programs));
    strlist_extend(arena, &found, path_glob(arena, files, str_format(arena, "bin/%s", programs)));
    return (!path_is_folder(package) || link_to(arena, package, path_join(arena, files, "bin/mesonbuild"), error)) &&
           link_all(arena, found, path_join(arena, path, "bin"), error);
}

bool layout_arrange(Arena *arena, const char *path, const Recipe *recipe, Error *error)
{
    if (want_is_cuda(&recipe->want))
        return arrange_cuda(arena, path_join(arena, path, ENTRY_FILES), error);
    return recipe->want.kind != WANT_TOOL || arrange_tool(arena, path, recipe, error);
}

bool layout_describe(Arena *arena, StoreEntry *entry)
{
    const Want *want = &entry->recipe.want;
    const char *files = path_join(arena, entry->path, ENTRY_FILES), *home = home_of(arena, files);
    if (want->kind == WANT_TOOL) {
        entry->bin = path_join(arena, entry->path, "bin");
        return path_is_program(path_join(arena, entry->bin, want->names.items[0]));
    }
    entry->libraries = path_glob(arena, home, "lib");
    if (want->kind == WANT_COMPILER) {
        entry->bin = path_join(arena, files, "bin");
        entry->cc = path_join(arena, entry->bin, "gcc");
        entry->cxx = path_join(arena, entry->bin, "g++");
        return path_is_program(entry->cc) && path_is_program(entry->cxx);
    }
    entry->includes = path_glob(arena, home, "{include,include/cccl}");
    entry->stubs = path_glob(arena, home, "lib/stubs");
    if (want->kind == WANT_LIBRARIES)
        return entry->includes.count || entry->stubs.count;
    entry->root = entry->recipe.source == SOURCE_WHEELS ? home : files;
    entry->bin = path_join(arena, entry->root, "bin");
    entry->nvcc = path_join(arena, entry->bin, "nvcc");
    return path_is_program(entry->nvcc);
}
