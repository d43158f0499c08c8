/* What `build` reads beside a failure's output: the project's options, the log that an error points to, and secrets. */
#include "folder.h"

#include "formats/secrets.h"
#include "repair/build/build_options.h"
#include "repair/build/pointed_log.h"

static void read_options(Arena *arena, const char *bytes, size_t size)
{
    Program make = {.path = "/usr/bin/make", .argv = STRLIST(arena, "make")};
    VEC_PUSH(arena, &make.files, {file_named(arena, "Makefile", bytes, size), FILE_READ});
    file_named(arena, "CMakeLists.txt", bytes, size);
    const char *folder = path_join(arena, fuzz_folder, "build");
    mkdir(folder, S_IRWXU);
    file_named(arena, "build/CMakeCache.txt", bytes, size);
    const BuildJob job = {.command = STRLIST(arena, "sh", "-c", bytes)};
    Failure failure = {&(Build){&job}, arena, .leftovers.cmake_folder = folder};
    VEC_PUSH(arena, &failure.recording.programs, &make);
    const BuildOptions options = build_options_read(&failure);
    VEC_EACH (option, options)
        HOLDS(*option->name && !strpbrk(option->name, " =;$"));
    const BuildOption found = build_switch_against(&failure, path_join(arena, fuzz_folder, "a.cu"));
    HOLDS(!found.name || (found.origin && str_fits(found.value, "ON OFF")));
}

static void fuzz(Arena *arena, const char *bytes, size_t size)
{
    read_options(arena, bytes, size);
    const char *log = file_named(arena, "config.log", bytes, size);
    const char *check = pointed_log(arena, str_format(arena, "full log can be found at %s\n%s", log, bytes), NULL);
    HOLDS(!check || strlen(check) <= size);
    const Env env = env_with(arena, env_with(arena, (Env){0}, "API_KEY", "x7Kq2vLp9sTw"), "CFLAGS", bytes + size / 2);
    HOLDS(!str_contains(secrets_masked(arena, str_format(arena, "%s x7Kq2vLp9sTw", bytes), env), " x7Kq2vLp9sTw"));
    HOLDS(secrets_masked_flag(arena, bytes, env));
}
