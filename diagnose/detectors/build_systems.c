/* Faults that a build meets only through CMake, Meson or a variable such as CUDA_HOME. */
#include "diagnose/diagnosis.h"

#include "base/text.h"
#include "diagnose/home.h"

static const Canary *failed_with(const Diagnosis *diagnosis, CanaryId id, const char *pattern)
{
    const Canary *canary = diagnosis_open_failure(diagnosis, id);
    return canary && canary->failure && str_capture(diagnosis->arena, canary->failure->output, pattern) ? canary : NULL;
}

static bool uses_cmake(const Diagnosis *diagnosis)
{
    return workload_requires(&diagnosis->observation->workload, CAPABILITY_CMAKE);
}

static void detect_absent_tools(Diagnosis *diagnosis)
{
    VEC_EACH (listed, diagnosis->observation->canaries) {
        const Canary *canary = *listed;
        if (canary->area != AREA_BUILD_SYSTEM || !diagnosis_is_open(diagnosis, canary) || !canary->failure ||
            canary->failure->end != RUN_NOT_STARTED)
            continue;
        Finding *finding = finding_add(diagnosis->findings, FINDING_BUILD_SYSTEM_UNFIT, SEVERITY_ERROR,
                                       "%s is not installed", canary->name);
        finding->subject = canary->name;
        finding_remedy(finding, "install it, or without root: pip install %s ninja", canary->name);
        diagnosis_explain(diagnosis, finding, canary);
    }
}

static void detect_old_cmake(Diagnosis *diagnosis)
{
    const Canary *canary =
        failed_with(diagnosis, CANARY_CMAKE, "dialect \"CUDA[0-9]+\"|CUDA_STANDARD is set to invalid value");
    /* If nvcc itself lacks the standard, no CMake would help. */
    Finding *finding = findings_find(diagnosis->findings, FINDING_CXX_STANDARD_UNSUPPORTED);
    if (!canary)
        return;
    if (!finding) {
        const BuildTool *cmake = &diagnosis->facts->build.cmake;
        finding = finding_add(diagnosis->findings, FINDING_BUILD_SYSTEM_UNFIT, SEVERITY_ERROR,
                              "CMake %s cannot ask nvcc for this C++ standard, though nvcc has it",
                              version_text(diagnosis->arena, cmake->version));
        finding->subject = canary->name;
        finding_evidence(finding, "it is %s", cmake->path);
        finding_remedy(finding, "use a newer CMake (C++20 for nvcc came with 3.25.2): pip install --upgrade cmake");
    }
    diagnosis_explain(diagnosis, finding, canary);
}

/* CMake looks for the first value of LIBRARIES in nvcc's link line, and nvcc puts the last one there. */
static void detect_replaced_libraries(Diagnosis *diagnosis)
{
    const Dryrun *dryrun = &diagnosis->facts->nvcc.dryrun;
    const char *first = str_trim(diagnosis->arena, dryrun->first_libraries ? dryrun->first_libraries : "");
    if (!*first || str_contains(env_get(dryrun->variables, "LIBRARIES"), first) ||
        canary_status(diagnosis->observation, CANARY_CMAKE) == CANARY_PASS)
        return;
    Finding *finding = finding_add_titled(diagnosis->findings, FINDING_PROFILE_CONFUSES_CMAKE, SEVERITY_WARNING);
    finding->cause = (Cause){CAUSE_PROFILE};
    finding_evidence(finding, "%s replaces the first value, %s", diagnosis_profile_place(diagnosis, "LIBRARIES", ""),
                     first);
    diagnosis_explain(diagnosis, finding, failed_with(diagnosis, CANARY_CMAKE, "implicit link line"));
}

