/* Faults of the driver and the GPUs here, and code that will not run on them or on saved nodes. */
#include "diagnose/diagnosis.h"

#include "base/path.h"
#include "base/text.h"
#include "diagnose/arch.h"
#include "diagnose/nodes.h"
#include "formats/releases.h"

enum {
    CUDA_STUB_LIBRARY = 34,
    CUDA_INSUFFICIENT_DRIVER = 35,
    CUDA_INVALID_DEVICE_FUNCTION = 98,
    CUDA_NO_DEVICE = 100,
    CUDA_NO_KERNEL_IMAGE = 209,
    CUDA_UNSUPPORTED_PTX = 222,
    CUDA_JIT_DISABLED = 223,
    CUDA_DRIVER_MISMATCH = 803,
    CUDA_COMPAT_NOT_SUPPORTED = 804,
};

/* Code that must run, and how bad it is if it does not. */
typedef struct {
    ArchList archs;
    Severity severity;
    bool from_torch_list;
} Code;

static Code nvcc_code(const Diagnosis *diagnosis, Severity severity)
{
    Code code = {diagnosis->facts->archs.wanted, severity};
    if (!code.archs.count && diagnosis->facts->nvcc.default_arch)
        arch_list_add(diagnosis->arena, &code.archs,
                      (Arch){.number = diagnosis->facts->nvcc.default_arch, .cubin = true, .ptx = true});
    return code;
}

/* Whether only PyTorch names architectures. Nothing is then built for nvcc's default. */
static bool only_torch_chooses(const Facts *facts)
{
    return facts->archs.for_torch.count && !facts->archs.wanted.count;
}

static Code torch_code(const Diagnosis *diagnosis, Severity severity)
{
    return (Code){diagnosis->facts->archs.for_torch, severity, .from_torch_list = true};
}

static const char *advise_cubin(const Diagnosis *diagnosis, Code code, int gpu)
{
    const Arch arch = {.number = gpu};
    if (!arch_list_has(diagnosis->facts->archs.supported, arch))
        return str_format(diagnosis->arena, "build a cubin for it with another toolkit: %s",
                          arch_releases_text(diagnosis->arena, arch));
    if (code.from_torch_list)
        return str_format(diagnosis->arena, "build a cubin for it: add %d.%d to " TORCH_ARCH_VARIABLE, gpu / 10,
                          gpu % 10);
    return str_format(diagnosis->arena, "build a cubin for it: add sm_%d to the architectures", gpu);
}

static void add_code_advice(const Diagnosis *diagnosis, Finding *finding, Code code, int gpu)
{
    const char *list = env_get(diagnosis->env, TORCH_ARCH_VARIABLE);
    finding->remedy = advise_cubin(diagnosis, code, gpu);
    if (code.from_torch_list && !str_is_empty(list))
        finding_evidence(finding, "PyTorch builds for " TORCH_ARCH_VARIABLE "=%s",
                         text_shell_word(diagnosis->arena, list));
}

/* Reports a driver that is too old for any program of this toolkit, and returns whether it is. */
static bool judge_driver(Diagnosis *diagnosis, const RunNode *node, Severity severity)
{
    Arena *arena = diagnosis->arena;
    const Version nvcc = diagnosis->facts->nvcc.version;
    if (!version_is_known(node->driver_cuda) || node->driver_cuda.major >= nvcc.major)
        return false;
    Finding *finding = add_for_node(diagnosis->findings, FINDING_DRIVER_TOO_OLD, severity,
                                    "%s: the driver supports CUDA %s, and nvcc is %s", node->host,
                                    version_text(arena, node->driver_cuda), version_release(arena, nvcc));
    const int needed = release_driver(version_of(nvcc.major, 0)).major;
    if (needed)
        finding_remedy(finding, "build with a CUDA %d toolkit, or update the driver to %d or later",
                       node->driver_cuda.major, needed);
    return true;
}

