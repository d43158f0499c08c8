#include "probe/steps.h"

#include "base/file.h"
#include "base/path.h"

Version headers_version(Arena *arena, const char *folder)
{
    enum { DEFINED_WITHIN = 32 << 10 };
    const char *head = file_head(arena, path_join(arena, folder, "cuda_runtime_api.h"), DEFINED_WITHIN);
    const StrList words = str_split(arena, str_line_with(arena, head, "#define CUDART_VERSION"), " \t");
    const int number = words.count > 2 ? version_parse(words.items[2]).major : 0;
    return number ? version_of(number / 1000, number % 1000 / 10) : (Version){0};
}

static StrList search_order(const Probe *probe, StrList *system_folders)
{
    Arena *arena = probe->arena;
    const Dryrun *dryrun = &probe->facts.nvcc.dryrun;
    const StrList words = dryrun->commands.count ? dryrun->commands.items[0] : (StrList){0};
    const StrList from_variable = env_list(arena, probe->env, "CPATH");
    StrList system = option_values(arena, words, "-isystem"), early = option_values(arena, words, "-I"), order = {0};
    StrList built_in = probe->facts.host.compiler.include_path;
    if (!built_in.count) {
        built_in = env_list(arena, probe->env, "CPLUS_INCLUDE_PATH");
        STRLIST_ADD(arena, &built_in, "/usr/local/include", "/usr/include");
    }
    VEC_EACH (folder, built_in)
        if (!strlist_has(from_variable, *folder) || str_equal(*folder, "/usr/include"))
            strlist_push(arena, &system, *folder);
    strlist_extend(arena, &early, from_variable);
    /* A compiler ignores a -I that is also a system folder. */
    VEC_EACH (folder, early)
        if (!paths_have(system, *folder))
            strlist_push(arena, &order, path_absolute(arena, *folder));
    VEC_EACH (folder, system)
        strlist_push(arena, &order, path_absolute(arena, *folder));
    *system_folders = system;
    return order;
}

static const char *own_folder(Arena *arena, const NvccFacts *nvcc)
{
    const char *target = env_get(nvcc->dryrun.variables, "_TARGET_DIR_");
    StrList folders = {0};
    if (!str_is_empty(target))
        strlist_push(arena, &folders, str_format(arena, "%s/%s/include", nvcc->root, target));
    strlist_extend(arena, &folders, path_glob(arena, nvcc->root, "{include,include/cuda}"));
    strlist_extend(arena, &folders, path_glob(arena, nvcc->root, "targets/*/include"));
    VEC_EACH (folder, folders) {
        const Version version = headers_version(arena, *folder);
        if (version_is_known(version) && !version_release_differs(version, nvcc->version))
            return *folder;
    }
    return NULL;
}

static StrList known_glibc_clashes(const Probe *probe)
{
    static const struct {
        const char *name;
        int glibc_minor;
    } adopted[] = {{"sinpi", 41}, {"cospi", 41}, {"rsqrt", 42}};
    Arena *arena = probe->arena;
    const Facts *facts = &probe->facts;
    const Version glibc = facts->host.compiler.glibc;
    StrList clashes = {0};
    if (glibc.major != 2 || glibc.minor < adopted[0].glibc_minor || !facts->nvcc.dryrun.commands.count)
        return clashes;
    /* A fix puts its corrected copy in an -iquote folder. */
    StrList folders = option_values(arena, facts->nvcc.dryrun.commands.items[0], "-iquote");
    STRLIST_ADD(arena, &folders, facts->headers.crt);
    const char *name = "crt/math_functions.h";
    const char *text = file_text(arena, path_join(arena, path_first_holding(arena, folders, name), name));
    for (size_t i = 0; i < COUNT_OF(adopted); i++)
        if (glibc.minor >= adopted[i].glibc_minor &&
            str_contains(text, str_format(arena, " %s(double x);", adopted[i].name)))
            STRLIST_ADD(arena, &clashes, adopted[i].name, str_format(arena, "%sf", adopted[i].name));
    return clashes;
}

/* <cstdlib> does #include_next <stdlib.h>, which fails once CPLUS_INCLUDE_PATH has moved /usr/include ahead. */
static void find_early_libc(Probe *probe, HeaderFacts *headers)
{
    const StrList order = probe->facts.host.compiler.include_path;
    const char *cxx = headers->cxx_library = path_first_holding(probe->arena, order, "cstdlib");
    bool past_cxx = false;
    VEC_EACH (folder, order) {
        if (*folder != cxx && cxx && path_is_file(path_join(probe->arena, *folder, "stdlib.h")))
            headers->early_libc = past_cxx ? NULL : *folder;
        past_cxx |= *folder == cxx;
    }
}

void probe_headers(Probe *probe)
{
    Arena *arena = probe->arena;
    HeaderFacts *headers = &probe->facts.headers;
    if (!probe->facts.nvcc.here)
        return;
    StrList system;
    headers->search = search_order(probe, &system);
    headers->own = own_folder(arena, &probe->facts.nvcc);
    headers->used = path_first_holding(arena, headers->search, "cuda_runtime.h");
    headers->version = headers_version(arena, headers->used);
    /* cuda_runtime.h includes "crt/host_config.h" in quotes, so its own folder comes first. */
    StrList for_crt = STRLIST(arena, headers->used ? headers->used : headers->own);
    strlist_extend(arena, &for_crt, headers->search);
    headers->crt = path_first_holding(arena, for_crt, "crt/host_config.h");
    /* nvcc allows a clash with glibc when CUDA's header is a system header too. */
    if (!paths_have(system, headers->crt))
        headers->glibc_clashes = known_glibc_clashes(probe);
    headers->has_cccl = path_first_holding(arena, headers->search, "nv/target") != NULL;
    if (env_get(probe->env, "CPLUS_INCLUDE_PATH"))
        find_early_libc(probe, headers);
    VEC_EACH (name, probe->workload.libraries) {
        const char *header = cuda_library_named(*name)->header;
        VEC_PUSH(arena, &headers->of_libraries, {header, path_first_holding(arena, headers->search, header)});
    }
}
