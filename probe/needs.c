#include "probe/steps.h"

#include "base/file.h"
#include "base/path.h"
#include "formats/cuda_names.h"

enum { LINES_BEFORE_ERROR = 8 };

/* Folders beyond nvcc's own: the project's, those in its command's `variable`, and CUPTI's in NVIDIA's installer. */
static StrList further_folders(const Probe *probe, StrList named, const char *variable, const char *of_cupti)
{
    Arena *arena = probe->arena;
    StrList folders = strlist_copy(arena, named);
    strlist_extend(arena, &folders, env_list(arena, probe->workload.project.command.environment, variable));
    if (probe->facts.nvcc.root)
        strlist_push(arena, &folders, path_join(arena, probe->facts.nvcc.root, of_cupti));
    return folders;
}

const char *probe_header_folder(Probe *probe, const char *header)
{
    StrList folders = strlist_copy(probe->arena, probe_need(probe, STEP_HOST)->headers.search);
    strlist_extend(probe->arena, &folders,
                   further_folders(probe, probe->workload.project.include_folders, "CPATH", "extras/CUPTI/include"));
    return path_first_holding(probe->arena, folders, header);
}

static StrList link_folders(Probe *probe)
{
    StrList folders = strlist_copy(probe->arena, probe_need(probe, STEP_LIBRARIES)->libraries.host_search);
    strlist_extend(
        probe->arena, &folders,
        further_folders(probe, probe->workload.project.library_folders, "LIBRARY_PATH", "extras/CUPTI/lib64"));
    return folders;
}

const char *probe_link_folder(Probe *probe, const char *link)
{
    Arena *arena = probe->arena;
    const StrList folders = link_folders(probe);
    const char *shared = path_first_holding(arena, folders, str_format(arena, "lib%s.so", link));
    return shared ? shared : path_first_holding(arena, folders, str_format(arena, "lib%s.a", link));
}

static Answer answer_of(bool yes)
{
    return yes ? ANSWER_YES : ANSWER_NO;
}

/* nvcc searches lib64/stubs, so its links may pass with the stub of a library that is not installed. The build's C or
 * C++ compiler does not look there. */
static bool is_stub_for_nvcc_only(const Project *project, const char *link, const char *folder)
{
    if (!str_ends(folder, "/stubs") || str_equal(link, "nvidia-ml") || strlist_has(project->library_folders, folder))
        return false;
    VEC_EACH (need, project->host.needs)
        if (need->kind == NEED_LINK && str_equal(need->what, link))
            return true;
    return false;
}

static bool has_library(Probe *probe, const char *link)
{
    Arena *arena = probe->arena;
    const StrList folders = link_folders(probe);
    VEC_EACH (folder, folders)
        if ((path_is_file(str_format(arena, "%s/lib%s.so", *folder, link)) ||
             path_is_file(str_format(arena, "%s/lib%s.a", *folder, link))) &&
            !is_stub_for_nvcc_only(&probe->workload.project, link, *folder))
            return true;
    return false;
}

static NeedState link_state(Probe *probe, const char *link)
{
    NeedState state = {answer_of(has_library(probe, link))};
    const StrList folders = state.found == ANSWER_NO ? link_folders(probe) : (StrList){0};
    VEC_EACH (folder, folders) {
        const StrList paths = path_glob(probe->arena, *folder, str_format(probe->arena, "lib%s.so.[0-9]*", link));
        /* The system's folders have the driver's libnvidia-ml.so.1, and the libraries of other releases. */
        if (paths.count && !state.versioned && probe->facts.nvcc.layout == LAYOUT_PIP &&
            path_is_inside(path_absolute(probe->arena, *folder), probe->facts.nvcc.root))
            state.versioned = paths.items[0];
    }
    return state;
}

static CudaNames names_in(Arena *arena, const char *folder)
{
    static const char headers[] = "{cuda.h,cuda[A-Z_]*.h,cuComplex.h,cufile.h,cudalibxt.h,channel_descriptor.h,"
                                  "{driver,library,device,surface,texture}_{types,functions}.h,crt/*_functions.h}";
    CudaNames names = {0};
    const StrList paths = folder ? path_glob(arena, folder, headers) : (StrList){0};
    VEC_EACH (path, paths) {
        Arena *own = arena_new();
        const char *text = file_text(own, *path);
        if (text)
            cuda_names_read(arena, &names, text);
        arena_free(own);
    }
    return names;
}

static bool needs_names(Needs needs)
{
    VEC_EACH (need, needs)
        if (need->kind == NEED_NAME)
            return true;
    return false;
}

static NeedState state_of(Probe *probe, const Need *need, const CudaNames *names)
{
    if (need->kind == NEED_HEADER)
        return (NeedState){answer_of(probe_header_folder(probe, need->what))};
    if (need->kind == NEED_LINK)
        return link_state(probe, need->what);
    if (need->kind == NEED_RELEASE)
        return (NeedState){answer_of(version_compare(probe->facts.nvcc.version, version_parse(need->what)) >= 0)};
    if (need->kind != NEED_NAME || !names->table)
        return (NeedState){ANSWER_UNKNOWN};
    const NameFit fit = cuda_names_fit(probe->arena, names, need->what, need->arguments);
    return (NeedState){answer_of(fit == NAME_FITS), fit == NAME_TAKES_OTHER_ARGUMENTS};
}