static void detect_cmake_nvcc(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    const Facts *facts = diagnosis->facts;
    const BuildTool *other = &facts->build.cmake_nvcc;
    const bool starts = version_is_known(other->version);
    if (!other->path || !facts->build.cmake.path ||
        (starts && !version_release_differs(other->version, facts->nvcc.version)))
        return;
    Finding *finding = finding_add(diagnosis->findings, FINDING_MIXED_TOOLKITS,
                                   uses_cmake(diagnosis) ? SEVERITY_WARNING : SEVERITY_NOTE,
                                   "CMake would take another nvcc than the one on PATH");
    finding->subject = other->path;
    finding->cause = (Cause){CAUSE_TOOLKIT_PLACE, "CUDACXX"};
    finding_evidence(finding, "it looks beside the C++ compiler first, and %s %s", other->path,
                     starts ? str_format(arena, "is CUDA %s", version_release(arena, other->version))
                            : "does not start");
    finding_remedy(finding, "export CUDACXX=%s", text_shell_word(arena, facts->nvcc.place.path));
    diagnosis_explain(diagnosis, finding, canary_find(diagnosis->observation, CANARY_CMAKE));
}

static void detect_meson_without_toolkit(Diagnosis *diagnosis)
{
    const Canary *meson =
        failed_with(diagnosis, CANARY_MESON, "ERROR: .*([Dd]ependency .cuda|CUDA Toolkit|requested CUDA module)");
    if (meson)
        diagnosis_explain(diagnosis, add_incomplete_home(diagnosis, "CUDA_HOME", SEVERITY_ERROR), meson);
}

static void detect_unset_mpi_home(Diagnosis *diagnosis)
{
    const MpiFacts *mpi = &diagnosis->facts->mpi;
    if (!(diagnosis->observation->workload.habits & HABIT_READS_MPI_HOME) || !mpi->wrapper || !mpi->wrapper->header ||
        !mpi->library || !str_is_empty(env_get(diagnosis->env, "MPI_HOME")))
        return;
    Finding *finding = finding_add_titled(diagnosis->findings, FINDING_MPI_HOME_UNSET, SEVERITY_WARNING);
    finding->cause = (Cause){CAUSE_TOOLKIT_PLACE, "MPI_HOME"};
    if (mpi->home) {
        finding_evidence(finding, "this MPI's header and library are below %s", mpi->home);
        finding_remedy(finding, "export MPI_HOME=%s", text_shell_word(diagnosis->arena, mpi->home));
    } else {
        finding_evidence(finding, "no folder has both %s and %s", mpi->wrapper->header, mpi->library);
        finding_remedy(finding, "make a folder with include/mpi.h and lib/libmpi.so as links, and set MPI_HOME to it");
    }
}

static void detect_host_flags(Diagnosis *diagnosis)
{
    const Canary *canary = failed_with(diagnosis, CANARY_MESON, "nvcc fatal +: Unknown option");
    if (!canary)
        return;
    Finding *finding = finding_add(diagnosis->findings, FINDING_HOST_FLAG_TO_NVCC, SEVERITY_ERROR,
                                   "Meson hands nvcc flags that are meant for the host compiler");
    finding->subject = canary->name;
    finding->cause = (Cause){CAUSE_HOST_FLAGS};
    if (!str_is_empty(env_get(diagnosis->env, "LDFLAGS")))
        finding_evidence(finding, "LDFLAGS=%s",
                         text_shorten(diagnosis->arena, env_get(diagnosis->env, "LDFLAGS"), 200));
    finding_remedy(finding, "export NVCC_APPEND_FLAGS=-forward-unknown-to-host-compiler");
    diagnosis_explain(diagnosis, finding, canary);
}

const Detector build_systems_detectors[] = {
    {.detect = detect_absent_tools, .order = ORDER_STARTING + 70},
    {.detect = detect_replaced_libraries, .order = ORDER_TOOLKIT + 70, .needs_toolkit = true},
    {.detect = detect_old_cmake, .order = ORDER_REQUIREMENTS + 75},
    {.detect = detect_host_flags, .order = ORDER_MIXES + 50},
    {.detect = detect_meson_without_toolkit, .order = ORDER_MIXES + 55, .needs_toolkit = true},
    {.detect = detect_cmake_nvcc, .order = ORDER_MIXES + 60, .needs_toolkit = true},
    {.detect = detect_unset_mpi_home, .order = ORDER_MIXES + 65},
    {0},
};
