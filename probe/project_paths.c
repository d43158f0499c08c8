/* Where a project looks for the toolkit's files by itself. nvcc's profile helps nvcc alone. */
#include "probe/steps.h"

#include "base/path.h"
#include "base/text.h"

static const char *variable_for_build(const Probe *probe, const char *name)
{
    const char *value = env_get(probe->workload.project.command.environment, name);
    return value ? value : env_get(probe->stack.env, name);
}

static HomeState home_state(const Probe *probe)
{
    Arena *arena = probe->arena;
    const ProjectHome *home = &probe->workload.project.home;
    const char *value = variable_for_build(probe, home->variable);
    HomeState state = {.is_set = !str_is_empty(value)};
    /* Where the fallback is not known, it is taken to be whichever of the usual two there is. */
    state.folder = state.is_set                                 ? value
                   : home->fallback                             ? home->fallback
                   : toolkit_is_system_wide(&probe->facts.nvcc) ? probe->facts.nvcc.root
                                                                : "/usr/local/cuda";
    state.has_nvcc = path_is_program(path_join(arena, state.folder, "bin/nvcc"));
    state.is_complete = folder_is_complete_toolkit(arena, state.folder);
    state.version = headers_version(arena, path_join(arena, state.folder, "include"));
    return state;
}

static StrList folders_in_flags(const Probe *probe, const char *option)
{
    static const char *const variables[] = {"CPPFLAGS", "CFLAGS", "CXXFLAGS", "LDFLAGS"};
    Arena *arena = probe->arena;
    StrList folders = {0};
    /* The folders that a makefile gets from these variables are already among the project's own. */
    for (size_t i = 0; probe->workload.project.system != BUILD_MAKE && i < COUNT_OF(variables); i++)
        strlist_extend(arena, &folders,
                       option_values(arena, text_shell_split(arena, variable_for_build(probe, variables[i])), option));
    return folders;
}

/* Adds the matches of `pattern` in the project's CUDA home. Without a home, those above nvcc's folder, if the project
 * may work that folder out. */
static void add_usual_folders(const Probe *probe, bool guesses, const char *pattern, StrList *folders)
{
    Arena *arena = probe->arena;
    const Facts *facts = &probe->facts;
    if (facts->needs.home.folder)
        strlist_extend(arena, folders, path_glob(arena, facts->needs.home.folder, pattern));
    else if (guesses)
        strlist_extend(arena, folders,
                       path_glob(arena, path_parent(arena, path_parent(arena, facts->nvcc.place.path)), pattern));
}

/* CUDA 13 keeps Thrust in include/cccl, among the SYSTEM_INCLUDES of its profile. CMake 3.31.6 does not read those. */
static bool cmake_adds_cccl(Version cmake)
{
    return !version_is_known(cmake) || version_compare(cmake, (Version){3, 31, 6, 3}) > 0;
}

static StrList host_include_folders(const Probe *probe)
{
    Arena *arena = probe->arena;
    const Facts *facts = &probe->facts;
    const Project *project = &probe->workload.project;
    StrList folders = strlist_copy(arena, project->include_folders);
    strlist_extend(arena, &folders, facts->build.cxx.compiler.include_path);
    strlist_extend(arena, &folders, env_list(arena, project->command.environment, "CPATH"));
    strlist_extend(arena, &folders, folders_in_flags(probe, "-I"));
    strlist_extend(arena, &folders, folders_in_flags(probe, "-isystem"));
    add_usual_folders(probe, project->host.guesses_includes, "include", &folders);
    return folders;
}

