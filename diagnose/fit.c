#include "diagnose/fit.h"

#include "formats/releases.h"

/* More kinds of module than this come from a library that picks its kernels, not from a forgotten flag. */
enum { MANY_MODULE_KINDS = 4 };

typedef struct {
    Runs runs;
    Arch code;
} ModuleFit;

/* From CUDA 13, PTX N.M comes with release N+4.M, which covers releases newer than the table. */
static Version release_writing(Version ptx, Version preferred)
{
    const Version known = release_of_ptx(ptx, preferred);
    return version_is_known(known) || ptx.major < 9 ? known : version_of(ptx.major + 4, ptx.minor);
}

static ModuleFit fit_module(const DeviceModule *module, const GpuTarget *gpu, bool linked)
{
    ModuleFit fit = {RUNS_NO_IMAGE};
    const ArchFit plain = arch_fit(module->code, gpu->arch, &fit.code);
    if (plain == ARCH_RUNS_NATIVELY)
        return (ModuleFit){RUNS_NATIVELY, fit.code};
    if (plain == ARCH_RUNS_BY_JIT) {
        const Version release = release_writing(module->ptx_version, gpu->driver_cuda);
        fit.runs = version_compare(release, gpu->driver_cuda) > 0 ? RUNS_PTX_TOO_NEW : RUNS_BY_JIT;
    }
    if (linked || fit.runs == RUNS_BY_JIT)
        return fit;
    VEC_EACH (lto, module->lto) {
        Arch portable = {.number = lto->number, .suffix = lto->suffix, .ptx = true};
        if (arch_fit((ArchList){&portable, 1, 1}, gpu->arch, NULL) != ARCH_CANNOT_RUN)
            fit = (ModuleFit){RUNS_AFTER_LINK, portable};
    }
    return fit;
}

/* A device link writes cubins alone. */
static bool may_be_device_link(const DeviceModule *module)
{
    return !version_is_known(module->ptx_version);
}

/* When a device link's cubins do not fit, the driver links again, if every relocatable module has code that does. */
static ModuleFit fit_relinked(const Binary *binary, const GpuTarget *gpu)
{
    ModuleFit worst = {RUNS_NO_IMAGE};
    VEC_EACH (module, binary->loadable.modules)
        if (may_be_device_link(module) && fit_module(module, gpu, true).runs == RUNS_NATIVELY &&
            !binary->loadable.link_deferred)
            return worst;
    VEC_EACH (module, binary->relocatable.modules) {
        const ModuleFit fit = fit_module(module, gpu, true);
        if (fit.runs < worst.runs || module == binary->relocatable.modules.items)
            worst = fit;
    }
    worst.runs = worst.runs == RUNS_NATIVELY ? RUNS_BY_JIT : worst.runs;
    return worst;
}

static bool covers(const DeviceModule *general, const DeviceModule *special)
{
    VEC_EACH (arch, special->code)
        if (arch_fit(general->code, arch->number, NULL) != (arch->cubin ? ARCH_RUNS_NATIVELY : ARCH_RUNS_BY_JIT) &&
            !arch_list_has(general->code, (Arch){.number = arch->number}))
            return false;
    return true;
}

typedef struct {
    const DeviceModule *module;
    ModuleFit fit;
} Judged;
typedef VEC(Judged) JudgedList;

/* A module for a few GPUs, beside one that serves both those and this GPU, is taken for a variant. */
static bool is_variant(JudgedList list, const Judged *special)
{
    VEC_EACH (general, list)
        if (general->fit.runs > special->fit.runs && general->fit.runs >= RUNS_BY_JIT &&
            covers(general->module, special->module))
            return true;
    return false;
}

static JudgedList judge_modules(Arena *arena, const Binary *binary, const GpuTarget *gpu)
{
    JudgedList list = {0};
    const bool linked = binary->kind == BINARY_LINKED;
    const ModuleFit relinked = fit_relinked(binary, gpu);
    VEC_EACH (module, binary->loadable.modules) {
        const ModuleFit fit = fit_module(module, gpu, linked);
        VEC_PUSH(arena, &list,
                 (Judged){module, fit.runs == RUNS_NO_IMAGE && may_be_device_link(module) ? relinked : fit});
    }
    if (linked && !binary->loadable.link_deferred)
        return list;
    VEC_EACH (module, binary->relocatable.modules)
        VEC_PUSH(arena, &list, (Judged){module, linked ? relinked : fit_module(module, gpu, false)});
    return list;
}

