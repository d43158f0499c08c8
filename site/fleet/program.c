#include "base/path.h"
#include "run/process.h"
#include "site/fleet/fleet.h"

#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

static bool is_static(const char *path)
{
    const int descriptor = path ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return false;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(descriptor, ELF_C_READ, NULL);
    size_t count = 0;
    bool alone = elf && elf_getphdrnum(elf, &count) == 0;
    for (size_t i = 0; alone && i < count; i++) {
        GElf_Phdr header;
        alone = gelf_getphdr(elf, (int)i, &header) && header.p_type != PT_INTERP;
    }
    elf_end(elf);
    close(descriptor);
    return alone;
}

static bool is_this_version(Arena *arena, Env env, const char *program)
{
    const Command command = {.argv = STRLIST(arena, program, "--version"), .env = env, .timeout = 10};
    return str_equal(process_run(arena, &command)->output, "cucanary " CUCANARY_VERSION "\n");
}

const char *fleet_find_program(Arena *arena, Env env, Error *error)
{
    const char *self = path_real(arena, "/proc/self/exe");
    if (is_static(self))
        return self;
    const char *const candidates[] = {
        self ? path_join(arena, path_parent(arena, self), "cucanary-static") : NULL,
        env_which(arena, env, "cucanary-static"),
    };
    const char *unfit = NULL;
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        if (is_static(candidates[i]) && is_this_version(arena, env, candidates[i]))
            return candidates[i];
        unfit = path_exists(candidates[i]) ? candidates[i] : unfit;
    }
    if (unfit)
        error_set(error, ERROR_SYSTEM,
                  "'%s' is not a static build of cucanary " CUCANARY_VERSION "; 'make static' builds one", unfit);
    else
        error_set(error, ERROR_SYSTEM,
                  "cucanary-static is neither beside this program nor on PATH; 'make static' builds it");
    return NULL;
}