static void judge_gpus(Diagnosis *diagnosis, const RunNode *node, Code code)
{
    Arena *arena = diagnosis->arena;
    const Version nvcc = diagnosis->facts->nvcc.version, release = version_of(nvcc.major, nvcc.minor);
    const char *driver = version_text(arena, node->driver_cuda);
    if (node->gpus.count && judge_driver(diagnosis, node, code.severity))
        return;
    VEC_EACH (gpu, node->gpus) {
        const ArchFit fit = gpu->arch && code.archs.count ? arch_fit(code.archs, gpu->arch, NULL) : ARCH_RUNS_NATIVELY;
        Finding *finding = NULL;
        if (fit == ARCH_CANNOT_RUN)
            finding = add_for_node(diagnosis->findings, FINDING_NO_KERNEL_IMAGE, code.severity,
                                   "%s: its %s is sm_%d, and nothing of %s runs on that", node->host, gpu->name,
                                   gpu->arch, strlist_join(arena, arch_code_names(arena, code.archs), " "));
        else if (fit == ARCH_RUNS_BY_JIT && version_compare(node->driver_cuda, release) < 0)
            finding =
                add_for_node(diagnosis->findings, FINDING_PTX_NEWER_THAN_DRIVER, code.severity,
                             "%s: its %s (sm_%d) would need PTX, and its driver compiles only that of CUDA %s, not %s",
                             node->host, gpu->name, gpu->arch, driver, version_text(arena, release));
        if (finding)
            add_code_advice(diagnosis, finding, code, gpu->arch);
    }
}

static void judge_system(Diagnosis *diagnosis, const RunNode *node)
{
    Arena *arena = diagnosis->arena;
    const Facts *facts = diagnosis->facts;
    const Version built = version_is_known(facts->host.compiler.glibc) ? facts->host.compiler.glibc : facts->os.glibc;
    if (node->cpu && !str_equal(node->cpu, facts->os.cpu))
        add_for_node(diagnosis->findings, FINDING_CPU_MISMATCH, SEVERITY_ERROR, "%s is %s, and this machine is %s",
                     node->host, node->cpu, facts->os.cpu);
    /* Since 2.34 every program needs a symbol of that version. Otherwise it depends on what the program calls. */
    const Version every_program = version_of(2, 34);
    const bool certain = version_compare(node->glibc, every_program) < 0 && version_compare(built, every_program) >= 0;
    if (version_compare(node->glibc, built) < 0)
        add_for_node(diagnosis->findings, FINDING_GLIBC_TOO_OLD_AT_RUN, certain ? SEVERITY_ERROR : SEVERITY_WARNING,
                     "%s has glibc %s, and programs built here against %s %s", node->host,
                     version_text(arena, node->glibc), version_text(arena, built),
                     certain ? "do not start there" : "may need newer symbols");
}

static void detect_nodes(Diagnosis *diagnosis)
{
    const Facts *facts = diagnosis->facts;
    if (!version_is_known(facts->nvcc.version))
        return;
    VEC_EACH (node, diagnosis->observation->workload.against) {
        if (!only_torch_chooses(facts))
            judge_gpus(diagnosis, node, nvcc_code(diagnosis, SEVERITY_ERROR));
        if (facts->archs.for_torch.count)
            judge_gpus(diagnosis, node, torch_code(diagnosis, SEVERITY_ERROR));
        judge_system(diagnosis, node);
        judge_unknowns(diagnosis->findings, SEVERITY_WARNING, node, facts->nvcc.version);
    }
}

/* A GPU needs the driver of the first release that builds for it. The last driver to run it is at most the first of the
 * major release that dropped it, as 580 is for a V100. */
