#include "probe/probe.h"

#include "base/file.h"
#include "base/path.h"
#include "probe/caches.h"

#include <elf.h>
#include <string.h>
#include <sys/utsname.h>

static const char *const vendor_names[] = {
    [VENDOR_UNKNOWN] = "unknown", [VENDOR_GCC] = "gcc",     [VENDOR_CLANG] = "clang",
    [VENDOR_NVHPC] = "nvhpc",     [VENDOR_INTEL] = "intel", [VENDOR_INTEL_LLVM] = "intel-llvm",
    [VENDOR_IBM] = "ibm",         [VENDOR_CRAY] = "cray",   [VENDOR_AOCC] = "aocc"};

const char *vendor_name(Vendor vendor)
{
    return vendor_names[vendor];
}

const char *compiler_label(Arena *arena, const Compiler *compiler)
{
    if (compiler->vendor == VENDOR_UNKNOWN)
        return compiler->path ? compiler->path : compiler->command;
    const char *version = version_text(arena, compiler->version);
    return str_format(arena, "%s%s%s", vendor_name(compiler->vendor), version ? " " : "", version ? version : "");
}

bool compilers_are_alike(const Compiler *a, const Compiler *b)
{
    return a->vendor == b->vendor && version_compare(a->version, b->version) == 0;
}

/* Intel packs its versions into one number: 1910 is 19.1, 2021 is itself, 20240100 is 2024.1.0. */
static Version unpack_intel_version(int number)
{
    if (number > 1000000)
        return (Version){number / 10000, number / 100 % 100, number % 100, 3};
    return number >= 2021 ? (Version){.major = number, .parts = 1} : version_of(number / 100, number / 10 % 10);
}

static StrList absolute_folders(Arena *arena, StrList lines)
{
    StrList folders = {0};
    VEC_EACH (line, lines)
        if (**line == '/' || str_starts(*line, " /"))
            strlist_push_new(arena, &folders, path_absolute(arena, strchr(*line, '/')));
    return folders;
}

void compiler_read_identity(Arena *arena, const char *output, Compiler *compiler)
{
    StrList words =
        str_split(arena, str_after(str_line_with(arena, output, "canary_compiler "), "canary_compiler "), " ");
    for (size_t vendor = 0; words.count && vendor < COUNT_OF(vendor_names); vendor++)
        if (str_equal(words.items[0], vendor_names[vendor]))
            compiler->vendor = (Vendor)vendor;
    if (words.count > 1)
        compiler->version = version_parse(strlist_join(arena, (StrList){words.items + 1, words.count - 1}, "."));
    if (compiler->vendor == VENDOR_INTEL || compiler->vendor == VENDOR_INTEL_LLVM)
        compiler->version = unpack_intel_version(compiler->version.major);

    const char *glibc = str_after(str_line_with(arena, output, "canary_glibc_"), "canary_glibc_");
    compiler->glibc = version_parse(strlist_join(arena, str_split(arena, glibc, "_"), "."));

    const char *list = str_after(output, "<...> search starts here:\n");
    const char *end = list ? strstr(list, "End of search list") : NULL;
    if (end)
        compiler->include_path =
            absolute_folders(arena, str_split(arena, str_slice(arena, list, (size_t)(end - list)), "\n"));
    const char *libraries = str_after(output, "\nLIBRARY_PATH=");
    if (libraries)
        compiler->library_path =
            absolute_folders(arena, str_split(arena, str_slice(arena, libraries, strcspn(libraries, "\n")), ":"));
}

/* gcc says which driver ran, which shows through a shim such as Debian's. */
static const char *real_driver(Arena *arena, Env env, const Compiler *compiler)
{
    const char *named = str_after(str_line_with(arena, compiler->run->output, "COLLECT_GCC="), "=");
    if (!named || str_equal(path_name(named), path_name(compiler->path)))
        return compiler->path;
    const char *real = env_which(arena, env, named);
    return real && !path_same_file(real, compiler->path) ? real : compiler->path;
}

/* The file that a name such as c++ leads to, if that is gcc's own driver, which ignores the name that started it. A
 * script, a cache, clang or an MPI wrapper may do something else under each name. */
static const char *gcc_behind(Arena *arena, const char *path, const char *user_path)
{
    const char *real = path_real(arena, path);
    const bool is_gcc = real && str_capture(arena, path_name(real), "(?:^|-)(gcc|g\\+\\+)(?:-[\\d.]+)?$");
    if (!is_gcc || cache_posing_as(arena, path, user_path))
        return NULL;
    return str_starts(file_head(arena, real, SELFMAG), ELFMAG) ? real : NULL;
}

