/* What --require asks for: the driver API, C++ standards and OpenMP. */
#include "diagnose/diagnosis.h"

#include "base/text.h"

static void add_driver_library(Diagnosis *diagnosis, const Canary *canary)
{
    const char *stubs = diagnosis->facts->libraries.own_stubs;
    Finding *finding = finding_add(diagnosis->findings, FINDING_LIBCUDA_NOT_FOUND_AT_LINK, SEVERITY_ERROR,
                                   "the linker cannot find libcuda.so");
    finding_evidence(finding, "%s: LIBRARIES has no stubs folder with it, and no driver supplies it",
                     diagnosis_profile_place(diagnosis, "LIBRARIES", ""));
    finding->remedy = diagnosis_reinstall(diagnosis, PART_DRIVER_STUBS);
    if (stubs) {
        finding->cause = (Cause){CAUSE_PROFILE};
        finding_remedy(finding, "link with -L%s, and keep that folder off LD_LIBRARY_PATH",
                       text_shell_word(diagnosis->arena, stubs));
    }
    diagnosis_explain(diagnosis, finding, canary);
}

static void advise_newer_compiler(const Diagnosis *diagnosis, Finding *finding)
{
    const HostFacts *host = &diagnosis->facts->host;
    finding_remedy(finding, "install a newer host compiler that this toolkit accepts, and give it to nvcc with -ccbin");
    VEC_EACH (other, host->others) {
        if (other->gets_past != ANSWER_YES)
            continue;
        finding->cause = (Cause){CAUSE_HOST_COMPILER, .chosen_by_user = host->chosen_by != NULL};
        finding_remedy(finding, "use %s, with which it compiles: nvcc -ccbin %s (CUDAHOSTCXX for CMake)",
                       compiler_label(diagnosis->arena, other), text_shell_word(diagnosis->arena, other->path));
    }
}

static void add_standard(Diagnosis *diagnosis, const Canary *canary, bool unknown_to_nvcc)
{
    Arena *arena = diagnosis->arena;
    const Facts *facts = diagnosis->facts;
    Finding *finding = finding_add(diagnosis->findings, FINDING_CXX_STANDARD_UNSUPPORTED, SEVERITY_ERROR,
                                   "CUDA %s cannot compile %s%s%s", version_release(arena, facts->nvcc.version),
                                   canary->variant, unknown_to_nvcc ? "" : " with ",
                                   unknown_to_nvcc ? "" : compiler_label(arena, &facts->host.compiler));
    finding->subject = canary->variant;
    if (unknown_to_nvcc)
        finding_remedy(finding, "use a newer toolkit: c++17 came with CUDA 11.0, c++20 with 12.0, c++23 with 13.3");
    else
        advise_newer_compiler(diagnosis, finding);
    diagnosis_explain(diagnosis, finding, canary);
}

static void add_openmp(Diagnosis *diagnosis, const Canary *canary)
{
    const Compiler *compiler = &diagnosis->facts->host.compiler;
    Finding *finding = finding_add(diagnosis->findings, FINDING_OPENMP_MISSING, SEVERITY_ERROR,
                                   "%s cannot build OpenMP code", compiler_label(diagnosis->arena, compiler));
    finding_evidence(finding, "nvcc runs %s", compiler->path);
    if (compiler->vendor == VENDOR_CLANG)
        finding_remedy(finding,
                       "install its OpenMP runtime (packages libomp-%d-dev, libomp-devel, or llvm-openmp in conda), or "
                       "give nvcc a g++ with -ccbin",
                       compiler->version.major);
    diagnosis_explain(diagnosis, finding, canary);
}

static void detect_requirements(Diagnosis *diagnosis)
{
    VEC_EACH (listed, diagnosis->observation->canaries) {
        const Canary *canary = *listed;
        if (!diagnosis_is_open(diagnosis, canary) || !canary->failure || canary->failure->end != RUN_EXITED)
            continue;
        const char *output = canary->failure->output;
        const bool unknown_to_nvcc = str_contains(output, "for option 'std'");
        if (canary->id == CANARY_DRIVER_API && str_contains(output, "-lcuda"))
            add_driver_library(diagnosis, canary);
        else if (canary->id == CANARY_STANDARD &&
                 (unknown_to_nvcc || str_contains(output, "is not in effect") || str_contains(output, "-std=")))
            add_standard(diagnosis, canary, unknown_to_nvcc);
        else if (canary->id == CANARY_OPENMP &&
                 str_capture(diagnosis->arena, output, "omp\\.h|lib[gi]?omp|-l[gi]?omp|-fopenmp"))
            add_openmp(diagnosis, canary);
    }
}

const Detector requirements_detectors[] = {
    {.detect = detect_requirements, .order = ORDER_REQUIREMENTS + 10},
    {0},
};
