/* NVIDIA's and the build tools' own wheels, through pip. pip's dry run downloads every wheel, so the versions come from
 * the index and from NVIDIA's cuda-toolkit, a wheel of a few kB that lists those of one release. */
#include "base/file.h"
#include "base/path.h"
#include "formats/cuda_libraries.h"
#include "formats/cuda_packages.h"
#include "formats/rows.h"
#include "store/manager.h"
#include "store/recipe.h"

enum { ASKING_SECONDS = 30, MEGABYTE = 1000 * 1000 };

static StrList find(const Store *store)
{
    Arena *arena = store->arena;
    const char *pip = env_which(arena, store->env, "pip3"), *python = env_which(arena, store->env, "python3");
    pip = pip ? pip : env_which(arena, store->env, "pip");
    if (pip || !python)
        return STRLIST(arena, pip);
    const Command ask = {
        .argv = STRLIST(arena, python, "-m", "pip", "--version"), .env = store->env, .timeout = ASKING_SECONDS};
    return run_passed(process_run(arena, &ask)) ? STRLIST(arena, python, "-m", "pip") : (StrList){0};
}

static const char *lacks(Arena *arena, const Want *want)
{
    if (want->kind == WANT_COMPILER)
        return "no wheel has gcc";
    if (want->kind == WANT_TOOLKIT && want->version.major < FIRST_WHEEL_MAJOR)
        return str_format(arena, "no wheel has nvcc before CUDA %d", FIRST_WHEEL_MAJOR);
    if (strlist_has(want->names, DRIVER_STUB))
        return "no wheel has libcuda.so";
    VEC_EACH (name, want->names)
        if (str_ends(*name, "_static"))
            return str_format(arena, "no wheel has lib%s.a", *name);
    return NULL;
}

static const Run *run_pip(Manager *manager, StrList words)
{
    /* Settings for installing into environments, which --target is not. */
    manager_set(manager, "PIP_USER", "0");
    manager_set(manager, "PIP_REQUIRE_VIRTUALENV", "0");
    manager_set(manager, "PIP_PREFIX", NULL);
    manager_set(manager, "PIP_ROOT", NULL);
    manager_set(manager, "PIP_QUIET", "0");
    /* A source archive would run code here. */
    STRLIST_ADD(manager->arena, &words, "--only-binary=:all:", "--no-cache-dir", "--no-input",
                "--disable-pip-version-check");
    return manager_run(manager, words);
}

static bool install_into(Manager *manager, const char *folder, StrList requirements, Error *error)
{
    StrList words =
        STRLIST(manager->arena, "install", "--no-deps", "--no-compile", "--progress-bar=off", "--target", folder);
    strlist_extend(manager->arena, &words, requirements);
    const Run *run = run_pip(manager, words);
    return run_passed(run) || manager_failed(manager, run, NULL, error);
}

/* Newest first. */
static StrList versions_of(Manager *manager, const char *wheel, Error *error)
{
    const Run *run = run_pip(manager, STRLIST(manager->arena, "index", "versions", wheel));
    const char *list = str_capture(manager->arena, run->output, "^Available versions: (.*\\d.*)");
    if (str_contains(run->errors, "unknown command"))
        error_set(error, ERROR_SYSTEM,
                  "this pip is older than 21.2; get a newer one with: python3 -m pip install --user -U pip");
    else if (!list)
        manager_failed(manager, run, NULL, error);
    return list ? str_split(manager->arena, list, ", ") : (StrList){0};
}

static bool releases(Manager *manager, Releases *found, Error *error)
{
    const StrList nvcc = cuda_packages_of(manager->arena, PACKAGING_PIP, "compiler", version_of(FIRST_WHEEL_MAJOR, 0));
    const StrList versions = versions_of(manager, nvcc.items[0], error);
    VEC_EACH (version, versions)
        if (version_parse(*version).major >= FIRST_WHEEL_MAJOR)
            releases_add(manager->arena, found, version_parse(*version));
    return versions.count > 0;
}

