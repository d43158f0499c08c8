#include "repair/fetch/lacks.h"

#include "diagnose/needs.h"

static const CudaLibrary *library_of(const Need *need)
{
    return need->kind == NEED_HEADER ? cuda_library_of_header(need->what)
           : need->kind == NEED_LINK ? cuda_library_of_link(need->what)
                                     : NULL;
}

static void add_name(Arena *arena, StrList *names, const CudaLibrary *library, const char *link)
{
    strlist_push_new(arena, names,
                     str_format(arena, "%s%s", library->name, str_ends(link, "_static") ? "_static" : ""));
}

/* A header behind an #if counts where the toolkit in use has it, since the build would go on taking that copy. */
static bool must_come_along(const Observation *observation, const Need *need, const CudaLibrary *library)
{
    const bool is_here = need_state(observation, need).found == ANSWER_YES;
    return need->certainty == NEED_CERTAIN ||
           (!library->comes_apart && (need->certainty == NEED_LIKELY || (need->certainty == NEED_OPTIONAL && is_here)));
}

Lacks lacks_none(Arena *arena, const Observation *observation)
{
    Lacks lacks = {arena, .window = window_of_machines(arena, observation),
                   .used = strlist_copy(arena, observation->workload.libraries)};
    VEC_EACH (need, observation->workload.project.needs)
        if (library_of(need) && must_come_along(observation, need, library_of(need)))
            add_name(arena, &lacks.used, library_of(need), need->what);
    /* A toolkit that is fetched for another reason must keep what the source uses of this one. */
    const Version last = needs_last_release(&observation->workload.project);
    if (version_compare(lacks.window.in_use, last) <= 0)
        window_narrow(arena, &lacks.window, "the source", (Version){0}, last);
    return lacks;
}

bool lacks_any(const Lacks *lacks)
{
    for (size_t i = 0; i < COUNT_OF(lacks->because); i++)
        if (lacks->because[i])
            return true;
    return false;
}

static void note(Lacks *lacks, WantKind kind, const Finding *because)
{
    if (!lacks->because[kind])
        lacks->because[kind] = because;
}

void lacks_add_library(Lacks *lacks, const CudaLibrary *library, const char *link, const Finding *because)
{
    if (!library)
        return;
    add_name(lacks->arena, &lacks->libraries, library, link);
    add_name(lacks->arena, &lacks->used, library, link);
    note(lacks, WANT_LIBRARIES, because);
    if (library->since)
        window_narrow(lacks->arena, &lacks->window, library->name,
                      version_of(library->since / 100, library->since % 100), (Version){0});
}

void lacks_add_driver_stub(Lacks *lacks, const Facts *facts, const Finding *because)
{
    if (facts->libraries.own_stubs || !facts->nvcc.here)
        return;
    strlist_push_new(lacks->arena, &lacks->libraries, DRIVER_STUB);
    note(lacks, WANT_LIBRARIES, because);
}

void lacks_add_tool(Lacks *lacks, const char *name, Version lowest, const Finding *because)
{
    VEC_EACH (tool, lacks->tools)
        if (strlist_has(tool->names, name))
            return;
    VEC_PUSH(lacks->arena, &lacks->tools, {WANT_TOOL, lowest, STRLIST(lacks->arena, name)});
    note(lacks, WANT_TOOL, because);
}

bool lacks_add_cxx_library(Lacks *lacks, const char *output, const Finding *because)
{
    const bool is_too_old = str_capture(lacks->arena, output, "lib(?:nccl|cudnn)\\w*\\.so.*(?:CXXABI|GLIBCXX)_\\d");
    if (is_too_old)
        note(lacks, WANT_COMPILER, because);
    return is_too_old;
}

Version version_after(Version version)
{
    return version_is_known(version) ? version_of(version.major, version.minor + 1) : version;
}

static void add_missing_libraries(Lacks *lacks, const Observation *observation, const Finding *finding)
{
    VEC_EACH (need, observation->workload.project.needs)
        if (need->certainty == NEED_CERTAIN && need_state(observation, need).found == ANSWER_NO)
            lacks_add_library(lacks, library_of(need), need->what, finding);
    VEC_EACH (canary, observation->canaries) {
        if ((*canary)->id != CANARY_LIBRARY || (*canary)->status != CANARY_FAIL || !(*canary)->failure)
            continue;
        if (!lacks_add_cxx_library(lacks, (*canary)->failure->output, finding))
            lacks_add_library(lacks, cuda_library_named((*canary)->variant), NULL, finding);
    }
}

static void fit_missing_names(Lacks *lacks, const Observation *observation)
{
    VEC_EACH (need, observation->workload.project.needs)
        if (need->kind == NEED_NAME && need->certainty <= NEED_LIKELY &&
            need_is_met(lacks->arena, observation, need) == ANSWER_NO)
            window_fit_name(lacks->arena, &lacks->window, need->what);
}

