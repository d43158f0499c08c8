/* conda-forge, through micromamba, mamba or conda. A dry run chooses the packages, and exactly those are installed. */
#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "formats/cuda_libraries.h"
#include "formats/cuda_packages.h"
#include "formats/secrets.h"
#include "store/manager.h"
#include "store/recipe.h"

#include <string.h>
#include <unistd.h>

/* nvcc without the gcc that cuda-nvcc would bring. */
#define NVCC_PACKAGE "cuda-nvcc-impl"

static StrList find(const Store *store)
{
    /* After `conda init`, conda may be only a shell function. MAMBA_EXE and CONDA_EXE then name the program. */
    const char *const programs[] = {env_which(store->arena, store->env, "micromamba"), env_get(store->env, "MAMBA_EXE"),
                                    env_which(store->arena, store->env, "mamba"),
                                    env_which(store->arena, store->env, "conda"), env_get(store->env, "CONDA_EXE")};
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        if (path_is_program(programs[i]))
            return STRLIST(store->arena, programs[i]);
    return (StrList){0};
}

/* NVML and libcuda belong to the driver, so the package of another CUDA release will do. */
static bool wants_driver_library(const Want *want)
{
    return want->kind == WANT_LIBRARIES && want->names.count == 1 &&
           str_fits(want->names.items[0], "nvml " DRIVER_STUB);
}

static const char *lacks(Arena *arena, const Want *want)
{
    if (!want_is_cuda(want) || want->version.major >= FIRST_CONDA_MAJOR || wants_driver_library(want))
        return NULL;
    if (want->kind == WANT_TOOLKIT)
        return str_format(arena, "conda-forge has no nvcc before CUDA %d", FIRST_CONDA_MAJOR);
    VEC_EACH (name, want->names)
        if (str_equal(*name, DRIVER_STUB) || !cuda_library_named(str_replace(arena, *name, "_static", ""))->comes_apart)
            return str_format(arena, "conda-forge has no %s before CUDA %d", *name, FIRST_CONDA_MAJOR);
    return NULL;
}

static bool is_conda_itself(const Manager *manager)
{
    return !str_contains(path_name(manager->program.items[0]), "mamba");
}

/* The JSON in the manager's output. Plugins and old versions print notices around it. */
static const json_t *json_output(Arena *arena, const Run *run)
{
    const char *start = *run->output == '{' ? run->output : strstr(run->output, "\n{");
    return start ? tree_kept_by(arena, json_loads(start, JSON_DISABLE_EOF_CHECK, NULL)) : NULL;
}

static bool failed(const Manager *manager, const Run *run, Error *error)
{
    Arena *arena = manager->arena;
    const json_t *answer = json_output(arena, run), *log = json_object_get(answer, "errors");
    log = log ? log : json_object_get(answer, "log_history");
    StrList said = tree_get_texts(arena, answer, "solver_problems");
    STRLIST_ADD(arena, &said, tree_get_text(answer, "message"));
    for (size_t i = 0, known = said.count; !known && i < json_array_size(log); i++)
        STRLIST_ADD(arena, &said, tree_get_text(json_array_get(log, i), "message"));
    return manager_failed(manager, run, said.count ? strlist_join(arena, said, "\n") : NULL, error);
}

/* "conda-forge" follows the user's channel_alias and mirrored_channels. Many sites list their mirror's URL as a channel
 * instead. A URL with a password must stay off the command line, which every user can see, so then no option is given
 * and the configured channels apply. */
static StrList channel_options(const Manager *manager)
{
    Arena *arena = manager->arena;
    const Run *run = manager_run(
        manager, STRLIST(arena, "config", is_conda_itself(manager) ? "--show" : "list", "channels", "--json"));
    const StrList channels = tree_get_texts(arena, json_output(arena, run), "channels");
    VEC_EACH (channel, channels)
        if (str_contains(*channel, "://") && str_contains(*channel, "conda-forge"))
            return str_capture(arena, *channel, "[@*?]|/t/") || text_holds_secret(arena, *channel)
                       ? (StrList){0}
                       : STRLIST(arena, "--override-channels", "-c", *channel);
    return STRLIST(arena, "--override-channels", "-c", "conda-forge");
}

/* Packages go to `folder` and not to the user's cache, which is often in a small home. All calls share one download of
 * the package index. */
