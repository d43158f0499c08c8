#include "probe/system.h"

#include "base/file.h"
#include "base/path.h"
#include "base/scratch.h"
#include "base/text.h"
#include "run/machine.h"

#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

static const char *release_value(Arena *arena, const char *release, const char *key)
{
    const char *value = str_after(str_format(arena, "\n%s", release ? release : ""), str_format(arena, "\n%s=", key));
    const StrList words = text_shell_split(arena, value ? str_slice(arena, value, strcspn(value, "\n")) : NULL);
    return words.count ? words.items[0] : NULL;
}

/* Read from libc.so.6 itself, since cucanary may be static, or may have entered an image after it was loaded. */
static Version glibc_version(Arena *arena)
{
    static const char marker[] = "release version ";
    const StrList libraries = path_glob(arena, "/", "{usr/,}{lib64,lib/*-linux-gnu,lib}/libc.so.6");
    Version version = {0};
    for (size_t i = 0; i < libraries.count && !version_is_known(version); i++)
        version = version_parse(file_find_text(arena, libraries.items[i], marker));
    return version;
}

OsFacts os_read(Arena *arena)
{
    const char *release = file_text(arena, path_exists("/etc/os-release") ? "/etc/os-release" : "/usr/lib/os-release");
    struct utsname system = {0};
    uname(&system);
    return (OsFacts){
        .id = release_value(arena, release, "ID"),
        .version = release_value(arena, release, "VERSION_ID"),
        .cpu = str_copy(arena, system.machine),
        .glibc = glibc_version(arena),
        .cpus = machine_cpus(arena),
        .memory = machine_memory(arena),
    };
}

static TmpdirState state_of(const TmpdirFacts *tmpdir)
{
    enum { ONE_SMALL_BUILD = 6 << 20 };
    /* nvcc pastes the name between double quotes in shell commands, and into fatbinary's comma-separated lists. */
    if (strpbrk(tmpdir->path, ",$`\"\n"))
        return TMPDIR_BAD_NAME;
    if (!path_is_folder(tmpdir->path))
        return TMPDIR_MISSING;
    if (access(tmpdir->path, W_OK | X_OK) != 0)
        return TMPDIR_READ_ONLY;
    return tmpdir->free_bytes < ONE_SMALL_BUILD ? TMPDIR_FULL : TMPDIR_FINE;
}

TmpdirFacts tmpdir_read(Arena *arena, Env env)
{
    const char *named = env_get(env, "TMPDIR");
    TmpdirFacts tmpdir = {.path = !named ? "/tmp" : *named ? named : "/"};
    tmpdir.free_bytes = folder_free_bytes(tmpdir.path);
    tmpdir.noexec = folder_is_noexec(tmpdir.path);
    tmpdir.state = state_of(&tmpdir);
    tmpdir.works = tmpdir.state == TMPDIR_FINE;
    if (named && !*named)
        tmpdir.state = TMPDIR_EMPTY_NAME;
    if (tmpdir.state != TMPDIR_FINE)
        tmpdir.alternative = scratch_parent(arena, env_with(arena, env, "TMPDIR", NULL));
    return tmpdir;
}