static bool picks_its_kernels(JudgedList list)
{
    const Judged *widest = list.items;
    VEC_EACH (judged, list)
        widest = judged->module->code.count > widest->module->code.count ? judged : widest;
    return list.count > MANY_MODULE_KINDS && widest->fit.runs >= RUNS_BY_JIT;
}

static FileFit sum_up(JudgedList list)
{
    FileFit file = {.absent_by_design = true};
    ModuleFit best = {0}, slowest = {0};
    const bool picks_kernels = picks_its_kernels(list);
    VEC_EACH (judged, list) {
        const ModuleFit fit = judged->fit;
        const bool runs = fit.runs >= RUNS_AFTER_LINK;
        const bool variant = fit.runs != RUNS_NATIVELY && (picks_kernels || is_variant(list, judged));
        file.modules += judged->module->count;
        file.by_jit += fit.runs == RUNS_BY_JIT ? judged->module->count : 0;
        file.absent += runs ? 0 : judged->module->count;
        file.absent_by_design &= runs || variant;
        if (fit.runs > best.runs || (fit.runs == best.runs && fit.code.number > best.code.number))
            best = fit;
        if (runs && !variant && fit.runs != RUNS_NATIVELY && (!slowest.runs || fit.runs < slowest.runs))
            slowest = fit;
    }
    file.runs = slowest.runs ? slowest.runs : best.runs;
    file.code = slowest.runs ? slowest.code : best.code;
    return file;
}

FileFit fit_file(const Binary *binary, const GpuTarget *gpu)
{
    Arena *arena = arena_new();
    FileFit fit = sum_up(judge_modules(arena, binary, gpu));
    arena_free(arena);
    /* A device link that left a module out does harm only on a GPU that takes its cubin. On others the driver
     * relinks. */
    if (fit_module_left_out(binary)) {
        const ModuleFit relinked = fit_relinked(binary, gpu);
        const bool taken = arch_fit(binary->loadable.cubins, gpu->arch, NULL) == ARCH_RUNS_NATIVELY;
        fit = (FileFit){.runs = taken || relinked.runs != RUNS_BY_JIT ? RUNS_NOT_LINKED : RUNS_BY_JIT,
                        .code = relinked.code};
    }
    if (fit_lacks_device_link(binary) || fit.runs == RUNS_NOT_LINKED)
        fit.runs = RUNS_NOT_LINKED;
    else if (fit.runs != RUNS_NO_DEVICE_CODE && fit_cpu_differs(binary, gpu->cpu))
        fit.runs = RUNS_OTHER_CPU;
    else if (fit.runs > RUNS_NO_IMAGE && version_is_known(gpu->driver_cuda) &&
             fit_toolkit(binary).major > gpu->driver_cuda.major)
        fit.runs = RUNS_DRIVER_TOO_OLD;
    return fit;
}

Version fit_toolkit(const Binary *binary)
{
    Version runtime = {0};
    VEC_EACH (name, binary->needed)
        if (str_starts(*name, "libcudart.so."))
            runtime = (Version){.major = version_parse(str_after(*name, ".so.")).major, .parts = 1};
    const Version candidates[] = {
        binary->loadable.toolkit,
        binary->relocatable.toolkit,
        release_writing(binary->loadable.ptx_version, binary->loadable.toolkit),
        release_writing(binary->relocatable.ptx_version, binary->loadable.toolkit),
        runtime,
    };
    Version newest = {0};
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (!version_is_known(newest) || version_compare(candidates[i], newest) > 0)
            newest = candidates[i];
    return newest;
}

bool fit_cpu_differs(const Binary *binary, const char *cpu)
{
    return binary->cpu && cpu && !str_equal(binary->cpu, cpu);
}

bool fit_lacks_device_link(const Binary *binary)
{
    return binary->kind == BINARY_LINKED && device_code_is_present(&binary->relocatable) &&
           !binary->loadable.cubins.count && !binary->loadable.link_deferred;
}

const DeviceModule *fit_module_left_out(const Binary *binary)
{
    if (binary->kind != BINARY_LINKED || !binary->loadable.cubins.count || binary->loadable.link_deferred)
        return NULL;
    /* Some linkers compile PTX and LTO IR when no cubin fits; a result with no function shows that this one did not. */
    const Runs enough = binary->loadable.modules.count ? RUNS_AFTER_LINK : RUNS_NATIVELY;
    VEC_EACH (module, binary->relocatable.modules) {
        bool taken = false;
        VEC_EACH (linked, binary->loadable.cubins) {
            const Runs runs = fit_module(module, &(GpuTarget){.arch = linked->number}, false).runs;
            taken |= runs >= enough || runs == RUNS_AFTER_LINK;
        }
        if (!taken)
            return module;
    }
    return NULL;
}
