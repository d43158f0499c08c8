#include "probe/inspection.h"

#include "base/path.h"
#include "base/scratch.h"
#include "probe/loading.h"

#include <errno.h>
#include <search.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    Arena *arena;
    const InspectionJob *job;
    Loading *loading;
    Inspection *inspection;
    void *seen;    /* a tsearch tree of FileId */
    StrList links; /* read last, so that a file goes by its own name */
    size_t repeats;
    StrList unpacked; /* the folders of wheels */
} InspectionWalk;

static int compare_ids(const void *first, const void *second)
{
    const FileId *a = first, *b = second;
    return a->device != b->device ? (a->device > b->device) - (a->device < b->device)
                                  : (a->inode > b->inode) - (a->inode < b->inode);
}

static void leave_to_arena(void *id)
{
    (void)id;
}

static bool seen_before(InspectionWalk *walk, const struct stat *status)
{
    FileId *id = ARENA_NEW(walk->arena, FileId);
    *id = (FileId){status->st_dev, status->st_ino};
    FileId *const *first = tsearch(id, &walk->seen, compare_ids);
    return first && *first != id;
}

static const char *stub_in(Arena *arena, const char *folder, const char *name)
{
    const char *path = path_join(arena, folder, name);
    const Binary binary = binary_read_to(arena, path, READ_LINKAGE);
    return binary_is_driver_stub(&binary) ? path : NULL;
}

static void find_stubs_folders(Arena *arena, InspectedFile *file)
{
    const StrList folders = closure_search_folders(arena, file->path, &file->binary);
    VEC_EACH (folder, folders) {
        const char *stub = stub_in(arena, *folder, "libcuda.so.1");
        const char *plain = path_absolute(arena, *folder);
        /* A folder that is absent here is judged by its name alone, since it may exist on another machine. */
        const bool named_so = str_equal(path_name(plain), "stubs");
        if (stub || (named_so && (!path_exists(plain) || stub_in(arena, plain, "libcuda.so"))))
            VEC_PUSH(arena, &file->stubs_folders, (StubsFolder){*folder, stub});
    }
}

/* Why a file cannot be judged, or NULL. */
static const char *defect_of(const char *path, const Binary *binary)
{
    if (binary->kind == BINARY_UNREADABLE)
        return access(path, R_OK) != 0 ? strerror(errno) : "it is not a regular file";
    if (binary->damaged)
        return "it is cut short or damaged";
    if (binary->no_sections)
        return "its section table has been stripped";
    return NULL;
}

static void skip(InspectionWalk *walk, const char *path, const char *reason)
{
    VEC_PUSH(walk->arena, &walk->inspection->skipped, (SkippedFile){path, str_copy(walk->arena, reason)});
}

static void add_file(InspectionWalk *walk, const char *path, const Binary *binary)
{
    InspectedFile file = {.path = path, .binary = *binary};
    if (binary->kind == BINARY_LINKED && !binary->foreign_cpu)
        loading_resolve(walk->loading, &file);
    if (file.lacks_its_torch)
        skip(walk, path, "its libraries and symbols were not checked: no PyTorch for it was found; give --python");
    find_stubs_folders(walk->arena, &file);
    VEC_PUSH(walk->arena, &walk->inspection->files, file);
}

static void read_found_file(InspectionWalk *walk, const char *path, const struct stat *status)
{
    if (!S_ISREG(status->st_mode))
        return;
    const Binary binary = binary_read(walk->arena, path);
    const char *defect = defect_of(path, &binary);
    if (!defect && binary.kind == BINARY_OTHER)
        return;
    if (seen_before(walk, status))
        walk->repeats++;
    else if (defect)
        skip(walk, path, defect);
    else
        add_file(walk, path, &binary);
}