Compiler probe_compiler(Probe *probe, StrList command, Language language, const char *search_path)
{
    Arena *arena = probe->arena;
    Compiler compiler = {.command = command.count ? command.items[0] : ""};
    compiler.path = path_which(arena, compiler.command, search_path);
    if (!compiler.path)
        return compiler;
    StrList argv = strlist_copy(arena, command);
    argv.items[0] = compiler.path;
    /* By the file's extension, since not every compiler has -x. */
    const char *source = probe_source(probe, language == LANGUAGE_C ? "identify.c" : "identify.cpp");
    probe_source(probe, "identify.h");
    STRLIST_ADD(arena, &argv, "-E", "-v", source);
    const char *user_path = env_get(probe->env, "PATH"), *gcc = gcc_behind(arena, compiler.path, user_path);
    compiler.run = probe_ask_as(probe, gcc ? gcc : compiler.path, argv);
    if (run_passed(compiler.run))
        compiler_read_identity(arena, compiler.run->output, &compiler);
    if (language == LANGUAGE_CXX)
        compiler.cxx_library = path_real(
            arena, path_join(arena, path_first_holding(arena, compiler.library_path, "libstdc++.so"), "libstdc++.so"));
    compiler.path = real_driver(arena, probe->env, &compiler);
    compiler.cache = cache_posing_as(arena, argv.items[0], user_path);
    /* A cache's link would start another compiler under another PATH, so record the real one. */
    if (cache_posing_as(arena, compiler.path, user_path) && program_behind_cache(arena, compiler.path, user_path))
        compiler.path = program_behind_cache(arena, compiler.path, user_path);
    return compiler;
}

const char *compiler_c_driver(Arena *arena, const char *cxx)
{
    static const char *const drivers[][2] = {{"clang++", "clang"}, {"g++", "gcc"}, {"c++", "cc"}};
    for (size_t i = 0; i < COUNT_OF(drivers); i++) {
        const char *path =
            path_join(arena, path_parent(arena, cxx), str_replace(arena, path_name(cxx), drivers[i][0], drivers[i][1]));
        if (!str_equal(path, cxx) && path_is_program(path))
            return path;
    }
    return NULL;
}

static StrList compiler_folders(Arena *arena, Env env, const char *toolkit_root)
{
    StrList folders = env_list(arena, env, "PATH"), prefixes = STRLIST(arena, "/usr", toolkit_root);
    STRLIST_ADD(arena, &prefixes, env_get(env, "CONDA_PREFIX"));
    strlist_extend(arena, &prefixes, path_glob(arena, "/opt/rh", "{gcc-toolset,devtoolset}-*/root/usr"));
    strlist_extend(arena, &prefixes, path_glob(arena, env_get(env, "MAMBA_ROOT_PREFIX"), "envs/*"));
    strlist_extend(
        arena, &prefixes,
        str_split(arena, file_text(arena, path_join(arena, env_get(env, "HOME"), ".conda/environments.txt")), "\r\n"));
    VEC_EACH (prefix, prefixes)
        strlist_push(arena, &folders, path_join(arena, *prefix, "bin"));
    StrList distinct = {0};
    VEC_EACH (folder, folders)
        if (path_is_folder(*folder) && !str_contains(*folder, "ccache") &&
            !str_contains(*folder, "nvidia-cuda-toolkit"))
            paths_push_distinct(arena, &distinct, path_absolute(arena, *folder));
    return distinct;
}

/* g++ or clang++, also with a version, as g++-12, or with this machine's triplet, as x86_64-linux-gnu-g++. */
static bool is_cxx_name(const char *name, const char *cpu)
{
    const char *native = str_equal(cpu, "ppc64le") ? "powerpc64le" : cpu;
    if (str_starts(name, native) && str_contains(name, "linux"))
        name = str_after(name, "-gnu-") ? str_after(name, "-gnu-") : str_after(name, "-linux-");
    const char *version = str_fits(name, "g++* clang++*") ? str_after(name, "++") : NULL;
    return version && strspn(version, "-.0123456789") == strlen(version);
}

StrList compilers_installed(Arena *arena, Env env, const char *toolkit_root)
{
    struct utsname system = {0};
    uname(&system);
    StrList compilers = {0};
    const StrList folders = compiler_folders(arena, env, toolkit_root);
    VEC_EACH (folder, folders) {
        /* A versioned name first: it stays the same compiler when the system's default moves on. */
        StrList paths = path_glob(arena, *folder, "*g++?*");
        strlist_extend(arena, &paths, path_glob(arena, *folder, "*g++"));
        VEC_EACH (path, paths)
            if (is_cxx_name(path_name(*path), system.machine) && path_is_program(*path) &&
                !cache_posing_as(arena, *path, env_get(env, "PATH")))
                paths_push_distinct(arena, &compilers, *path);
    }
    return compilers;
}