static bool driver_runs_gpu(Diagnosis *diagnosis, const RunNode *node, int gpu)
{
    Arena *arena = diagnosis->arena;
    const ReleaseRange range = release_range_of((Arch){.number = gpu});
    const Version cuda = version_is_known(node->driver_cuda) ? node->driver_cuda : node->driver_cuda_at_least;
    const bool too_old = version_compare(node->driver_cuda, range.first) < 0;
    if (!too_old && (!version_is_known(range.last) || version_compare(cuda, version_of(range.last.major + 1, 0)) <= 0))
        return true;
    Finding *finding = add_for_node(
        diagnosis->findings, FINDING_DRIVER_LACKS_GPU, SEVERITY_ERROR, "%s: sm_%d %s CUDA %s", node->host, gpu,
        too_old ? "came later, with" : "was dropped after", version_text(arena, too_old ? range.first : range.last));
    if (too_old && release_driver(range.first).major)
        finding_remedy(finding, "update the image's driver to %d or later", release_driver(range.first).major);
    return false;
}

/* The image will be a node, whose GPUs are those that --arch names. */
static void detect_image_driver(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    const DriverFacts *driver = &diagnosis->facts->driver;
    if (!diagnosis->observation->stack.in_root || !driver->version_text ||
        !version_is_known(diagnosis->facts->nvcc.version))
        return;
    RunNode node = driver_node(driver, str_format(arena, "the image, with driver %s", driver->version_text));
    if (judge_driver(diagnosis, &node, SEVERITY_ERROR))
        return;
    VEC_EACH (arch, diagnosis->observation->workload.archs.named)
        if (driver_runs_gpu(diagnosis, &node, arch->number))
            VEC_PUSH(arena, &node.gpus, (Gpu){.name = "GPU", .arch = arch->number});
    judge_gpus(diagnosis, &node, nvcc_code(diagnosis, SEVERITY_ERROR));
}

static void add_stub(Diagnosis *diagnosis, Severity severity)
{
    Arena *arena = diagnosis->arena;
    const char *stub = diagnosis->facts->driver.library;
    VEC_EACH (other, diagnosis->findings->list)
        if ((*other)->id == FINDING_MODULE_HARMFUL &&
            seen_same_file(diagnosis->facts->paths, (*other)->cause.entry, path_parent(arena, stub)))
            return;
    Finding *finding = finding_add(diagnosis->findings, FINDING_STUB_LIBCUDA_AT_RUN, severity,
                                   "programs would load a stub in place of the driver");
    finding_evidence(finding, "the loader takes %s, which is a stub for linking only", stub);
    finding_remedy(finding, "remove %s, and run ldconfig", stub);
    const char *entry = diagnosis_entry_naming(diagnosis, "LD_LIBRARY_PATH", path_parent(arena, stub));
    if (!entry)
        return;
    finding->cause = (Cause){CAUSE_ENTRY, "LD_LIBRARY_PATH", entry};
    finding_evidence(finding, "LD_LIBRARY_PATH has %s", entry);
    finding_remedy(finding, "remove %s from LD_LIBRARY_PATH; the linker reads LIBRARY_PATH, where it is safe", entry);
}

static void add_no_gpu(Diagnosis *diagnosis, Severity severity)
{
    const DriverFacts *driver = &diagnosis->facts->driver;
    const char *visible = env_get(diagnosis->env, "CUDA_VISIBLE_DEVICES");
    Finding *finding = finding_add(diagnosis->findings, FINDING_GPU_NOT_FOUND, severity, "no GPU can be used here");
    if ((driver->gpus.count || driver->hidden.count) && visible) {
        finding_evidence(finding, "the driver has a GPU, but CUDA_VISIBLE_DEVICES='%s' hides it", visible);
        finding_remedy(finding, "unset CUDA_VISIBLE_DEVICES, or ask the scheduler for a GPU");
    } else {
        finding_evidence(finding, "%s",
                         driver->query ? str_format(diagnosis->arena, "nvidia-smi: %s",
                                                    run_first_error(diagnosis->arena, driver->query))
                                       : "there is no NVIDIA driver");
    }
    if (diagnosis->observation->workload.archs.native && !driver->gpus.count && !driver->hidden.count)
        finding_remedy(finding,
                       "--arch native needs a GPU: name the architectures, or give --against a GPU node's report");
}

