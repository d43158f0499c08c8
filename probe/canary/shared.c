#include "probe/canary/shared.h"

#include "base/scratch.h"

#include <string.h>

bool canary_has_device_runtime(Probe *probe, Arch arch)
{
    const RuntimeLibrary *used = runtime_library_used(probe_need(probe, STEP_LIBRARIES)->libraries.cudadevrt);
    return !used || used->damaged || arch_list_has(used->archs, (Arch){.number = arch.number});
}

Arch canary_lead_arch(Probe *probe)
{
    enum { FIRST_WITH_DYNAMIC_PARALLELISM = 35 };
    const ArchRequest *asked = &probe->workload.archs;
    int number = probe_need(probe, STEP_NVCC)->nvcc.default_arch;
    /* The newest architecture that is asked for puts the most demands on the compiler's front end. */
    if (asked->named.count || asked->native || asked->all || asked->all_major) {
        const ArchFacts *archs = &probe_need(probe, STEP_ARCHS)->archs;
        VEC_EACH (arch, archs->wanted)
            if (arch_list_has(archs->supported, *arch) && canary_has_device_runtime(probe, *arch))
                number = arch->number;
    }
    return (Arch){.number = number > FIRST_WITH_DYNAMIC_PARALLELISM ? number : FIRST_WITH_DYNAMIC_PARALLELISM,
                  .cubin = true};
}

const char *canary_lead_gencode(Probe *probe)
{
    return arch_gencodes(probe->arena, (ArchList){(Arch[]){canary_lead_arch(probe)}, 1}).items[0];
}

const Canary *canary_best_object(Probe *probe)
{
    const Canary *full = canary_need(probe, PRODUCT_FULL_OBJECT);
    const bool links = full->status == CANARY_PASS && canary_need(probe, CANARY_CUDADEVRT)->status == CANARY_PASS;
    return links ? full : canary_need(probe, PRODUCT_BARE_OBJECT);
}

StrList canary_cuda_objects(RunningCanary *canary)
{
    Probe *probe = canary->probe;
    if (!canary_after(canary, CANARY_HOST_COMPILER))
        return (StrList){0};
    const Canary *object = canary_best_object(probe), *peer = canary_need(probe, PRODUCT_PEER_OBJECT);
    if (object->id == PRODUCT_BARE_OBJECT || peer->status != CANARY_PASS)
        if (!canary_after(canary, CANARY_RDC))
            return (StrList){0};
    return STRLIST(probe->arena, object->product, peer->product);
}

StrList canary_runtime_flags(Probe *probe)
{
    const Dryrun *dryrun = &probe_need(probe, STEP_NVCC)->nvcc.dryrun;
    const StrList link = dryrun->commands.count ? dryrun->commands.items[dryrun->commands.count - 1] : (StrList){0};
    StrList flags = {0};
    VEC_EACH (word, link)
        if (str_starts(*word, "-L") || str_starts(*word, "-l"))
            strlist_push(probe->arena, &flags, *word);
    return flags;
}

const char *canary_newest_standard(const Workload *workload)
{
    const char *newest = NULL;
    VEC_EACH (standard, workload->standards)
        if (!newest || strcmp(*standard, newest) > 0)
            newest = *standard;
    return newest;
}

const char *canary_gpu_obstacle(const Probe *probe)
{
    const DriverFacts *driver = &probe->facts.driver;
    if (probe->stack.in_root)
        return "an image has no GPU of its own";
    if (!driver->gpus.count && driver->hidden.count)
        return "CUDA_VISIBLE_DEVICES hides every GPU";
    if (!driver->gpus.count)
        return driver->version_text ? "the driver shows no GPU" : "no driver here";
    if (driver->exclusive)
        return "a GPU is in exclusive or prohibited mode, and a context of ours could lock a job out";
    return folder_is_noexec(probe->folder) ? "no temporary folder allows programs to run" : NULL;
}

bool canary_has_gpu(RunningCanary *canary)
{
    Probe *probe = canary->probe;
    probe_need(probe, STEP_DRIVER);
    const char *obstacle = canary_gpu_obstacle(probe);
    if (obstacle)
        canary_skip(canary, probe->stack.in_root ? SKIP_LEFT_OUT : SKIP_UNABLE, "%s", obstacle);
    return !obstacle;
}