static bool use_cache_in(Manager *manager, const char *folder, Error *error)
{
    Arena *arena = manager->arena;
    const char *packages = path_join(arena, folder, "conda-packages"),
               *index = path_join(arena, manager->scratch, "conda-index");
    if (!path_is_folder(packages) && !(folder_make(arena, index, error) && folder_make(arena, packages, error)))
        return false;
    if (!path_exists(path_join(arena, packages, "cache")) && symlink(index, path_join(arena, packages, "cache")) != 0)
        return error_errno(error, ERROR_SYSTEM, "cannot write in '%s'", packages);
    manager_set(manager, "CONDA_PKGS_DIRS", packages);
    /* That folder is deleted, so no link may lead there. */
    const StrList off = STRLIST(arena, "CONDA_ALWAYS_SOFTLINK", "CONDA_ALLOW_SOFTLINKS", "MAMBA_ALWAYS_SOFTLINK",
                                "MAMBA_ALLOW_SOFTLINKS", "CONDA_REGISTER_ENVS", "CONDA_NOTIFY_OUTDATED_CONDA");
    VEC_EACH (name, off)
        manager_set(manager, *name, "false");
    return true;
}

static StrList create_words(Manager *manager, const Want *want, const char *prefix)
{
    Arena *arena = manager->arena;
    /* Pretends a new driver: the driver of this node says nothing about the nodes that will run the code. */
    if (want_is_cuda(want))
        manager_set(manager, "CONDA_OVERRIDE_CUDA", str_format(arena, "%d.99", want->version.major + 1));
    StrList words = STRLIST(arena, "create", "--json", "--yes", "--no-pin", "--prefix", prefix,
                            is_conda_itself(manager) ? "--no-default-packages" : NULL);
    strlist_extend(arena, &words, channel_options(manager));
    return words;
}

static bool releases(Manager *manager, Releases *found, Error *error)
{
    Arena *arena = manager->arena;
    if (!use_cache_in(manager, manager->scratch, error))
        return false;
    StrList words = STRLIST(arena, "search", "--json", NVCC_PACKAGE);
    strlist_extend(arena, &words, channel_options(manager));
    const Run *run = manager_run(manager, words);
    const json_t *answer = json_output(arena, run), *list = json_object_get(answer, NVCC_PACKAGE);
    list = list ? list : json_object_get(json_object_get(answer, "result"), "pkgs");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const Version version = version_parse(tree_get_text(json_array_get(list, i), "version"));
        if (version.major >= FIRST_CONDA_MAJOR)
            releases_add(arena, found, version);
    }
    return json_array_size(list) || failed(manager, run, error);
}

static StrList specs_of(Arena *arena, const Want *want)
{
    const char *release = version_release(arena, want->version);
    if (want->kind == WANT_COMPILER)
        return STRLIST(arena, str_format(arena, "gxx=%d", want->version.major));
    if (want->kind == WANT_TOOL && !release)
        return strlist_copy(arena, want->names);
    if (want->kind == WANT_TOOL)
        return STRLIST(arena,
                       str_format(arena, "%s>=%s%s", want->names.items[0], version_text(arena, want->version),
                                  want_keeps_major(want) ? str_format(arena, ",<%d", want->version.major + 1) : ""));
    StrList specs = STRLIST(arena, want->kind == WANT_TOOLKIT ? NVCC_PACKAGE : NULL);
    VEC_EACH (name, want->names)
        strlist_extend(arena, &specs, cuda_packages_of(arena, PACKAGING_CONDA, *name, want->version));
    const int major = want->version.major;
    strlist_push(arena, &specs,
                 !wants_driver_library(want) ? str_format(arena, "cuda-version=%s", release)
                 : major < FIRST_CONDA_MAJOR ? str_format(arena, "cuda-version<%d.2", FIRST_CONDA_MAJOR)
                                             : str_format(arena, "cuda-version<=%s", release));
    return specs;
}

/* NVIDIA's packages all depend on cuda-version. The rest, such as libstdcxx and rdma-core, would hide the system's. */
static bool is_from_nvidia(Arena *arena, const json_t *record, StrList specs)
{
    const StrList depends = tree_get_texts(arena, record, "depends");
    VEC_EACH (spec, depends)
        if (str_starts(*spec, "cuda-version"))
            return true;
    return strlist_has(specs, tree_get_text(record, "name"));
}