static FindingId finding_for_error(int cuda_error)
{
    switch (cuda_error) {
    case CUDA_STUB_LIBRARY:
        return FINDING_STUB_LIBCUDA_AT_RUN;
    case CUDA_INSUFFICIENT_DRIVER:
        return FINDING_DRIVER_TOO_OLD;
    case CUDA_NO_DEVICE:
        return FINDING_GPU_NOT_FOUND;
    case CUDA_INVALID_DEVICE_FUNCTION:
    case CUDA_NO_KERNEL_IMAGE:
        return FINDING_NO_KERNEL_IMAGE;
    case CUDA_UNSUPPORTED_PTX:
        return FINDING_PTX_NEWER_THAN_DRIVER;
    case CUDA_JIT_DISABLED:
        return FINDING_PTX_JIT_DISABLED;
    case CUDA_DRIVER_MISMATCH:
    case CUDA_COMPAT_NOT_SUPPORTED:
        return FINDING_DRIVER_LIBRARY_MISMATCH;
    default:
        return FINDING_CANARY_FAILED;
    }
}

static bool is_switched_on(const Diagnosis *diagnosis, const char *variable)
{
    return str_equal(env_get(diagnosis->env, variable), "1");
}

static void explain_run(Diagnosis *diagnosis, const Canary *canary)
{
    const FindingId id = finding_for_error(canary_cuda_error(canary));
    if (id == FINDING_CANARY_FAILED)
        return;
    Finding *finding = findings_find(diagnosis->findings, id);
    if (!finding)
        finding = finding_add_titled(diagnosis->findings, id, SEVERITY_WARNING);
    if (id == FINDING_NO_KERNEL_IMAGE && is_switched_on(diagnosis, "CUDA_FORCE_PTX_JIT")) {
        finding_evidence(finding, "CUDA_FORCE_PTX_JIT=1 makes the driver pass over every cubin");
        finding_remedy(finding, "unset CUDA_FORCE_PTX_JIT, or build PTX too");
    }
    diagnosis_explain(diagnosis, finding, canary);
}

/* No cure unsets CUDA_DISABLE_JIT or CUDA_DISABLE_PTX_JIT: they are set on purpose, to catch a missing cubin. */
static void judge_jit_switch(Diagnosis *diagnosis, Code code)
{
    const char *variable = is_switched_on(diagnosis, "CUDA_DISABLE_JIT") ? "CUDA_DISABLE_JIT" : "CUDA_DISABLE_PTX_JIT";
    if (!is_switched_on(diagnosis, variable))
        return;
    VEC_EACH (gpu, diagnosis->facts->driver.gpus) {
        if (arch_fit(code.archs, gpu->arch, NULL) != ARCH_RUNS_BY_JIT)
            continue;
        Finding *finding = add_for_node(
            diagnosis->findings, FINDING_PTX_JIT_DISABLED, code.severity,
            "%s=1, and of %s only PTX runs on the %s (sm_%d)", variable,
            strlist_join(diagnosis->arena, arch_code_names(diagnosis->arena, code.archs), " "), gpu->name, gpu->arch);
        add_code_advice(diagnosis, finding, code, gpu->arch);
        finding_remedy(finding, "unset %s, or %s", variable, finding->remedy);
    }
}

static bool runs_on_any(GpuList gpus, ArchList archs)
{
    VEC_EACH (gpu, gpus)
        if (arch_fit(archs, gpu->arch, NULL) != ARCH_CANNOT_RUN)
            return true;
    return false;
}

