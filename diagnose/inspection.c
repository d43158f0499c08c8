#include "diagnose/inspection.h"

#include "base/path.h"
#include "diagnose/arch.h"
#include "diagnose/loading.h"
#include "diagnose/nodes.h"

enum { FILES_SHOWN = 12 };

typedef struct {
    Findings *findings; /* of this file alone */
    const InspectedFile *file;
    GpuTargets gpus;
    RunNodes nodes;
} Subject;

static void add_target(Arena *arena, GpuTargets *gpus, int arch, const RunNode *node)
{
    const char *host = node->host ? node->host : "a saved node";
    const Version cuda = node->driver_cuda;
    VEC_EACH (gpu, *gpus) {
        if (gpu->arch == arch && gpu->hosts.count && (gpu->cpu == node->cpu || str_equal(gpu->cpu, node->cpu)) &&
            gpu->driver_cuda.parts == cuda.parts && version_compare(gpu->driver_cuda, cuda) == 0) {
            if (gpu->hosts.items[gpu->hosts.count - 1] != host)
                strlist_push(arena, &gpu->hosts, host);
            return;
        }
    }
    VEC_PUSH(arena, gpus, (GpuTarget){arch, STRLIST(arena, host), cuda, node->cpu});
}

GpuTargets gpu_targets(Arena *arena, ArchList archs, RunNodes nodes)
{
    GpuTargets gpus = {0};
    VEC_EACH (arch, archs)
        if (!gpus.count || gpus.items[gpus.count - 1].arch != arch->number)
            VEC_PUSH(arena, &gpus, (GpuTarget){.arch = arch->number});
    VEC_EACH (node, nodes)
        VEC_EACH (gpu, node->gpus)
            if (gpu->arch)
                add_target(arena, &gpus, gpu->arch, node);
    return gpus;
}

static const char *first_and_more(Arena *arena, StrList names)
{
    return names.count == 1 ? names.items[0] : str_format(arena, "%s and %zu more", names.items[0], names.count - 1);
}

/* "sm_90", or "sm_90 on n1 and 3 more". */
static const char *gpu_target_name(Arena *arena, const GpuTarget *gpu)
{
    return gpu->hosts.count ? str_format(arena, "sm_%d on %s", gpu->arch, first_and_more(arena, gpu->hosts))
                            : str_format(arena, "sm_%d", gpu->arch);
}

const char *library_mpi_family(const LoadedLibrary *library)
{
    const char *name = path_name(library->name);
    if (!library->binary)
        return str_starts(name, "libmpi.so") || str_starts(name, "libmpich.so") ? "MPI" : NULL;
    /* Profilers and ABI translators export PMPI_Init too, and load an MPI on purpose. */
    const unsigned exports = library->binary->exports & EXPORTS_MPI ? library->binary->exports : 0;
    return exports & EXPORTS_OPEN_MPI ? "Open MPI" : exports & EXPORTS_MPICH ? "MPICH family" : NULL;
}

bool library_is_cuda_runtime(const LoadedLibrary *library)
{
    /* Wheels rename their copy, as in libcudart-1a2b3c4d.so.12. */
    return str_starts(path_name(library->name), "libcudart.so") || str_starts(path_name(library->name), "libcudart-");
}

static const char *code_names(Arena *arena, ArchList code)
{
    StrList names = {0};
    VEC_EACH (arch, code) {
        if (arch->cubin)
            strlist_push(arena, &names, arch_name(arena, *arch));
        if (arch->ptx)
            strlist_push(arena, &names, arch_virtual_name(arena, *arch));
    }
    return names.count ? strlist_join(arena, names, " ") : "LTO IR alone";
}

static const char *code_with_functions(Arena *arena, const Binary *binary)
{
    ArchList code = {0};
    VEC_EACH (module, binary->loadable.modules)
        VEC_EACH (arch, module->code)
            arch_list_add(arena, &code, *arch);
    if (!code.count)
        VEC_EACH (module, binary->relocatable.modules)
            VEC_EACH (arch, module->code)
                arch_list_add(arena, &code, *arch);
    return code_names(arena, code);
}

/* The GPUs on which a file fails in one way. */
typedef struct {
    StrList names, details;
    ArchList archs;
} Misses;