/* A library uses the runtime of the toolkit that it is built with. A second copy in its entry could hide that one. */
static bool is_left_to_toolkit(const Want *want, const char *name)
{
    return want->kind == WANT_LIBRARIES && (str_fits(name, "cuda-cudart* cuda-crt* cuda-driver*") ||
                                            (str_starts(name, "cuda-cccl") && !strlist_has(want->names, "thrust")));
}

static const Run *dry_run(const Manager *manager, StrList create, StrList specs)
{
    StrList words = strlist_copy(manager->arena, create);
    strlist_push(manager->arena, &words, "--dry-run");
    strlist_extend(manager->arena, &words, specs);
    return manager_run(manager, words);
}

static bool choose(Manager *manager, Recipe *recipe, Error *error)
{
    Arena *arena = manager->arena;
    const Want *want = &recipe->want;
    if (!use_cache_in(manager, manager->scratch, error))
        return false;
    const StrList create = create_words(manager, want, path_join(arena, manager->scratch, "conda-dry-run"));
    /* Most builds do without the driver's stub, so a mirror that lacks it still serves. */
    const char *stub = want->kind == WANT_TOOLKIT
                           ? cuda_packages_of(arena, PACKAGING_CONDA, DRIVER_STUB, want->version).items[0]
                           : NULL;
    StrList specs = specs_of(arena, want);
    STRLIST_ADD(arena, &specs, stub);
    const Run *run = dry_run(manager, create, specs);
    if (stub && !run_passed(run) && (str_contains(run->output, stub) || str_contains(run->errors, stub)))
        run = dry_run(manager, create, specs_of(arena, want));
    /* The cache is empty, so this lists every package. Only here does conda give sizes and licences. */
    const json_t *records = json_object_get(json_object_get(json_output(arena, run), "actions"), "FETCH");
    for (size_t i = 0; run_passed(run) && i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        const Package package = {
            tree_get_text(record, "name"),    tree_get_text(record, "version"),
            tree_get_text(record, "build"),   tree_get_text(record, "sha256"),
            tree_get_text(record, "license"), (uint64_t)json_integer_value(json_object_get(record, "size"))};
        if (!package.build || !package_is_sound(&package))
            return manager_failed(manager, run, "a package without a plain name, version and build", error);
        if (want_is_cuda(want) && (!is_from_nvidia(arena, record, specs) || is_left_to_toolkit(want, package.name)))
            continue;
        const char *depends = strlist_join(arena, tree_get_texts(arena, record, "depends"), "\n");
        const int gcc = version_parse(str_capture(arena, depends, "^libstdcxx(?:-ng)? >=(\\d+)")).major;
        if (recipe->want.runtime_gcc && gcc > recipe->want.runtime_gcc)
            return error_set(error, ERROR_SYSTEM, "conda-forge's %s needs the libstdc++ of gcc %d", package.name, gcc);
        VEC_PUSH(arena, &recipe->packages, package);
    }
    return recipe->packages.count || failed(manager, run, error);
}

static bool install(Manager *manager, const Recipe *recipe, const char *files, const char *work, Error *error)
{
    Arena *arena = manager->arena;
    if (!use_cache_in(manager, work, error))
        return false;
    StrList words = create_words(manager, &recipe->want, files);
    strlist_push(arena, &words, "--no-deps");
    VEC_EACH (package, recipe->packages)
        strlist_push(arena, &words, str_format(arena, "%s==%s=%s", package->name, package->version, package->build));
    const Run *run = manager_run(manager, words);
    if (!run_passed(run))
        return failed(manager, run, error);
    const char *records = path_join(arena, files, "conda-meta");
    VEC_EACH (package, recipe->packages) {
        const char *name = str_format(arena, "%s-%s-%s", package->name, package->version, package->build);
        const json_t *record =
            tree_kept_by(arena, json_load_file(str_format(arena, "%s/%s.json", records, name), 0, NULL));
        const char *sha256 = tree_get_text(record, "sha256");
        if (!record || (sha256 && package->sha256 && !str_equal(sha256, package->sha256)))
            return error_set(error, ERROR_SYSTEM,
                             record ? "the mirror's %s has another SHA-256 than was recorded" : "%s did not arrive",
                             name);
    }
    /* conda-meta holds the mirror's URL. Without it the entry is no conda environment either, so no remedy tells the
     * user to install into it. */
    return folder_remove(records) || error_errno(error, ERROR_SYSTEM, "cannot remove '%s'", records);
}

const Backend conda_backend = {find, lacks, releases, choose, install};
