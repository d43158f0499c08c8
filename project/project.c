/* Chooses the build to read, has it read, and sums up. Start at project_read. */
#include "project/needs.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/cuda_libraries.h"
#include "project/build_folder.h"
#include "project/needs/collector.h"
#include "project/source/gencode.h"

const char *need_label(Arena *arena, const Need *need)
{
    switch (need->kind) {
    case NEED_RELEASE:
        return str_format(arena, "CUDA %s", need->what);
    case NEED_LINK:
        return str_format(arena, "-l%s", need->what);
    case NEED_GPU:
        return str_format(arena, "a GPU (%s)", need->what);
    case NEED_DRIVER_API:
        return "-lcuda";
    case NEED_MPI:
        return "MPI";
    case NEED_CUDA_AWARE_MPI:
        return "CUDA-aware MPI";
    case NEED_OPENMP:
        return "OpenMP";
    case NEED_STANDARD:
    case NEED_HEADER:
    case NEED_NAME:
    case NEED_ARCH:
        break;
    }
    return need->what;
}

static const char *top_file_of(Arena *arena, const char *folder, BuildSystem system)
{
    static const char *const patterns[] = {
        [BUILD_MAKE] = "{GNUmakefile,makefile,Makefile}",
        [BUILD_AUTOTOOLS] = "{configure.ac,Makefile.am,configure}",
        [BUILD_CMAKE] = "CMakeLists.txt",
        [BUILD_MESON] = "meson.build",
        [BUILD_PYTHON] = "{setup.py,pyproject.toml}",
    };
    const StrList paths = path_glob(arena, folder, patterns[system]);
    return paths.count && path_is_file(paths.items[0]) ? path_name(paths.items[0]) : NULL;
}

/* With no command, the build system follows from an option such as --require cmake, or else from a configured build
 * folder, or else from the files at the top. */
static void guess_system(Arena *arena, Project *project)
{
    static const BuildSystem order[] = {BUILD_CMAKE, BUILD_MESON, BUILD_AUTOTOOLS, BUILD_MAKE, BUILD_PYTHON};
    BuildCommand *command = &project->command;
    if (command->implied && !top_file_of(arena, project->folder, command->implied))
        command->implied = BUILD_NONE;
    const char *configured = cache_find_build_folder(arena, project->folder);
    const BuildSystem earlier = !configured                           ? BUILD_NONE
                                : cache_cmake_tree(arena, configured) ? BUILD_CMAKE
                                                                      : BUILD_MESON;
    project->system = command->implied ? command->implied : earlier;
    if (earlier && earlier == project->system) {
        command->build_folder = configured;
        command->settings = cache_settings(arena, configured, true);
    }
    if (project->system)
        return;
    bool has_configure = false;
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        const char *file = top_file_of(arena, project->folder, order[i]);
        /* configure writes a makefile, and a Python package mostly runs the build that lies beside it. */
        if (!file || (order[i] == BUILD_MAKE && has_configure))
            continue;
        has_configure |= order[i] == BUILD_AUTOTOOLS;
        project->has_other_system |=
            project->system && (order[i] != BUILD_PYTHON || setup_script_stands_alone(arena, project->folder));
        STRLIST_ADD(arena, &project->other_builds, project->system ? file : NULL);
        project->system = project->system ? project->system : order[i];
    }
}

static void read_tree(Collector *collector)
{
    Arena *arena = collector->arena;
    Project *project = collector->project;
    const BuildCommand *command = &project->command;
    const char *top_file = project->system ? top_file_of(arena, project->folder, project->system) : NULL;
    STRLIST_ADD(arena, &project->read, top_file);
    if (command->build_folder && cache_cmake_tree(arena, command->build_folder))
        strlist_push(arena, &project->read, "CMakeCache.txt");
    project->faults = scan_tree(collector);
    collector->met_limit |= project->faults.unread.count > 0;
    VEC_EACH (list, project->faults.gencodes)
        collect_archs(collector, list->archs, list->place, list->use == NEED_CERTAIN ? NEED_CERTAIN : NEED_LIKELY);
    if (project->system == BUILD_MESON)
        collect_meson(collector);
    if (project->system == BUILD_PYTHON)
        collect_setup_script(collector);
    collect_configure(collector);
    const char *database =
        path_join(arena, command->build_folder ? command->build_folder : project->folder, "compile_commands.json");
    if (!command->configures && (command->build_folder || !command->system) &&
        collect_compile_database(collector, database))
        strlist_push(arena, &project->read, "compile_commands.json");
}

static void read_compiles(Collector *collector)
{
    VEC_EACH (compile, collector->project->command.compiles) {
        if (!collect_compile(collector, *compile, (SourcePlace){0}, NEED_CERTAIN))
            continue;
        collector->project->habits.runs_nvcc = true;
        collect_archs(collector, gencode_in_flags(collector->arena, compile->words), (SourcePlace){0}, NEED_CERTAIN);
    }
}

/* cuDNN and NCCL may lie anywhere, and a build that searches for them may well find them. */
static void weaken_searched_libraries(Collector *collector)
{
    const bool searches = collector->has_unknown_folders || collector->cmake;
    VEC_EACH (need, collector->project->needs) {
        const CudaLibrary *library = need->kind == NEED_HEADER ? cuda_library_of_header(need->what)
                                     : need->kind == NEED_LINK ? cuda_library_of_link(need->what)
                                                               : NULL;
        if (searches && library && library->comes_apart)
            need->certainty = certainty_weaker(need->certainty, NEED_LIKELY);
    }
}