static void add_miss(Arena *arena, Misses *misses, const GpuTarget *gpu, const char *detail)
{
    strlist_push(arena, &misses->names, gpu_target_name(arena, gpu));
    strlist_push_new(arena, &misses->details, detail);
    arch_list_add(arena, &misses->archs, (Arch){.number = gpu->arch, .cubin = true});
}

static Finding *report_misses(const Subject *subject, FindingId id, Severity severity, const char *what, Misses misses)
{
    Arena *arena = subject->findings->arena;
    if (!misses.names.count)
        return NULL;
    Finding *finding = finding_add(subject->findings, id, severity, "%s %s %s", subject->file->path, what,
                                   strlist_join(arena, misses.names, ", "));
    finding->evidence = misses.details;
    if (id != FINDING_DRIVER_TOO_OLD)
        finding_remedy(finding, "%sbuild and link it with %s%s",
                       severity == SEVERITY_ERROR ? "" : "if those kernels are launched there, ",
                       strlist_join(arena, arch_gencodes(arena, misses.archs), " "),
                       id == FINDING_PTX_NEWER_THAN_DRIVER ? ", or update the driver" : "");
    VEC_EACH (arch, misses.archs)
        if (id == FINDING_NO_KERNEL_IMAGE)
            finding_remedy(finding, "%s; %s", finding->remedy, arch_releases_text(arena, *arch));
    return finding;
}

static void judge_gpus(const Subject *subject)
{
    Arena *arena = subject->findings->arena;
    const Binary *binary = &subject->file->binary;
    const char *toolkit = version_text(arena, fit_toolkit(binary));
    Misses no_image = {0}, new_ptx = {0}, old_driver = {0}, partly = {0};
    VEC_EACH (gpu, subject->gpus) {
        const FileFit fit = fit_file(binary, gpu);
        const char *name = gpu_target_name(arena, gpu), *driver = version_text(arena, gpu->driver_cuda);
        if (fit.runs == RUNS_NO_IMAGE)
            add_miss(arena, &no_image, gpu, str_format(arena, "it holds %s", code_with_functions(arena, binary)));
        else if (fit.runs == RUNS_PTX_TOO_NEW)
            add_miss(arena, &new_ptx, gpu,
                     str_format(arena, "%s needs its %s PTX from CUDA %s, but the driver reads PTX up to CUDA %s", name,
                                arch_virtual_name(arena, fit.code), toolkit, driver));
        else if (fit.runs == RUNS_DRIVER_TOO_OLD ||
                 (fit.runs == RUNS_NO_DEVICE_CODE && driver && fit_toolkit(binary).major > gpu->driver_cuda.major))
            add_miss(
                arena, &old_driver, gpu,
                str_format(arena, "it was built with CUDA %s; the driver of %s is for CUDA %s", toolkit, name, driver));
        else if (fit.runs > RUNS_NOT_LINKED && fit.absent && !fit.absent_by_design)
            add_miss(arena, &partly, gpu,
                     str_format(arena, "%zu of its %zu modules cannot run on %s", fit.absent, fit.modules, name));
    }
    report_misses(subject, FINDING_DRIVER_TOO_OLD, SEVERITY_ERROR, "needs a newer driver for", old_driver);
    report_misses(subject, FINDING_NO_KERNEL_IMAGE, SEVERITY_ERROR, "has no code for", no_image);
    report_misses(subject, FINDING_PTX_NEWER_THAN_DRIVER, SEVERITY_ERROR, "has only PTX that is too new for", new_ptx);
    Finding *mixed =
        report_misses(subject, FINDING_NO_KERNEL_IMAGE, SEVERITY_WARNING, "has only part of its code for", partly);
    VEC_EACH (module, binary->loadable.modules)
        if (mixed)
            finding_evidence(mixed, "%zu built for %s", module->count, code_names(arena, module->code));
}

static const char *unresolved_device_link(const InspectedFile *file)
{
    VEC_EACH (symbol, file->binary.device_links_needed) {
        bool defined = false;
        VEC_EACH (library, file->libraries)
            defined |= library->binary && strlist_has(library->binary->device_links_defined, *symbol);
        if (!defined)
            return *symbol;
    }
    return NULL;
}

