#include "probe/caches.h"

#include "base/file.h"
#include "base/path.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>

bool program_is_cache(const char *path)
{
    return str_equal(path_name(path), "ccache") || str_equal(path_name(path), "sccache");
}

/* Recognised by the name of a variable that only sccache reads. */
static bool is_copy_of_sccache(const char *path)
{
    static const char mark[] = "SCCACHE_SERVER_PORT", elf[] = "\177ELF";
    const size_t size = path_is_file(path) ? file_size(path) : 0;
    const int descriptor = size > sizeof mark ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    file_close_after(descriptor, false);
    if (bytes == MAP_FAILED)
        return false;
    const bool found = memcmp(bytes, elf, sizeof elf - 1) == 0 && memmem(bytes, size, mark, sizeof mark - 1);
    munmap(bytes, size);
    return found;
}

const char *cache_posing_as(Arena *arena, const char *path, const char *search_path)
{
    if (!path || program_is_cache(path))
        return NULL;
    const char *real = path_real(arena, path);
    if (program_is_cache(real))
        return real;
    /* sccache's manual asks for hard links, and across file systems people copy it. */
    const char *sccache = path_which(arena, "sccache", search_path);
    if (file_same_bytes(sccache, path))
        return sccache;
    /* A real nvcc has its profile beside it, and is too large to search on every run. */
    const bool is_lone_nvcc = real && str_equal(path_name(real), "nvcc") &&
                              !path_exists(path_join(arena, path_parent(arena, real), "nvcc.profile"));
    return is_lone_nvcc && is_copy_of_sccache(real) ? "sccache" : NULL;
}

const char *program_behind_cache(Arena *arena, const char *link, const char *search_path)
{
    const StrList folders = str_split(arena, search_path, ":");
    VEC_EACH (folder, folders) {
        const char *program = path_join(arena, *folder, path_name(link));
        if (path_is_program(program) && !cache_posing_as(arena, program, search_path))
            return path_absolute(arena, program);
    }
    return NULL;
}