static void decide_use_of_cuda(const Collector *collector)
{
    Project *project = collector->project;
    project->habits.needs_toolkit = collector->is_sure_of_cuda || project->habits.runs_nvcc;
    bool shows = project->habits.needs_toolkit || collector->compiles_cuda || project->home.variable ||
                 project->host.needs.count;
    bool may_use = collector->mentions_cuda || collector->includes_cuda, uses_mpi = false;
    VEC_EACH (file, collector->files)
        shows |= !file->is_auxiliary && str_ends(file->path, ".cu");
    VEC_EACH (need, project->needs) {
        const bool is_of_cuda =
            need->kind != NEED_MPI && need->kind != NEED_CUDA_AWARE_MPI && need->kind != NEED_OPENMP;
        shows |= is_of_cuda && need->certainty < NEED_OPTIONAL;
        may_use |= is_of_cuda;
        uses_mpi |= need->kind == NEED_MPI;
    }
    project->habits.shows_no_cuda = project->folder && !shows && !collector->met_limit;
    project->habits.uses_only_mpi =
        project->habits.shows_no_cuda && uses_mpi && !may_use && !project->command.is_unusual;
}

static void decide_device_links(Collector *collector)
{
    Project *project = collector->project;
    VEC_EACH (entry, project->command.settings.entries)
        collect_text(collector, *entry);
    VEC_EACH (option, project->command.configure_options)
        collect_text(collector, *option);
    VEC_EACH (entry, collector->env.entries)
        if (str_capture(collector->arena, *entry, "^\\w*(?:FLAGS|ARGS)="))
            collect_text(collector, *entry);
    const bool is_known = project->system && !collector->met_limit && !project->command.is_unusual;
    project->habits.never_links_device_code =
        is_known && (collector->compiles_cuda || collector->includes_cuda) && !collector->mentions_device_link;
    project->habits.never_optimises_links = is_known && !collector->mentions_lto;
}

/* Decides which folder and build system are read. */
static Project project_start(Arena *arena, const char *source, const BuildCommand *command)
{
    Project project = {.folder = source ? path_absolute(arena, source) : command->folder, .command = *command};
    /* A command that builds another tree says nothing of this one. */
    if (command->folder && !path_same_file(command->folder, project.folder))
        project.command = (BuildCommand){.implied = command->implied};
    project.system = project.command.system;
    project.habits.builds_torch_extension = project.command.names_torch_builder;
    if (project.folder && (!project.system || project.system == BUILD_COMPILER)) {
        project.system = BUILD_NONE;
        guess_system(arena, &project);
    }
    return project;
}

static Collector collector_for(Arena *arena, Env env, Project *project)
{
    VEC_EACH (entry, project->command.environment.entries)
        env = env_with_entry(arena, env, *entry);
    /* A Python package gives CMake options of its own, which are not read. */
    const bool is_unsure = project->command.is_unusual || project->has_other_system || project->system == BUILD_PYTHON;
    return collector_new(arena, env, project, is_unsure ? NEED_LIKELY : NEED_CERTAIN);
}

static const char *digest_of(Arena *arena, Env env)
{
    return text_sha256(arena, strlist_join(arena, env.entries, "\n"));
}

SourceFacts source_scan(Arena *arena, Env env, const char *folder, const BuildCommand *command)
{
    Project project = project_start(arena, folder, command);
    Collector collector = collector_for(arena, env, &project);
    return project.folder ? scan_tree(&collector) : (SourceFacts){0};
}

SourceFacts project_faults(Arena *arena, Env env, const char *folder, const Project *project)
{
    const bool is_same =
        path_same_file(folder, project->faults.folder) && str_equal(project->env_digest, digest_of(arena, env));
    return is_same ? project->faults : source_scan(arena, env, folder, &project->command);
}

Project project_read(Arena *arena, Env env, const char *source, const BuildCommand *command)
{
    Project project = project_start(arena, source, command);
    if (!project.folder && !project.command.compiles.count)
        return project;
    Collector collector = collector_for(arena, env, &project);
    project.env_digest = digest_of(arena, env);
    STRLIST_ADD(arena, &project.read, project.command.system ? PLACE_OF_COMMAND : NULL);
    if (project.folder)
        read_tree(&collector);
    read_compiles(&collector);
    const size_t files = collect_code(&collector);
    strlist_push(arena, &project.read,
                 str_format(arena, "%s%zu source file%s", collector.met_limit ? "up to its limits, " : "", files,
                            files == 1 ? "" : "s"));
    weaken_searched_libraries(&collector);
    project.habits.mixes_cxx = collector.compiles_cuda && collector.compiles_cxx;
    project.bare_ccbin = collector.ccbin_has_path ? NULL : project.bare_ccbin;
    decide_use_of_cuda(&collector);
    decide_device_links(&collector);
    finish_toolkit_home(&collector);
    project.was_read = project.system || files;
    project.met_limit = collector.met_limit;
    return project;
}
