#include "site/image/shared.h"

#include "base/path.h"
#include "formats/closure.h"

static bool belongs_to_the_system(const char *path)
{
    static const char *const folders[] = {"/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc", "/dev", "/proc", "/sys"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (path_is_inside(path, folders[i]))
            return !path_is_inside(path, "/usr/local");
    return false;
}

/* The jail's /tmp is empty, whatever the root has there. A link counts as present, even an absolute one that leads
 * nowhere as seen from the host. */
static bool root_has(Arena *arena, const Jail *jail, const char *path)
{
    const char *outside = str_format(arena, "%s%s", jail->root, path);
    if (path_is_inside(path, "/tmp"))
        return str_equal(path, "/tmp");
    return str_equal(path, "/") || path_exists(outside) || path_link_target(arena, outside);
}

static bool is_bound(const Jail *jail, const char *path)
{
    VEC_EACH (bind, jail->binds)
        if (path_is_inside(path, bind->target))
            return true;
    return false;
}

/* True for a home that has a bin, and for the top of a shared disk. Neither may be shown as a whole. */
static bool holds_more_than_programs(Arena *arena, const char *folder)
{
    const char *real = path_real(arena, folder), *above = real ? path_parent(arena, real) : "/";
    return str_equal(above, "/") || path_id(above).device != path_id(real).device ||
           path_glob(arena, real, ".{ssh,profile,bash*,zsh*,cshrc,cache,config}").count;
}

static StrList usual_parts(Arena *arena, const char *prefix)
{
    return path_glob(arena, prefix,
                     "{bin,lib,lib64,libexec,include,share,etc,nvvm,targets,extras,conda-meta,*-linux-gnu}");
}

/* nvcc, gcc and mpicc find their other parts beside their bin, and a library its plug-ins and data beside its lib. Such
 * a part may be a link to another place. */
static void add_installation(Arena *arena, const char *folder, StrList *paths)
{
    const char *prefix = path_parent(arena, folder);
    strlist_push_new(arena, paths, folder);
    if (!str_fits(path_name(folder), "bin lib lib64"))
        return;
    if (!holds_more_than_programs(arena, prefix))
        strlist_push_new(arena, paths, prefix);
    const StrList parts = usual_parts(arena, prefix);
    VEC_EACH (part, parts) {
        const char *target = path_link_target(arena, *part);
        strlist_push_new(arena, paths, *part);
        if (target)
            strlist_push_new(arena, paths, path_from(arena, prefix, target));
    }
}

/* A folder of links, such as a view of Spack's, stands for the folders of the programs that they lead to. */
static void add_link_targets(Arena *arena, const char *folder, StrList *program_folders)
{
    const StrList names = path_list(arena, folder);
    VEC_EACH (name, names) {
        const char *target = path_link_target(arena, path_join(arena, folder, *name));
        const char *other = target ? path_parent(arena, path_from(arena, folder, target)) : NULL;
        if (other && str_equal(path_name(other), "bin"))
            strlist_push_new(arena, program_folders, other);
    }
}

/* Spack's programs reach the libraries of other installations by their RPATH, and no module need name those. */
static void add_linked_libraries(Arena *arena, const char *folder, StrList *paths)
{
    Arena *reading = arena_new();
    Closures *closures = closures_new(reading, (Env){0});
    const StrList files = path_glob(
        reading, folder, "{nvcc,g++,clang++,ld,mpicc,mpiexec,../lib{,64}/libmpi*.so,../libexec/gcc/*/*/cc1plus}");
    VEC_EACH (file, files) {
        const char *real = path_real(reading, *file);
        const Binary binary = real ? binary_read_to(reading, real, READ_LINKAGE) : (Binary){0};
        const LoadedLibraries libraries = real ? closure_of(closures, real, &binary) : (LoadedLibraries){0};
        VEC_EACH (library, libraries)
            if (library->path && !belongs_to_the_system(library->path))
                add_installation(arena, path_parent(arena, path_absolute(arena, library->path)), paths);
    }
    closures_close(closures);
    arena_free(reading);
}

static StrList paths_to_show(Arena *arena, StrList named, const Jail *jail)
{
    StrList paths = {0}, program_folders = {0};
    VEC_EACH (listed, named) {
        const char *path = path_absolute(arena, *listed);
        const char *folder = path_is_folder(path) ? path : path_parent(arena, path);
        strlist_push_new(arena, &paths, path);
        if (str_equal(path_name(folder), "bin"))
            strlist_push_new(arena, &program_folders, folder);
    }
    /* By index, since the list grows. */
    for (size_t i = 0; i < program_folders.count; i++) {
        const char *folder = program_folders.items[i];
        if (belongs_to_the_system(folder) || root_has(arena, jail, folder))
            continue;
        add_installation(arena, folder, &paths);
        add_linked_libraries(arena, folder, &paths);
        add_link_targets(arena, folder, &program_folders);
    }
    /* A folder then comes before what is in it. */
    strlist_sort(&paths);
    return paths;
}

StrList image_share_missing(Arena *arena, StrList named, Jail *jail)
{
    const StrList paths = paths_to_show(arena, named, jail);
    StrList added = {0};
    VEC_EACH (path, paths) {
        const char *real = path_real(arena, *path);
        if (!real || belongs_to_the_system(real) || is_bound(jail, *path) || root_has(arena, jail, *path))
            continue;
        VEC_PUSH(arena, &jail->binds, (JailBind){real, *path, false});
        strlist_push(arena, &added, *path);
    }
    return added;
}
