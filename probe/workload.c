#include "probe/workload.h"

static const struct {
    const char *name;
    unsigned capabilities;
    bool needs_compiling; /* it takes a program that no canary of --quick runs, such as mpicxx */
} requirements[] = {
    {"mpi", CAPABILITY_MPI, true},
    {"mpi-fortran", CAPABILITY_MPI | CAPABILITY_MPI_FORTRAN, true},
    {"cuda-aware-mpi", CAPABILITY_MPI | CAPABILITY_CUDA_AWARE_MPI, true},
    {"gpu", CAPABILITY_GPU},
    {"lto", CAPABILITY_LTO},
    {"driver-api", CAPABILITY_DRIVER_API},
    {"offload", CAPABILITY_OFFLOAD, true},
    {"clang-cuda", CAPABILITY_CLANG_CUDA, true},
    {"torch", CAPABILITY_TORCH},
    {"cmake", CAPABILITY_CMAKE, true},
    {"meson", CAPABILITY_MESON, true},
    {"openmp", CAPABILITY_OPENMP},
};

static const char *const standards[] = {"c++03", "c++11", "c++14", "c++17", "c++20", "c++23", "c++26", NULL};

StrList requirement_names(Arena *arena)
{
    StrList names = {0};
    for (size_t i = 0; i < COUNT_OF(requirements); i++)
        strlist_push(arena, &names, requirements[i].name);
    strlist_extend(arena, &names, strlist_from(arena, standards));
    strlist_extend(arena, &names, cuda_library_names(arena));
    return names;
}

static void raise_depth_to_compile(Workload *workload)
{
    workload->depth = workload->depth == DEPTH_QUICK ? DEPTH_COMPILE : workload->depth;
}

static bool require_one(Arena *arena, Workload *workload, const char *name, Error *error)
{
    const StrList known = requirement_names(arena);
    for (size_t i = 0; i < COUNT_OF(requirements); i++) {
        if (!str_equal(name, requirements[i].name))
            continue;
        workload->required |= requirements[i].capabilities;
        if (requirements[i].needs_compiling)
            raise_depth_to_compile(workload);
    }
    if (strlist_has(strlist_from(arena, standards), name) || cuda_library_named(name)) {
        strlist_push_new(arena, cuda_library_named(name) ? &workload->libraries : &workload->standards, name);
        raise_depth_to_compile(workload);
    }
    return strlist_has(known, name) ||
           error_set(error, ERROR_INPUT, "unknown requirement '%.60s'; did you mean '%s'?\nknown: %s", name,
                     str_nearest(name, known), strlist_join(arena, known, ", "));
}

bool workload_require(Arena *arena, Workload *workload, const char *list, Error *error)
{
    const StrList names = str_split(arena, str_lower(arena, list), ",; \t\r\n");
    VEC_EACH (name, names)
        if (!require_one(arena, workload, *name, error))
            return false;
    return true;
}

void workload_take_site_canaries(Workload *workload, SiteCanaries canaries)
{
    workload->site_canaries = canaries;
    VEC_EACH (canary, canaries)
        if (!canary->optional)
            raise_depth_to_compile(workload);
}

bool workload_requires(const Workload *workload, Capability capability)
{
    return ((workload->required | CAPABILITY_CUDA) & capability) != 0;
}

BuildSystem workload_implied_build(const Workload *workload)
{
    return workload->required & CAPABILITY_TORCH   ? BUILD_PYTHON
           : workload->required & CAPABILITY_CMAKE ? BUILD_CMAKE
           : workload->required & CAPABILITY_MESON ? BUILD_MESON
                                                   : BUILD_NONE;
}

bool workload_needs_no_toolkit(const Workload *workload)
{
    const unsigned without_cuda =
        CAPABILITY_MPI | CAPABILITY_MPI_FORTRAN | CAPABILITY_CMAKE | CAPABILITY_MESON | CAPABILITY_OPENMP;
    const ArchRequest *archs = &workload->archs;
    return workload->project.habits.uses_only_mpi && !(workload->required & ~without_cuda) &&
           !workload->libraries.count && !workload->standards.count && !workload->site_canaries.count &&
           !workload->against.count && !archs->named.count && !archs->all && !archs->all_major && !archs->native;
}

static unsigned habits_of(const Project *project)
{
    const ProjectHabits *habits = &project->habits;
    return (project->system ? HABIT_KNOWN : 0) | (habits->runs_nvcc ? HABIT_RUNS_NVCC : 0) |
           (habits->cxx_as_ccbin ? HABIT_CXX_AS_CCBIN : 0) | (habits->mixes_cxx ? HABIT_MIXES_CXX : 0) |
           (habits->reads_cuda_home ? HABIT_READS_CUDA_HOME : 0) | (habits->reads_mpi_home ? HABIT_READS_MPI_HOME : 0);
}

/* A library's canary includes its header and links it, so it fits only a project that does both. Thrust has only
 * headers. */
static bool is_sure_to_link(const Project *project, const CudaLibrary *library)
{
    VEC_EACH (need, project->needs)
        if (need->kind == NEED_LINK && need->certainty == NEED_CERTAIN && str_equal(need->what, library->link))
            return true;
    return str_equal(library->name, "thrust");
}

void workload_take_project(Arena *arena, Workload *workload, const Project *project, const Stack *stack)
{
    const BuildSystem system = project->has_other_system ? BUILD_NONE : project->system;
    unsigned needed = (system == BUILD_CMAKE ? CAPABILITY_CMAKE : 0) | (system == BUILD_MESON ? CAPABILITY_MESON : 0);
    needed |= project->habits.builds_torch_extension ? CAPABILITY_TORCH : 0;
    VEC_EACH (need, project->needs) {
        if (need->certainty != NEED_CERTAIN)
            continue;
        if (need->kind == NEED_MPI && !stack->no_mpi)
            needed |= CAPABILITY_MPI;
        else if (need->kind == NEED_OPENMP)
            needed |= CAPABILITY_OPENMP;
        else if (need->kind == NEED_DRIVER_API)
            needed |= CAPABILITY_DRIVER_API;
        else if (need->kind == NEED_STANDARD)
            strlist_push_new(arena, &workload->standards, need->what);
        else if (need->kind == NEED_HEADER && is_sure_to_link(project, cuda_library_of_header(need->what)))
            strlist_push_new(arena, &workload->libraries, cuda_library_of_header(need->what)->name);
    }
    workload->project = *project;
    workload->habits = project->was_read ? habits_of(project) : 0;
    workload->only_built = needed & ~workload->required;
    workload->required |= needed;
}