static StrList host_library_folders(const Probe *probe)
{
    Arena *arena = probe->arena;
    const Project *project = &probe->workload.project;
    StrList folders = strlist_copy(arena, project->library_folders);
    strlist_extend(arena, &folders, probe->facts.build.cxx.compiler.library_path);
    strlist_extend(arena, &folders, str_split(arena, variable_for_build(probe, "LIBRARY_PATH"), ":"));
    strlist_extend(arena, &folders, folders_in_flags(probe, "-L"));
    strlist_extend(arena, &folders, path_glob(arena, "/usr", "{local/,}{lib/*-linux-gnu,lib64,lib}"));
    /* conda's lib has the libraries, but most builds look in lib64 alone. */
    add_usual_folders(probe, project->host.guesses_libraries, "lib64{,/stubs}", &folders);
    return folders;
}

static HiddenFile hidden_header(const Probe *probe, const Need *need, StrList searched)
{
    Arena *arena = probe->arena;
    const Facts *facts = &probe->facts;
    const char *own = facts->headers.own, *cccl = path_join(arena, own, "cccl");
    const char *folder = own ? path_first_holding(arena, STRLIST(arena, own, cccl), need->what) : NULL;
    const bool is_of_cmake =
        probe->workload.project.system == BUILD_CMAKE || probe->workload.project.system == BUILD_PYTHON;
    const bool cmake_finds_it = is_of_cmake && !probe->workload.project.host.is_used &&
                                (folder != cccl || cmake_adds_cccl(facts->build.cmake.version));
    if (cmake_finds_it || path_first_holding(arena, searched, need->what))
        return (HiddenFile){0};
    return (HiddenFile){*need, folder, folder == cccl ? "include/cccl" : "include"};
}

/* The wheels have libcudart.so.13 alone, and a fix folder has the name that -l needs. */
static const char *folder_with_library(Arena *arena, StrList folders, const char *link, const char *endings)
{
    VEC_EACH (folder, folders) {
        const StrList paths = path_glob(arena, *folder, str_format(arena, "lib%s%s", link, endings));
        VEC_EACH (path, paths)
            if (path_is_file(*path))
                return *folder;
    }
    return NULL;
}

static HiddenFile hidden_library(const Probe *probe, const Need *need, StrList searched)
{
    Arena *arena = probe->arena;
    const char *own = probe->facts.libraries.own, *stubs = path_join(arena, own, "stubs");
    if (!own || folder_with_library(arena, searched, need->what, ".{so,a}"))
        return (HiddenFile){0};
    /* In a system folder such as /usr/lib, a library with only a versioned name belongs to another package. */
    const char *endings = toolkit_is_system_wide(&probe->facts.nvcc) ? ".{so,a}" : ".{so*,a}";
    const char *folder = folder_with_library(arena, STRLIST(arena, own), need->what, endings);
    /* Only the driver's libraries are meant to be linked as stubs. */
    if (!folder && (str_equal(need->what, "cuda") || str_equal(need->what, "nvidia-ml")))
        folder = folder_with_library(arena, STRLIST(arena, stubs), need->what, ".so");
    return (HiddenFile){*need, folder, folder == stubs ? "lib64/stubs" : "lib64"};
}

void probe_project_paths(Probe *probe)
{
    const Project *project = &probe->workload.project;
    NeedFacts *facts = &probe->facts.needs;
    if (!project->was_read || !probe_need(probe, STEP_LIBRARIES)->nvcc.here)
        return;
    facts->lacks_fixed_nvcc = project->home.fixed_nvcc && !path_is_program(project->home.fixed_nvcc);
    if (project->home.variable)
        facts->home = home_state(probe);
    /* If the compiler did not list its search folders, nothing can be said to be missing from them. */
    if (!project->host.needs.count || !probe_need(probe, STEP_BUILD_TOOLS)->build.cxx.compiler.include_path.count)
        return;
    probe_need(probe, STEP_CMAKE);
    const StrList includes = host_include_folders(probe), libraries = host_library_folders(probe);
    VEC_EACH (need, project->host.needs) {
        const HiddenFile file =
            need->kind == NEED_HEADER ? hidden_header(probe, need, includes) : hidden_library(probe, need, libraries);
        if (file.folder)
            VEC_PUSH(probe->arena, &facts->hidden, file);
    }
}