static void judge_device_link(const Subject *subject)
{
    Arena *arena = subject->findings->arena;
    const InspectedFile *file = subject->file;
    const char *symbol = unresolved_device_link(file);
    const DeviceModule *left_out = fit_module_left_out(&file->binary);
    if (symbol || (fit_lacks_device_link(&file->binary) && !file->binary.device_links_needed.count)) {
        Finding *finding = finding_add(subject->findings, FINDING_MISSING_DEVICE_LINK, SEVERITY_ERROR,
                                       "%s holds relocatable device code that was never device-linked", file->path);
        finding_evidence(finding, "%s is undefined", symbol ? symbol : "its __cudaRegisterLinkedBinary function");
    } else if (left_out && !file->binary.device_links_needed.count) {
        Finding *finding = finding_add(subject->findings, FINDING_DLINK_ARCH_MISMATCH, SEVERITY_ERROR,
                                       "%s was device-linked for other GPUs than it was compiled for", file->path);
        finding_evidence(finding, "compiled for %s", code_names(arena, left_out->code));
        finding_evidence(finding, "linked for %s", code_names(arena, file->binary.loadable.cubins));
    }
}

static void judge_stubs(const Subject *subject)
{
    const InspectedFile *file = subject->file;
    const char *tag = file->binary.runpath.count ? "RUNPATH" : "RPATH", *stub = NULL;
    VEC_EACH (folder, file->stubs_folders)
        stub = stub ? stub : folder->stub;
    VEC_EACH (library, file->libraries)
        if (library->binary && str_starts(path_name(library->name), "libcuda.so"))
            stub = binary_is_driver_stub(library->binary) ? library->path : NULL;
    if (!stub && !file->stubs_folders.count)
        return;
    Finding *finding = finding_add(
        subject->findings, FINDING_STUB_LIBCUDA_AT_RUN, stub ? SEVERITY_ERROR : SEVERITY_WARNING,
        stub ? "%s would load the stub libcuda in place of the driver" : "%s searches a stubs folder", file->path);
    VEC_EACH (folder, file->stubs_folders)
        finding_evidence(finding, "its %s has %s", tag, folder->path);
    if (stub)
        finding_evidence(finding, "%s is a stub", stub);
    else
        finding_evidence(finding, "it fails wherever that folder has a libcuda.so.1, as some sites' have");
    if (file->stubs_folders.count)
        finding_remedy(finding, "link with -L for the stubs folder, and leave it out of -rpath");
}

static bool is_mpi(const LoadedLibrary *library)
{
    return library_mpi_family(library) != NULL;
}

static void judge_duplicates(const Subject *subject, FindingId id, Severity severity, const char *what,
                             bool (*is_of_kind)(const LoadedLibrary *))
{
    const InspectedFile *file = subject->file;
    const LoadedLibrary itself = {file->binary.soname, NULL, file->path, &file->binary};
    LoadedLibraries duplicates = {0};
    if (itself.name && is_of_kind(&itself))
        VEC_PUSH(subject->findings->arena, &duplicates, itself);
    VEC_EACH (library, file->libraries) {
        bool distinct = is_of_kind(library);
        VEC_EACH (duplicate, duplicates)
            distinct = distinct && !(duplicate->binary && library->binary &&
                                     file_id_equal(duplicate->binary->file, library->binary->file));
        if (distinct)
            VEC_PUSH(subject->findings->arena, &duplicates, *library);
    }
    if (duplicates.count < 2)
        return;
    Finding *finding =
        finding_add(subject->findings, id, severity, "%s would load %zu %s", file->path, duplicates.count, what);
    VEC_EACH (duplicate, duplicates)
        finding_evidence(finding, "%s (%s) for %s", duplicate->name,
                         duplicate->path ? duplicate->path : "not found here",
                         duplicate->wanted_by ? duplicate->wanted_by : "itself");
    finding_remedy(finding, "rebuild the files named above against one of them");
}

static void judge_versions_here(const Subject *subject)
{
    Arena *arena = subject->findings->arena;
    const InspectedFile *file = subject->file;
    const SymbolVersions needed = file->binary.versions_needed;
    VEC_EACH (library, file->libraries) {
        const bool glibc = str_equal(library->name, "libc.so.6");
        if (!library->binary || !(glibc || (file->binary.program && str_equal(library->name, "libstdc++.so.6"))))
            continue;
        const Version wanted = glibc ? needed.glibc : needed.glibcxx;
        const Version had = glibc ? library->binary->versions_defined.glibc : library->binary->versions_defined.glibcxx;
        if (version_compare(wanted, had) <= 0)
            continue;
        Finding *finding =
            finding_add(subject->findings, glibc ? FINDING_GLIBC_TOO_OLD_AT_RUN : FINDING_LIBSTDCXX_TOO_OLD_AT_RUN,
                        SEVERITY_WARNING, "%s needs %s_%s, which is not here", file->path, glibc ? "GLIBC" : "GLIBCXX",
                        version_text(arena, wanted));
        finding_evidence(finding, "%s goes up to %s", library->path, version_text(arena, had));
    }
}