static const char *headers_beside(Arena *arena, const char *nvcc, Version version)
{
    const char *root = path_parent(arena, path_parent(arena, nvcc));
    const StrList folders = path_glob(arena, root, "{include,targets/*/include}");
    VEC_EACH (folder, folders)
        if (version_is_known(headers_version(arena, *folder)) &&
            !version_release_differs(headers_version(arena, *folder), version))
            return *folder;
    return NULL;
}

static void try_other_toolkit(Probe *probe, const char *nvcc)
{
    Arena *arena = probe->arena;
    const Needs needs = probe->workload.project.needs;
    NeedFacts *facts = &probe->facts.needs;
    const Version version = probe_tool_version(probe, nvcc);
    if (!version_release_differs(version, probe->facts.nvcc.version))
        return;
    const CudaNames names = names_in(arena, needs_names(needs) ? headers_beside(arena, nvcc, version) : NULL);
    bool fits = true;
    for (size_t i = 0; i < needs.count; i++) {
        const Need *need = &needs.items[i];
        NeedState *state = &facts->states.items[i];
        if (need->kind == NEED_RELEASE && need->certainty < NEED_OPTIONAL) {
            fits &= version_compare(version, version_parse(need->what)) >= 0;
        } else if (need->kind == NEED_NAME) {
            const bool has = names.table && cuda_names_fit(arena, &names, need->what, need->arguments) == NAME_FITS;
            state->in_other_toolkit |= has;
            fits &=
                has || (state->found == ANSWER_NO && !probe->workload.project.is_self_contained &&
                        !cuda_name_change(need->what) && !state->other_arguments && !str_contains(need->what, "::"));
        }
    }
    if (fits && !facts->fitting_nvcc) {
        facts->fitting_nvcc = nvcc;
        facts->fitting_version = version;
    }
}

/* A release's archive may leave a submodule out on purpose, so only a folder that exists and is empty counts. */
static void find_empty_submodules(Probe *probe)
{
    Arena *arena = probe->arena;
    const char *tree = probe->workload.project.folder;
    const StrList lines = str_split(arena, file_text(arena, path_join(arena, tree, ".gitmodules")), "\r\n");
    VEC_EACH (line, lines) {
        const char *name = str_capture(arena, *line, "^\\s*path\\s*=\\s*\"?(.*?)\"?\\s*$");
        StrList names = {0};
        if (name && path_is_folder(path_join(arena, tree, name)) &&
            folder_read(arena, path_join(arena, tree, name), &names, NULL) && !names.count)
            strlist_push_new(arena, &probe->facts.needs.empty_submodules, name);
    }
    probe->facts.needs.is_git_checkout = lines.count && path_exists(path_join(arena, tree, ".git"));
}

/* Only the preprocessor can say whether `#if !defined(HOST_BUFFERS) && !MPIX_CUDA_AWARE_SUPPORT` holds, and only where
 * all of the file's flags are known. */
static void preprocess_mpi_question(Probe *probe, const Need *need)
{
    Arena *arena = probe->arena;
    const Project *project = &probe->workload.project;
    const MpiFacts *mpi = &probe_need(probe, STEP_MPI)->mpi;
    if (!mpi->wrapper || mpi->cuda.built != ANSWER_NO || project->host.guesses_includes ||
        (project->system != BUILD_MAKE && project->system != BUILD_COMPILER))
        return;
    const char *file =
        *need->place.file == '/' ? need->place.file : path_join(arena, project->folder, need->place.file);
    StrList argv = STRLIST(arena, mpi->wrapper->path, "-E", "-x", str_ends(file, ".c") ? "c" : "c++", file, "-o",
                           "mpi-question.i");
    VEC_EACH (macro, project->definitions)
        strlist_push(arena, &argv, str_format(arena, "-D%s", *macro));
    VEC_EACH (folder, project->include_folders)
        strlist_push(arena, &argv, str_format(arena, "-I%s", *folder));
    const Run *run = probe_run_command(probe, argv);
    const char *line = str_capture(arena, str_line_with(arena, run->output, "error: "), ":(\\d+):\\d+: error: #error");
    long number;
    if (run_passed(run))
        probe->facts.needs.reaches_mpi_error = ANSWER_NO;
    else if (line && str_to_long(line, need->place.line, need->place.line + LINES_BEFORE_ERROR, &number))
        probe->facts.needs.reaches_mpi_error = ANSWER_YES;
}

void probe_needs(Probe *probe)
{
    Arena *arena = probe->arena;
    const Needs needs = probe->workload.project.needs;
    probe_project_paths(probe);
    probe_torch_fit(probe);
    find_empty_submodules(probe);
    VEC_EACH (need, needs)
        if (need->guards_error && probe->workload.depth > DEPTH_FACTS)
            preprocess_mpi_question(probe, need);
    if (!needs.count || !probe_need(probe, STEP_HOST)->nvcc.here)
        return;
    const CudaNames names = names_in(arena, needs_names(needs) ? probe->facts.headers.used : NULL);
    bool wants_another = false;
    VEC_EACH (need, needs) {
        const NeedState state = state_of(probe, need, &names);
        VEC_PUSH(arena, &probe->facts.needs.states, state);
        wants_another |= state.found == ANSWER_NO && (need->kind == NEED_RELEASE || need->kind == NEED_NAME);
    }
    const StrList others = wants_another ? nvcc_list_all(arena, probe->stack.env) : (StrList){0};
    VEC_EACH (nvcc, others)
        try_other_toolkit(probe, *nvcc);
}