/* Adds the wheel to the recipe, and the libraries that it depends on to `parts`. */
static bool add_wheel(Arena *arena, Recipe *recipe, Package package, StrList *parts, Error *error)
{
    enum { NAMES, MEGABYTES, LICENCE, NEEDS };
    for (Rows rows = rows_open("store/tables/wheels.tsv"); !package.licence && rows_next(&rows);)
        if (str_fits(package.name, rows.cells[NAMES])) {
            package.bytes = (uint64_t)version_parse(rows.cells[MEGABYTES]).major * MEGABYTE;
            package.licence = str_copy(arena, rows.cells[LICENCE]);
            const StrList needs = rows.cells[NEEDS] ? str_split(arena, rows.cells[NEEDS], " ") : (StrList){0};
            VEC_EACH (need, needs)
                if (cuda_library_named(*need)->since <= recipe->want.version.major * 100 + recipe->want.version.minor)
                    strlist_push_new(arena, parts, *need);
        }
    if (!recipe_package(recipe, package.name))
        VEC_PUSH(arena, &recipe->packages, package);
    return package_is_sound(&package) ||
           error_set(error, ERROR_SYSTEM, "pip gave no plain version of %s", package.name);
}

/* The text in which cuda-toolkit lists the wheels of a release. */
static const char *release_list(Manager *manager, Version release, Error *error)
{
    Arena *arena = manager->arena;
    const char *name = version_release(arena, release),
               *folder = str_format(arena, "%s/cuda-toolkit-%s", manager->scratch, name);
    if (!path_is_folder(folder) &&
        !install_into(manager, folder, STRLIST(arena, str_format(arena, "cuda-toolkit==%s.*", name)), error))
        return NULL;
    const StrList lists = path_glob(arena, folder, "*.dist-info/METADATA");
    const char *text = lists.count ? file_text(arena, lists.items[0]) : NULL;
    return text ? text : "";
}

/* The newest version that fits. cuda-toolkit says 13.5.79.* of a wheel that may exist only as 13.5.79.post1. */
static const char *choose_version(Manager *manager, const char *wheel, const Want *want, bool is_of_release,
                                  Error *error)
{
    Arena *arena = manager->arena;
    const char *list = is_of_release ? release_list(manager, want->version, error) : "";
    const char *listed =
        str_capture(arena, list, str_format(arena, "^Requires-Dist: %s(?![\\w-])[^;]*?[=>]=(\\d+(?:\\.\\d+)*)", wheel));
    const StrList versions = list ? versions_of(manager, wheel, error) : (StrList){0};
    VEC_EACH (version, versions)
        if (is_of_release ? listed && str_fits(*version, str_format(arena, "%s %s.*", listed, listed))
                          : want->kind != WANT_TOOL || tool_version_serves(version_parse(*version), want))
            return *version;
    if (versions.count)
        error_set(error, ERROR_SYSTEM, "pip finds no such version of %s", wheel);
    return NULL;
}

static bool choose(Manager *manager, Recipe *recipe, Error *error)
{
    Arena *arena = manager->arena;
    const Want *want = &recipe->want;
    StrList parts = strlist_copy(arena, want->names);
    if (want->kind == WANT_TOOLKIT)
        STRLIST_ADD(arena, &parts, "compiler", "nvvm", "runtime", "crt", "cccl");
    for (size_t i = 0; i < parts.count; i++) {
        const char *part = parts.items[i];
        const CudaLibrary *library = cuda_library_named(part);
        Package package = {
            want->kind == WANT_TOOL ? part : cuda_packages_of(arena, PACKAGING_PIP, part, want->version).items[0]};
        const bool is_of_release = want->kind != WANT_TOOL && !(library && library->comes_apart);
        package.version = choose_version(manager, package.name, want, is_of_release, error);
        if (!package.version || !add_wheel(arena, recipe, package, &parts, error))
            return false;
    }
    return true;
}

static bool install(Manager *manager, const Recipe *recipe, const char *files, const char *work, Error *error)
{
    Arena *arena = manager->arena;
    /* pip unpacks there, and /tmp is often too small. */
    manager_set(manager, "TMPDIR", work);
    StrList requirements = {0};
    VEC_EACH (package, recipe->packages)
        strlist_push(arena, &requirements, str_format(arena, "%s==%s", package->name, package->version));
    if (!install_into(manager, files, requirements, error))
        return false;
    VEC_EACH (package, recipe->packages)
        if (!path_glob(arena, files, str_format(arena, "%s-*.dist-info", str_replace(arena, package->name, "-", "_")))
                 .count)
            return error_set(error, ERROR_SYSTEM, "%s did not arrive", package->name);
    return true;
}

const Backend wheels_backend = {find, lacks, releases, choose, install};