/* What a run has shown outranks what the tables predict, but only the first GPU is tried. */
static void judge_here(Diagnosis *diagnosis, Code code, CanaryId canary)
{
    const DriverFacts *driver = &diagnosis->facts->driver;
    const bool ran = canary_status(diagnosis->observation, canary) == CANARY_PASS;
    if (!version_is_known(diagnosis->facts->nvcc.version) || (ran && driver->gpus.count == 1))
        return;
    RunNode here = driver_node(driver, "this machine");
    if (ran)
        here.driver_cuda = (Version){0};
    else if (here.gpus.count)
        judge_unknowns(diagnosis->findings, code.severity == SEVERITY_ERROR ? SEVERITY_WARNING : SEVERITY_NOTE, &here,
                       diagnosis->facts->nvcc.version);
    const bool in_doubt =
        driver->some_may_be_hidden && runs_on_any(here.gpus, code.archs) &&
        (ran || !version_is_known(driver->cuda) || driver->cuda.major >= diagnosis->facts->nvcc.version.major);
    code.severity = in_doubt ? SEVERITY_WARNING : code.severity;
    judge_gpus(diagnosis, &here, code);
    judge_jit_switch(diagnosis, code);
    Finding *unfit = findings_find(diagnosis->findings, FINDING_NO_KERNEL_IMAGE);
    if (unfit && in_doubt)
        finding_evidence(unfit, "CUDA_VISIBLE_DEVICES may hide that GPU: set CUDA_DEVICE_ORDER=PCI_BUS_ID to be sure");
}

/* An extension is usually built where it is used, so it must run here, unless it is plainly for another machine. If it
 * ran on one GPU, the others need not matter. */
static bool extension_must_run_here(const Diagnosis *diagnosis)
{
    return !diagnosis->observation->workload.against.count &&
           !str_equal(env_get(diagnosis->env, "CUDA_VISIBLE_DEVICES"), "") &&
           canary_status(diagnosis->observation, CANARY_TORCH_KERNEL) != CANARY_PASS;
}

static void detect_gpu(Diagnosis *diagnosis)
{
    const Observation *observation = diagnosis->observation;
    const DriverFacts *driver = &diagnosis->facts->driver;
    const Severity severity = diagnosis_severity(diagnosis, CAPABILITY_GPU);
    const FindingId seen = finding_for_error(canary_cuda_error(canary_find(observation, CANARY_GPU_KERNEL)));
    const bool native_unknown = observation->workload.archs.native && !diagnosis->facts->archs.wanted.count;
    const bool mismatch = seen == FINDING_DRIVER_LIBRARY_MISMATCH ||
                          (driver->query && str_contains(driver->query->output, "version mismatch"));
    if (observation->stack.in_root && !native_unknown)
        return;
    if (driver->library_is_stub && !observation->stack.in_root)
        add_stub(diagnosis, severity);
    if (mismatch)
        add_for_node(diagnosis->findings, FINDING_DRIVER_LIBRARY_MISMATCH, severity,
                     "the loaded kernel module is %s, and libcuda is %s",
                     driver->kernel_version ? driver->kernel_version : "of one version",
                     driver->library_version ? driver->library_version : "of another");
    if (native_unknown || seen == FINDING_GPU_NOT_FOUND ||
        (!driver->gpus.count && !mismatch && severity == SEVERITY_ERROR))
        add_no_gpu(diagnosis, native_unknown ? SEVERITY_ERROR : severity);
    /* A switched-off JIT is still worth a warning, since it breaks what a plain nvcc builds. */
    if (only_torch_chooses(diagnosis->facts))
        judge_jit_switch(diagnosis, nvcc_code(diagnosis, SEVERITY_WARNING));
    else
        judge_here(diagnosis, nvcc_code(diagnosis, severity), CANARY_GPU_KERNEL);
    if (diagnosis->facts->archs.for_torch.count)
        judge_here(diagnosis, torch_code(diagnosis, extension_must_run_here(diagnosis) ? SEVERITY_ERROR : severity),
                   CANARY_TORCH_KERNEL);
    VEC_EACH (canary, observation->canaries)
        if (diagnosis_is_open(diagnosis, *canary))
            explain_run(diagnosis, *canary);
}

const Detector gpu_detectors[] = {
    {.detect = detect_gpu, .order = ORDER_GPU + 10},
    {.detect = detect_nodes, .order = ORDER_GPU + 20},
    {.detect = detect_image_driver, .order = ORDER_GPU + 25},
    {0},
};
