#include "probe/nvcc.h"

#include "base/file.h"
#include "base/path.h"
#include "probe/caches.h"

static const char *const toolkit_variables[] = {"CUDACXX", "CUDA_HOME", "CUDA_PATH"};

static const char *nvcc_at(Arena *arena, Env env, const char *place)
{
    if (str_is_empty(place))
        return NULL;
    if (path_is_folder(place)) {
        const char *folder = path_first_holding(arena, STRLIST(arena, path_join(arena, place, "bin"), place), "nvcc");
        return path_absolute(arena, path_join(arena, folder, "nvcc"));
    }
    const char *program = env_which(arena, env, place);
    return program ? program : path_is_file(place) ? path_absolute(arena, place) : NULL;
}

/* The active Python environment's nvcc first, then the default toolkit, then newer toolkits before older. */
static StrList usual_places(Arena *arena, Env env)
{
    static const char *const patterns[] = {
        "usr/local/cuda/bin/nvcc", "opt/cuda/bin/nvcc", "usr/local/cuda-*/bin/nvcc",
        "opt/cuda-*/bin/nvcc",     "usr/bin/nvcc",      "opt/nvidia/hpc_sdk/*/*/cuda/*/bin/nvcc",
    };
    StrList found = {0};
    const StrList python_roots = STRLIST(arena, "VIRTUAL_ENV", "CONDA_PREFIX");
    VEC_EACH (variable, python_roots)
        strlist_extend(arena, &found,
                       path_glob(arena, env_get(env, *variable), "lib/python3*/site-packages/nvidia/cu*/bin/nvcc"));
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        const StrList matches = path_glob(arena, "/", patterns[i]);
        for (size_t m = matches.count; m-- > 0;)
            strlist_push(arena, &found, matches.items[m]);
    }
    return found;
}

static NvccPlace first_nvcc(Arena *arena, Env env, const char *named)
{
    NvccPlace place = {.origin = ORIGIN_NAMED};
    if (named) {
        place.path = nvcc_at(arena, env, named);
        strlist_push(arena, &place.tried, str_format(arena, "%s is neither an nvcc nor a folder with one", named));
        const char *link = path_dangling_link(arena, named);
        link = link ? link : path_dangling_link(arena, path_join(arena, named, "bin/nvcc"));
        if (link)
            strlist_push(arena, &place.tried, str_format(arena, "the link %s dangles", link));
        return place;
    }
    place.origin = ORIGIN_PATH;
    place.path = env_which(arena, env, "nvcc");
    if (!place.path)
        place.path = path_join(arena, path_first_holding(arena, env_list(arena, env, "PATH"), "nvcc"), "nvcc");
    strlist_push(arena, &place.tried, "no nvcc on PATH");
    for (size_t i = 0; i < COUNT_OF(toolkit_variables) && !place.path; i++) {
        const char *value = env_get(env, toolkit_variables[i]);
        place.origin = ORIGIN_VARIABLE;
        place.variable = toolkit_variables[i];
        place.path = nvcc_at(arena, env, value);
        if (!str_is_empty(value))
            strlist_push(arena, &place.tried, str_format(arena, "none at %s=%s", toolkit_variables[i], value));
    }
    if (!place.path) {
        const StrList usual = usual_places(arena, env);
        place.origin = ORIGIN_USUAL_PLACE;
        place.path = usual.count ? usual.items[0] : NULL;
        strlist_push(arena, &place.tried,
                     "none in /usr/local/cuda*, /opt/cuda*, the HPC SDK or an active Python environment");
    }
    return place;
}

NvccPlace nvcc_locate(Arena *arena, Env env, const char *named)
{
    NvccPlace place = first_nvcc(arena, env, named);
    const char *cache = cache_posing_as(arena, place.path, env_get(env, "PATH"));
    const char *behind = cache ? program_behind_cache(arena, place.path, env_get(env, "PATH")) : NULL;
    if (behind) {
        place.cache = cache;
        place.cache_link = place.path;
        place.path = behind;
    }
    return place;
}

StrList nvcc_list_all(Arena *arena, Env env)
{
    StrList candidates = {0}, distinct = {0};
    const StrList folders = env_list(arena, env, "PATH");
    VEC_EACH (folder, folders)
        strlist_push(arena, &candidates, path_absolute(arena, path_join(arena, *folder, "nvcc")));
    for (size_t i = 0; i < COUNT_OF(toolkit_variables); i++)
        STRLIST_ADD(arena, &candidates, nvcc_at(arena, env, env_get(env, toolkit_variables[i])));
    strlist_extend(arena, &candidates, usual_places(arena, env));
    VEC_EACH (candidate, candidates)
        if (path_is_program(*candidate))
            paths_push_distinct(arena, &distinct, *candidate);
    return distinct;
}

StrList toolkit_search(Arena *arena, const NvccFacts *nvcc, const char *name)
{
    static const char likely[] = "{bin,nvvm/bin,nvvm/lib64,nvvm/libdevice,lib64,lib,targets/*/lib,lib/*-linux-gnu}";
    StrList found = path_glob(arena, nvcc->here, name);
    strlist_extend(arena, &found, path_glob(arena, nvcc->root, path_join(arena, likely, name)));
    /* Walking /usr, or a whole conda environment, would be slow and would find other toolkits. */
    if (toolkit_is_system_wide(nvcc) && nvcc->layout != LAYOUT_DEBIAN)
        return found;
    const char *top = nvcc->layout == LAYOUT_DEBIAN ? path_parent(arena, nvcc->here) : nvcc->root;
    static const char *const depths[] = {"*", "*/*", "{nvvm*,targets,libexec,opt}/*/*"};
    for (size_t i = 0; i < COUNT_OF(depths) && !found.count; i++)
        found = path_glob(arena, top, path_join(arena, depths[i], name));
    return found;
}

bool toolkit_is_system_wide(const NvccFacts *nvcc)
{
    return str_equal(nvcc->root, "/usr") || str_equal(nvcc->root, "/usr/local") || str_equal(nvcc->root, "/") ||
           nvcc->layout == LAYOUT_DEBIAN;
}

Version nvcc_version_in(Arena *arena, const char *output)
{
    return version_parse(str_after(str_line_with(arena, output, "Cuda compilation tools"), ", V"));
}

bool nvcc_reads_ccbin_variable(Version nvcc)
{
    return version_compare(nvcc, version_of(12, 5)) >= 0;
}

const char *layout_name(Layout layout)
{
    static const char *const names[] = {
        [LAYOUT_UNKNOWN] = "unknown", [LAYOUT_NVIDIA] = "nvidia", [LAYOUT_DEBIAN] = "debian",
        [LAYOUT_CONDA] = "conda",     [LAYOUT_PIP] = "pip",       [LAYOUT_HPC_SDK] = "hpcsdk"};
    return names[layout];
}

bool file_is_elf(Arena *arena, const char *path)
{
    return str_starts(file_head(arena, path, 4), "\177ELF");
}
