#include "formats/loader.h"

#include "base/file.h"
#include "base/path.h"
#include "formats/binary.h"

#include <string.h>

static bool is_loadable(Arena *arena, const char *path)
{
    const Binary binary = binary_read_to(arena, path, READ_HEADER);
    return binary.kind == BINARY_LINKED && !binary.foreign_cpu;
}

static const char *find_in(Arena *arena, StrList folders, const char *soname)
{
    VEC_EACH (folder, folders) {
        const char *path = path_join(arena, *folder, soname);
        if (is_loadable(arena, path))
            return path;
    }
    return NULL;
}

/* Every format of the cache holds each library's full path as a C string. */
static const char *find_in_cache(Arena *arena, const char *soname)
{
    Arena *scratch = arena_new();
    size_t size = 0;
    const char *cache = file_read(scratch, "/etc/ld.so.cache", FILE_TEXT_LIMIT, &size, NULL);
    const char *ending = str_format(scratch, "/%s", soname), *found = NULL;
    for (const char *at = cache;
         at && !found && (at = memmem(at, size - (size_t)(at - cache), ending, strlen(ending) + 1)); at++) {
        const char *start = at;
        while (start > cache && start[-1])
            start--;
        found = *start == '/' && is_loadable(scratch, start) ? str_copy(arena, start) : NULL;
    }
    arena_free(scratch);
    return found;
}

const char *loader_find(Arena *arena, Env env, const char *soname, StrList first, StrList later)
{
    if (strchr(soname, '/'))
        return is_loadable(arena, soname) ? soname : NULL;
    StrList folders = strlist_copy(arena, first);
    strlist_extend(arena, &folders, env_list(arena, env, "LD_LIBRARY_PATH"));
    strlist_extend(arena, &folders, later);
    const char *found = find_in(arena, folders, soname);
    found = found ? found : find_in_cache(arena, soname);
    return found ? found : find_in(arena, path_glob(arena, "/", "{,usr/}{lib/*-linux-gnu,lib64,lib}"), soname);
}