static bool blames_the_compiler(const Finding *finding)
{
    return !finding->cause.chosen_by_user &&
           (finding->cause.kind == CAUSE_HOST_COMPILER ||
            str_fits(catalogue_rule(finding->id)->name,
                     "host-*-too-new host-compiler-* cc1plus-missing compiler-too-old libstdcxx-std-function"));
}

void lacks_add_for(Lacks *lacks, const Observation *observation, const Finding *finding)
{
    const Facts *facts = &observation->facts;
    switch (finding->id) {
    case FINDING_LIBRARY_MISSING:
        add_missing_libraries(lacks, observation, finding);
        break;
    case FINDING_LIBCUDA_NOT_FOUND_AT_LINK:
        lacks_add_driver_stub(lacks, facts, finding);
        break;
    case FINDING_CCCL_HEADERS_MISSING:
        lacks_add_library(lacks, cuda_library_named("thrust"), NULL, finding);
        break;
    case FINDING_BUILD_SYSTEM_UNFIT:
        if (str_equal(finding->subject, "meson"))
            lacks_add_tool(lacks, "meson", (Version){0}, finding);
        else
            lacks_add_tool(lacks, "cmake", version_after(facts->build.cmake.version), finding);
        if (str_equal(finding->subject, "meson") && !env_which(lacks->arena, observation->stack.env, "ninja"))
            lacks_add_tool(lacks, "ninja", (Version){0}, finding);
        break;
    case FINDING_TOOLKIT_TOOL_MISSING:
    case FINDING_CRT_HEADERS_MISSING:
    case FINDING_CUDADEVRT_MISSING:
        /* A whole copy of the same release. */
        if (!version_is_known(lacks->window.preferred))
            lacks->window.preferred = facts->nvcc.version;
        note(lacks, WANT_TOOLKIT, finding);
        break;
    case FINDING_NVCC_NOT_FOUND:
        window_fit_project(lacks->arena, &lacks->window, &observation->workload.project);
        if (!facts->nvcc.place.path)
            note(lacks, WANT_TOOLKIT, finding);
        break;
    case FINDING_ARCH_REMOVED:
    case FINDING_ARCH_TOO_NEW:
    case FINDING_CUDA_API_REMOVED:
    case FINDING_TOOLKIT_TOO_OLD:
        window_fit_project(lacks->arena, &lacks->window, &observation->workload.project);
        fit_missing_names(lacks, observation);
        /* fall through */
    case FINDING_NO_KERNEL_IMAGE:
    case FINDING_DRIVER_TOO_OLD:
    case FINDING_TORCH_CUDA_MISMATCH:
        if (lacks->window.reasons.count)
            note(lacks, WANT_TOOLKIT, finding);
        break;
    default:
        if (blames_the_compiler(finding) && facts->nvcc.place.path)
            note(lacks, WANT_COMPILER, finding);
    }
}

/* A toolkit that cannot serve the GPU here gets only a warning, or no finding before its canary has run. So this makes
 * up the error for which another toolkit is fetched. */
static void add_unfit_toolkit(Lacks *lacks)
{
    if (!lacks->window.reasons.count || lacks->because[WANT_TOOLKIT])
        return;
    const char *reason = lacks->window.reasons.items[0];
    const FindingId id = str_starts(reason, "driver")    ? FINDING_DRIVER_TOO_OLD
                         : !str_starts(reason, "sm_")    ? FINDING_TORCH_CUDA_MISMATCH
                         : str_ends(reason, " or later") ? FINDING_ARCH_TOO_NEW
                                                         : FINDING_ARCH_REMOVED;
    note(lacks, WANT_TOOLKIT, finding_add(&(Findings){lacks->arena}, id, SEVERITY_ERROR, "%s", reason));
}

Lacks lacks_of(const Examination *examination)
{
    Lacks lacks = lacks_none(examination->findings.arena, examination->observation);
    if (!workload_needs_no_toolkit(&examination->observation->workload))
        add_unfit_toolkit(&lacks);
    VEC_EACH (finding, examination->findings.list)
        if ((*finding)->severity == SEVERITY_ERROR)
            lacks_add_for(&lacks, examination->observation, *finding);
    return lacks;
}

Lacks lacks_before_build(const Examination *quick, const char *program)
{
    Arena *arena = quick->findings.arena;
    const Observation *observation = quick->observation;
    const Project *project = &observation->workload.project;
    const Finding *no_nvcc = findings_find(&quick->findings, FINDING_NVCC_NOT_FOUND);
    Lacks lacks = lacks_none(arena, observation);
    if (str_equal(program, "nvcc") || project->habits.needs_toolkit) {
        add_unfit_toolkit(&lacks);
        if (no_nvcc && !project->command.is_unusual)
            lacks_add_for(&lacks, observation, no_nvcc);
    }
    if (str_fits(program, "cmake ninja meson") && !env_which(arena, observation->stack.env, program))
        lacks_add_tool(&lacks, program, (Version){0},
                       finding_add(&(Findings){arena}, FINDING_BUILD_SYSTEM_UNFIT, SEVERITY_ERROR,
                                   "%s is not installed", program));
    return lacks;
}
