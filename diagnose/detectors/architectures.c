/* Architectures that are asked for and cannot be built, and lists of them that their reader refuses. */
#include "diagnose/diagnosis.h"

#include "base/text.h"
#include "diagnose/arch.h"
#include "formats/arch_variables.h"

static void judge(Diagnosis *diagnosis, Severity severity, const char *origin, ArchList wanted)
{
    judge_wanted_archs(diagnosis->findings, severity, origin, wanted, diagnosis->facts->nvcc.version,
                       diagnosis->facts->archs.supported);
}

static Finding *add_lacking_runtime(Diagnosis *diagnosis, const RuntimeLibrary *archive, ArchList lacking)
{
    Arena *arena = diagnosis->arena;
    const char *names = strlist_join(arena, arch_list_names(arena, lacking), ", ");
    Finding *finding = finding_add(diagnosis->findings, FINDING_CUDADEVRT_LACKS_ARCH, SEVERITY_ERROR,
                                   "libcudadevrt.a has no code for %s", names);
    finding_evidence(finding, "%s holds %s", archive->path,
                     strlist_join(arena, arch_list_names(arena, archive->archs), " "));
    finding_remedy(finding,
                   "drop %s from builds that use the device runtime, or build on the board itself: for Jetson (Tegra) "
                   "targets only its own toolkit has that code",
                   names);
    return finding;
}

static void explain_failed_archs(Diagnosis *diagnosis, const Canary *canary)
{
    const Facts *facts = diagnosis->facts;
    const RuntimeLibrary *archive = runtime_library_used(facts->libraries.cudadevrt);
    ArchList lacking = {0};
    bool all_explained = canary->failed_archs.count > 0;
    VEC_EACH (arch, canary->failed_archs) {
        if (!arch_list_has(facts->archs.supported, *arch))
            continue;
        if (archive && !archive->damaged && !arch_list_has(archive->archs, (Arch){.number = arch->number}))
            arch_list_add(diagnosis->arena, &lacking, *arch);
        else
            all_explained = false;
    }
    Finding *finding = lacking.count ? add_lacking_runtime(diagnosis, archive, lacking)
                                     : findings_find(diagnosis->findings, FINDING_ARCH_TOO_NEW);
    finding = finding ? finding : findings_find(diagnosis->findings, FINDING_ARCH_REMOVED);
    if (finding && all_explained)
        diagnosis_explain(diagnosis, finding, canary);
}

static Finding *add_refused(Diagnosis *diagnosis, Severity severity, const char *reader, const char *variable,
                            const ArchSetting *setting)
{
    Arena *arena = diagnosis->arena;
    Finding *finding =
        finding_add(diagnosis->findings, FINDING_ARCH_VARIABLE_REFUSED, severity, "%s refuses %s", reader, variable);
    finding->subject = variable;
    finding_evidence(finding, "%s=%s", variable,
                     text_shell_word(arena, text_shorten(arena, env_get(diagnosis->env, variable), 200)));
    finding_evidence(finding, "%s", setting->refusal);
    if (setting->replacement) {
        finding->cause = (Cause){CAUSE_VARIABLE, variable, .replacement = setting->replacement};
        finding_remedy(finding, "export %s=%s", variable, text_shell_word(arena, setting->replacement));
    } else {
        finding_remedy(finding, "correct that entry of %s, or drop it", variable);
    }
    return finding;
}

/* Beside --arch, a list such as TORCH_CUDA_ARCH_LIST is presumably for another build, unless its reader is required. */
static void judge_listed(Diagnosis *diagnosis, Severity severity, const char *origin, ArchList listed)
{
    if (severity == SEVERITY_ERROR || !diagnosis->facts->archs.wanted.count)
        judge(diagnosis, severity, origin, listed);
}

static void judge_suffixes(Diagnosis *diagnosis, Severity severity, const char *origin, ArchList listed)
{
    const char *refusal = arch_suffix_refusal(diagnosis->arena, listed, diagnosis->facts->build.cmake.version);
    if (!refusal)
        return;
    Finding *finding = finding_add(diagnosis->findings, FINDING_ARCH_VARIABLE_REFUSED, severity,
                                   "this CMake refuses the architectures of %s", origin);
    finding->subject = origin;
    finding_evidence(finding, "%s", refusal);
    finding_remedy(finding, "use a newer CMake: pip install --upgrade cmake");
    diagnosis_explain_set(diagnosis, finding, FAILURES_ALL, "CMAKE_CUDA_ARCHITECTURES:");
}

static void detect_cmake_variable(Diagnosis *diagnosis)
{
    const Severity severity = diagnosis_severity(diagnosis, CAPABILITY_CMAKE);
    const ArchSetting setting = arch_setting_for_cmake(diagnosis->arena, env_get(diagnosis->env, CMAKE_ARCH_VARIABLE));
    if (setting.refusal)
        diagnosis_explain_set(diagnosis, add_refused(diagnosis, severity, "CMake", CMAKE_ARCH_VARIABLE, &setting),
                              FAILURES_ALL, "CMAKE_CUDA_ARCHITECTURES:");
    judge_listed(diagnosis, severity, CMAKE_ARCH_VARIABLE, setting.request.named);
    const Env given = diagnosis->observation->workload.project.command.settings;
    const char *defined = env_get(given, "CMAKE_CUDA_ARCHITECTURES");
    /* With a list of the command's own, CMake does not read the variable. */
    if (defined)
        judge_suffixes(diagnosis, severity, "CMAKE_CUDA_ARCHITECTURES",
                       arch_setting_for_cmake(diagnosis->arena, defined).request.named);
    else if (setting.request.named.count)
        judge_suffixes(diagnosis, severity, CMAKE_ARCH_VARIABLE, setting.request.named);
    else if (severity == SEVERITY_ERROR)
        judge_suffixes(diagnosis, SEVERITY_WARNING, "--arch", diagnosis->facts->archs.wanted);
}

static void detect_torch_variable(Diagnosis *diagnosis)
{
    const Facts *facts = diagnosis->facts;
    const Severity severity = diagnosis_severity(diagnosis, CAPABILITY_TORCH);
    const ArchSetting setting =
        arch_setting_for_torch(diagnosis->arena, env_get(diagnosis->env, TORCH_ARCH_VARIABLE), &facts->torch.dialect);
    if (setting.refusal)
        diagnosis_explain(diagnosis, add_refused(diagnosis, severity, "PyTorch", TORCH_ARCH_VARIABLE, &setting),
                          canary_find(diagnosis->observation, CANARY_TORCH_EXTENSION));
    else if (setting.request.named.count)
        judge_listed(diagnosis, severity, TORCH_ARCH_VARIABLE, setting.request.named);
    else
        judge(diagnosis, severity, "PyTorch, which builds for the GPUs here,", facts->archs.for_torch);
}

static void detect_architectures(Diagnosis *diagnosis)
{
    judge(diagnosis, SEVERITY_ERROR, "--arch", diagnosis->facts->archs.wanted);
    const Canary *canary = canary_find(diagnosis->observation, CANARY_ARCHITECTURES);
    if (canary && canary->status == CANARY_FAIL)
        explain_failed_archs(diagnosis, canary);
    detect_cmake_variable(diagnosis);
    detect_torch_variable(diagnosis);
}

const Detector architectures_detectors[] = {
    {.detect = detect_architectures, .order = ORDER_REQUIREMENTS},
    {0},
};