static void judge_processors(const Subject *subject)
{
    const InspectedFile *file = subject->file;
    Finding *finding = NULL;
    VEC_EACH (node, subject->nodes) {
        if (!fit_cpu_differs(&file->binary, node->cpu))
            continue;
        if (!finding)
            finding = finding_add(subject->findings, FINDING_CPU_MISMATCH, SEVERITY_ERROR, "%s is for %s processors",
                                  file->path, file->binary.cpu);
        if (finding->evidence.count < FILES_SHOWN)
            finding_evidence(finding, "%s has %s", node->host ? node->host : "a saved node", node->cpu);
    }
}

static void judge_nodes(const Subject *subject)
{
    Arena *arena = subject->findings->arena;
    const Version needed = subject->file->binary.versions_needed.glibc;
    StrList hosts = {0};
    Version oldest = needed;
    VEC_EACH (node, subject->nodes) {
        if (version_compare(needed, node->glibc) <= 0)
            continue;
        strlist_push(arena, &hosts, node->host ? node->host : "a saved node");
        oldest = version_compare(node->glibc, oldest) < 0 ? node->glibc : oldest;
    }
    if (!hosts.count)
        return;
    Finding *finding =
        finding_add(subject->findings, FINDING_GLIBC_TOO_OLD_AT_RUN, SEVERITY_ERROR,
                    "%s needs a newer glibc than that of %s", subject->file->path, first_and_more(arena, hosts));
    finding_evidence(finding, "it needs GLIBC_%s; the oldest there is %s", version_text(arena, needed),
                     version_text(arena, oldest));
}

typedef struct {
    Finding *finding;
    size_t others; /* further files with this fault */
} Folded;
typedef VEC(Folded) FoldedList;

static void fold(Arena *arena, FoldedList *list, Finding *finding)
{
    VEC_EACH (first, *list) {
        if (first->finding->id == finding->id && first->finding->severity == finding->severity) {
            if (++first->others < FILES_SHOWN)
                finding_evidence(first->finding, "also: %s", finding->summary);
            return;
        }
    }
    VEC_PUSH(arena, list, (Folded){finding, 0});
}

void judge_inspection(Findings *findings, const Inspection *inspection, GpuTargets gpus, RunNodes nodes)
{
    Arena *arena = findings->arena;
    FoldedList folded = {0};
    VEC_EACH (file, inspection->files) {
        Findings own = {.arena = arena};
        const Subject subject = {&own, file, gpus, nodes};
        judge_device_link(&subject);
        judge_gpus(&subject);
        judge_stubs(&subject);
        judge_duplicates(&subject, FINDING_MIXED_MPI_LIBS, SEVERITY_ERROR, "MPI libraries", is_mpi);
        /* Two runtimes work until a stream, an event or a kernel passes from one to the other. */
        judge_duplicates(&subject, FINDING_MIXED_RUNTIME_LIBS, SEVERITY_WARNING, "CUDA runtimes",
                         library_is_cuda_runtime);
        judge_loading(&own, file, nodes.count);
        judge_processors(&subject);
        if (nodes.count)
            judge_nodes(&subject);
        else
            judge_versions_here(&subject);
        VEC_EACH (finding, own.list)
            fold(arena, &folded, *finding);
    }
    VEC_EACH (fault, folded) {
        if (fault->others >= FILES_SHOWN)
            finding_evidence(fault->finding, "and %zu more files", fault->others + 1 - FILES_SHOWN);
        VEC_PUSH(arena, &findings->list, fault->finding);
    }
    Version newest = {0};
    VEC_EACH (file, inspection->files) {
        const Version toolkit = fit_toolkit(&file->binary);
        newest = version_is_known(newest) && version_compare(toolkit, newest) <= 0 ? newest : toolkit;
    }
    VEC_EACH (node, nodes)
        if (version_is_known(newest))
            judge_unknowns(findings, SEVERITY_WARNING, node, newest);
    findings_sort(findings);
}
