/* The canaries that --require and a policy file ask for. */
#include "probe/canary/shared.h"

#include "base/file.h"
#include "base/path.h"
#include "probe/steps.h"

#include <string.h>

static void driver_api_links(Probe *probe, RunningCanary *canary)
{
    canary_run(canary, nvcc_link_command(probe, STRLIST(probe->arena, "-nodlink", probe_source(probe, "driver_api.c"),
                                                        "-lcuda", "-o", "driver_api")));
}

static StrList standards(const Probe *probe)
{
    return probe->workload.standards;
}

static void standard_compiles(Probe *probe, RunningCanary *canary)
{
    Arena *arena = probe->arena;
    const char *year = str_after(canary->result.variant, "c++");
    canary_run_unless_blocked(
        canary, CANARY_COMPILE_LINK,
        NVCC_COMMAND(probe, canary_lead_gencode(probe), str_format(arena, "-std=%s", canary->result.variant),
                     str_format(arena, "-DSTANDARD=1%s", year), "-c", probe_source(probe, "standard.cu"), "-o",
                     str_format(arena, "standard%s.o", year)));
}

static StrList libraries(const Probe *probe)
{
    return probe->workload.libraries;
}

/* The newest standard that is required. NULL if there is none, or the project may use a still newer one. */
static const char *certain_standard(const Workload *workload)
{
    const char *newest = canary_newest_standard(workload);
    VEC_EACH (need, workload->project.needs)
        if (newest && need->kind == NEED_STANDARD && strcmp(need->what, newest) > 0)
            return NULL;
    return newest;
}

/* Thrust and CUB refuse an old standard, unless a macro says otherwise. */
static StrList thrust_arguments(Probe *probe)
{
    Arena *arena = probe->arena;
    const char *standard = certain_standard(&probe->workload);
    StrList arguments = STRLIST(arena, "-include", "thrust/pair.h");
    if (standard && strcmp(standard, "c++17") < 0)
        strlist_push(arena, &arguments, str_format(arena, "-std=%s", standard));
    VEC_EACH (name, probe->workload.project.definitions)
        if (str_contains(*name, "_IGNORE_DEPRECATED_"))
            STRLIST_ADD(arena, &arguments, "-D", *name);
    return arguments;
}

/* Compiled as C++, which several of the headers need, but by the host compiler alone, which is cheap. */
static void library_links(Probe *probe, RunningCanary *canary)
{
    Arena *arena = probe->arena;
    const CudaLibrary *library = cuda_library_named(canary->result.variant);
    const char *headers = probe_header_folder(probe, library->header);
    const char *links = library->link ? probe_link_folder(probe, library->link) : NULL;
    canary->result.product = canary->result.name;
    StrList arguments = STRLIST(arena, "-nodlink", "-include", library->header, probe_source(probe, "library.cpp"),
                                "-o", canary->result.product);
    if (headers && !strlist_has(probe->facts.headers.search, headers))
        STRLIST_ADD(arena, &arguments, "-I", headers);
    if (links && !strlist_has(probe->facts.libraries.host_search, links))
        STRLIST_ADD(arena, &arguments, "-L", links);
    if (library->function)
        strlist_push(arena, &arguments, str_format(arena, "-DFUNCTION=%s", library->function));
    if (library->link)
        strlist_push(arena, &arguments, str_format(arena, "-l%s", library->link));
    if (str_equal(library->name, "thrust"))
        strlist_extend(arena, &arguments, thrust_arguments(probe));
    canary_run(canary, nvcc_link_command(probe, arguments));
}

static void openmp_links(Probe *probe, RunningCanary *canary)
{
    canary_run(canary, nvcc_link_command(probe, STRLIST(probe->arena, "-nodlink", "-Xcompiler", "-fopenmp",
                                                        probe_source(probe, "openmp.c"), "-o", "openmp")));
}

static StrList site_names(const Probe *probe)
{
    StrList names = {0};
    VEC_EACH (site, probe->workload.site_canaries)
        strlist_push(probe->arena, &names, site->name);
    return names;
}

static void build_site_canary(RunningCanary *canary, const SiteCanary *site)
{
    Probe *probe = canary->probe;
    Arena *arena = probe->arena;
    canary->result.required = !site->optional;
    file_create(path_join(arena, probe->folder, site->file_name), site->source, FILE_MODE_DATA,
                &probe->workspace->error);
    StrList arguments = STRLIST(arena, canary_lead_gencode(probe), site->file_name, "-o", canary->result.name);
    if (site->folder)
        STRLIST_ADD(arena, &arguments, "-I", site->folder);
    strlist_extend(arena, &arguments, site->flags);
    if (!canary_run_unless_blocked(canary, CANARY_COMPILE_LINK, nvcc_link_command(probe, arguments)) || !site->run)
        return;
    if (probe->workload.depth < DEPTH_RUN)
        canary_skip(canary, SKIP_LEFT_OUT, "built, but running it is left out by --no-run");
    else
        canary_run(canary, STRLIST(arena, path_join(arena, probe->folder, canary->result.name)));
}

static void site_canary_builds(Probe *probe, RunningCanary *canary)
{
    VEC_EACH (site, probe->workload.site_canaries)
        if (str_equal(site->name, canary->result.variant))
            build_site_canary(canary, site);
}

const CanaryKind requested_canaries[] = {
    {.id = CANARY_DRIVER_API,
     .name = "driver-api",
     .title = "link with the driver API",
     .run = driver_api_links,
     .area = AREA_CUDA,
     .depth = DEPTH_QUICK,
     .capability = CAPABILITY_DRIVER_API,
     .priority = PRIORITY_NORMAL,
     .after = {CANARY_CUDART},
     .on_request = true},
    {.id = CANARY_STANDARD,
     .name = "std",
     .title = "standard",
     .run = standard_compiles,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_LONG,
     .after = {CANARY_HOST_COMPILER},
     .suspects_compiler = true,
     .variants = standards},
    {.id = CANARY_LIBRARY,
     .name = "library",
     .title = "library",
     .run = library_links,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_NORMAL,
     .after = {CANARY_CUDART},
     .variants = libraries},
    {.id = CANARY_OPENMP,
     .name = "openmp",
     .title = "OpenMP in host code",
     .run = openmp_links,
     .area = AREA_CUDA,
     .depth = DEPTH_QUICK,
     .capability = CAPABILITY_OPENMP,
     .priority = PRIORITY_NORMAL,
     .after = {CANARY_CUDART},
     .on_request = true},
    {.id = CANARY_SITE,
     .name = "site",
     .title = "site canary",
     .run = site_canary_builds,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_LONG,
     .after = {CANARY_HOST_COMPILER},
     .variants = site_names},
    {0},
};