static void read_folder(InspectionWalk *walk, const char *folder, int depth)
{
    if (depth > INSPECTION_DEPTH_LIMIT) {
        skip(walk, folder, str_format(walk->arena, "it lies over %d folders deep", INSPECTION_DEPTH_LIMIT));
        return;
    }
    if (access(folder, R_OK | X_OK) != 0) {
        skip(walk, folder, strerror(errno));
        return;
    }
    const StrList names = path_list(walk->arena, folder);
    VEC_EACH (name, names) {
        const char *path = path_join(walk->arena, folder, *name);
        struct stat status;
        if (lstat(path, &status) != 0)
            skip(walk, path, strerror(errno));
        else if (str_equal(*name, "CMakeFiles"))
            continue; /* its compiler tests and intermediate objects are not what was built */
        else if (S_ISDIR(status.st_mode))
            read_folder(walk, path, depth + 1);
        else if (S_ISLNK(status.st_mode))
            strlist_push(walk->arena, &walk->links, path);
        else
            read_found_file(walk, path, &status);
    }
}

static bool read_named_folder(InspectionWalk *walk, const char *folder, Error *error)
{
    const Inspection *inspection = walk->inspection;
    const size_t before = inspection->files.count + walk->repeats, skipped = inspection->skipped.count;
    walk->links = (StrList){0};
    read_folder(walk, folder, 0);
    struct stat status;
    VEC_EACH (link, walk->links)
        if (stat(*link, &status) == 0)
            read_found_file(walk, *link, &status);
    if (inspection->files.count + walk->repeats > before)
        return true;
    if (inspection->skipped.count == skipped)
        return error_set(error, ERROR_INPUT, "'%s' holds no program, library, object or archive", folder);
    const SkippedFile *first = &inspection->skipped.items[skipped];
    return error_set(error, ERROR_INPUT, "cannot read '%s': %s", first->path, first->reason);
}

static void rename_into_wheel(Arena *arena, const char **path, const char *folder, const char *wheel)
{
    if (*path && path_is_inside(*path, folder))
        *path = path_join(arena, wheel, *path + strlen(folder) + 1);
}

static bool read_wheel(InspectionWalk *walk, const char *wheel, Error *error)
{
    Arena *arena = walk->arena;
    const char *folder = path_absolute(arena, scratch_create(arena, walk->job->env, error));
    if (!folder)
        return false;
    const char *reason = python_unpack_wheel(arena, walk->job->env, loading_python(walk->loading), wheel, folder);
    if (!reason)
        read_folder(walk, folder, 0);
    VEC_EACH (file, walk->inspection->files) {
        rename_into_wheel(arena, &file->path, folder, wheel);
        VEC_EACH (library, file->libraries) {
            rename_into_wheel(arena, &library->path, folder, wheel);
            rename_into_wheel(arena, &library->wanted_by, folder, wheel);
        }
    }
    VEC_EACH (file, walk->inspection->skipped)
        rename_into_wheel(arena, &file->path, folder, wheel);
    /* Removed only at the end: a later file could reuse the inode of an unpacked file, and be skipped as a repeat. */
    strlist_push(arena, &walk->unpacked, folder);
    return !reason || error_set(error, ERROR_INPUT, "cannot read '%s': %s", wheel, reason);
}

static bool read_named(InspectionWalk *walk, const char *path, Error *error)
{
    if (python_is_wheel(path) && path_is_file(path))
        return read_wheel(walk, path, error);
    if (path_is_folder(path))
        return read_named_folder(walk, path, error);
    const Binary binary = binary_read(walk->arena, path);
    const char *defect = defect_of(path, &binary);
    if (defect)
        return error_set(error, ERROR_INPUT, "cannot read '%s': %s", path, defect);
    if (binary.kind == BINARY_OTHER)
        return error_set(error, ERROR_INPUT, "'%s' is not an ELF file, a fat binary or a full archive", path);
    add_file(walk, path, &binary);
    return true;
}

bool inspection_read(Arena *arena, const InspectionJob *job, StrList paths, Inspection *inspection, Error *error)
{
    InspectionWalk walk = {arena, job, loading_new(arena, job), inspection};
    bool good = true;
    VEC_EACH (path, paths) {
        Error own = {0};
        if (!job->skips_bad_files)
            good = good && read_named(&walk, *path, error);
        else if (!read_named(&walk, *path, &own))
            skip(&walk, *path, own.message);
    }
    VEC_EACH (folder, walk.unpacked)
        scratch_remove(*folder);
    tdestroy(walk.seen, leave_to_arena);
    loading_close(walk.loading);
    return good;
}
