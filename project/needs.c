#include "project/needs.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "formats/c_tokens.h"
#include "formats/cuda_libraries.h"
#include "project/build_folder.h"
#include "project/needs/survey.h"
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

/* With no command to tell, an option or an earlier configuration does; or else the files at the top. */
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
        project->has_other_system |= project->system && order[i] != BUILD_PYTHON;
        STRLIST_ADD(arena, &project->other_builds, project->system ? file : NULL);
        project->system = project->system ? project->system : order[i];
    }
}

static void read_tree(Survey *survey)
{
    Arena *arena = survey->arena;
    Project *project = survey->project;
    const BuildCommand *command = &project->command;
    const char *top_file = project->system ? top_file_of(arena, project->folder, project->system) : NULL;
    STRLIST_ADD(arena, &project->read, top_file);
    if (command->build_folder && cache_cmake_tree(arena, command->build_folder))
        strlist_push(arena, &project->read, "CMakeCache.txt");
    const SourceFacts facts = source_survey(survey->arena, survey->env, project->folder, command, survey);
    survey->met_limit |= facts.unread.count > 0;
    VEC_EACH (list, facts.gencodes)
        VEC_EACH (arch, list->archs)
            survey_need(survey, NEED_ARCH, arch_name(arena, *arch), list->place,
                        list->use == USE_DEFAULT ? NEED_CERTAIN : NEED_LIKELY);
    if (project->system == BUILD_MESON)
        survey_meson(survey);
    if (project->system == BUILD_PYTHON)
        survey_setup_script(survey);
    survey_configure(survey);
    const char *database =
        path_join(arena, command->build_folder ? command->build_folder : project->folder, "compile_commands.json");
    if (!command->configures && (command->build_folder || !command->system) &&
        survey_compile_database(survey, database))
        strlist_push(arena, &project->read, "compile_commands.json");
}

static void read_compiles(Survey *survey)
{
    VEC_EACH (compile, survey->project->command.compiles) {
        if (!survey_compile(survey, *compile, (SourcePlace){0}, NEED_CERTAIN))
            continue;
        survey->project->habits.runs_nvcc = true;
        const ArchList archs = gencode_in_flags(survey->arena, compile->words);
        VEC_EACH (arch, archs)
            survey_need(survey, NEED_ARCH, arch_name(survey->arena, *arch), (SourcePlace){0}, NEED_CERTAIN);
    }
}

/* cuDNN and NCCL may lie anywhere, and a build that searches for them may well find them. */
static void doubt_libraries_elsewhere(Survey *survey)
{
    const bool searches = survey->has_unknown_folders || survey->cmake;
    VEC_EACH (need, survey->project->needs) {
        const CudaLibrary *library = need->kind == NEED_HEADER ? cuda_library_of_header(need->what)
                                     : need->kind == NEED_LINK ? cuda_library_of_link(need->what)
                                                               : NULL;
        if (searches && library && library->comes_apart)
            need->certainty = certainty_weaker(need->certainty, NEED_LIKELY);
    }
}

static void judge_use_of_cuda(const Survey *survey)
{
    Project *project = survey->project;
    bool shows = survey->compiles_cuda || survey->is_sure_of_cuda || project->habits.runs_nvcc ||
                 project->home.variable || project->host.needs.count;
    bool may_use = survey->mentions_cuda || survey->includes_cuda, uses_mpi = false;
    VEC_EACH (file, survey->files)
        shows |= !file->lies_aside && str_ends(file->path, ".cu");
    VEC_EACH (need, project->needs) {
        const bool is_of_cuda =
            need->kind != NEED_MPI && need->kind != NEED_CUDA_AWARE_MPI && need->kind != NEED_OPENMP;
        shows |= is_of_cuda && need->certainty < NEED_OPTIONAL;
        may_use |= is_of_cuda;
        uses_mpi |= need->kind == NEED_MPI;
    }
    project->habits.shows_no_cuda = project->folder && !shows && !survey->met_limit;
    project->habits.uses_only_mpi =
        project->habits.shows_no_cuda && uses_mpi && !may_use && !project->command.is_unusual;
}

static void judge_device_links(Survey *survey)
{
    Project *project = survey->project;
    VEC_EACH (entry, project->command.settings.entries)
        survey_text(survey, *entry);
    VEC_EACH (option, project->command.configure_options)
        survey_text(survey, *option);
    VEC_EACH (entry, survey->env.entries)
        if (str_capture(survey->arena, *entry, "^\\w*(?:FLAGS|ARGS)="))
            survey_text(survey, *entry);
    const bool is_known = project->system && !survey->met_limit && !project->command.is_unusual;
    project->habits.never_links_device_code =
        is_known && (survey->compiles_cuda || survey->includes_cuda) && !survey->mentions_device_link;
    project->habits.never_optimises_links = is_known && !survey->mentions_lto;
}

Project project_read(Arena *arena, Env env, const char *source, const BuildCommand *command)
{
    Project project = {.folder = source ? path_absolute(arena, source) : command->folder, .command = *command};
    /* A command that builds another tree says nothing of this one. */
    if (command->folder && !path_same_file(command->folder, project.folder))
        project.command = (BuildCommand){.implied = command->implied};
    project.system = project.command.system;
    project.habits.builds_torch_extension = project.command.names_torch_builder;
    if (!project.folder && !project.command.compiles.count)
        return project;
    if (project.folder && (!project.system || project.system == BUILD_COMPILER)) {
        project.system = BUILD_NONE;
        guess_system(arena, &project);
    }
    VEC_EACH (entry, project.command.environment.entries)
        env = env_with_entry(arena, env, *entry);
    /* A Python package gives CMake options of its own, which are not read. */
    const bool is_unsure = project.command.is_unusual || project.has_other_system || project.system == BUILD_PYTHON;
    Survey survey = {.arena = arena,
                     .env = env,
                     .project = &project,
                     .ceiling = is_unsure ? NEED_LIKELY : NEED_CERTAIN,
                     .files_by_name = tree_kept_by(arena, json_object()),
                     .needs_by_key = tree_kept_by(arena, json_object())};
    STRLIST_ADD(arena, &project.read, project.command.system ? PLACE_OF_COMMAND : NULL);
    if (project.folder)
        read_tree(&survey);
    read_compiles(&survey);
    const size_t files = survey_code(&survey);
    strlist_push(arena, &project.read,
                 str_format(arena, "%s%zu source file%s", survey.met_limit ? "up to its limits, " : "", files,
                            files == 1 ? "" : "s"));
    doubt_libraries_elsewhere(&survey);
    project.habits.mixes_cxx = survey.compiles_cuda && survey.compiles_cxx;
    project.bare_ccbin = survey.ccbin_has_path ? NULL : project.bare_ccbin;
    judge_use_of_cuda(&survey);
    judge_device_links(&survey);
    survey_home_finish(&survey);
    project.was_read = project.system || files;
    return project;
}
