/* The canaries that run on a GPU and check what it computed. */
#include "probe/canary/gpu.h"

#include "base/path.h"
#include "probe/canary/shared.h"
#include "run/machine.h"
#include "run/shortage.h"

ArchList canary_code_for_gpus(Probe *probe, ArchList wanted)
{
    const Facts *facts = probe_need(probe, STEP_ARCHS);
    ArchList buildable = {0}, code = {0};
    VEC_EACH (arch, wanted)
        if (arch_list_has(facts->archs.supported, *arch))
            arch_list_add(probe->arena, &buildable, *arch);
    VEC_EACH (gpu, facts->driver.gpus) {
        Arch best = buildable.count ? buildable.items[0] : (Arch){0};
        arch_fit(buildable, gpu->arch, &best);
        if (best.number)
            arch_list_add(probe->arena, &code, best);
    }
    return code;
}

void canary_launch_kernel(RunningCanary *canary, StrList argv)
{
    enum { OUT_OF_MEMORY = 2, DEVICE_BUSY = 46, MPS_CONNECTION_FAILED = 805 };
    Arena *arena = canary->probe->arena;
    Command command = probe_command(canary->probe, argv);
    /* The driver reserves far more addresses than any compiler, so under ulimit -v a launch may fail where builds work.
     * A shortage that the scheduler sees leaves the whole run without a verdict. That is right only if the launch is
     * required, or for PyTorch, whose import needs as many addresses. */
    command.runs_once = !workload_requires(&canary->probe->workload, CAPABILITY_GPU | CAPABILITY_TORCH) &&
                        machine_limit(arena, RESOURCE_ADDRESS_SPACE).text;
    if (canary_run_command(canary, &command))
        return;
    Error shortage = {0};
    const int error = canary_cuda_error(&canary->result);
    if (command.runs_once && !shortage_ruled_out(arena, canary->result.failure, &shortage))
        canary_skip(canary, SKIP_UNABLE, "%s", shortage.message);
    else if (error == OUT_OF_MEMORY || error == DEVICE_BUSY || error == MPS_CONNECTION_FAILED)
        canary_skip(canary, SKIP_UNABLE, "the GPU is busy: %s", canary->result.reason);
}

static void build_and_run(RunningCanary *canary, ArchList code, StrList options)
{
    Probe *probe = canary->probe;
    Arena *arena = probe->arena;
    StrList flags = strlist_copy(arena, options);
    strlist_extend(arena, &flags, arch_gencodes(arena, code));
    STRLIST_ADD(arena, &flags, probe_source(probe, "kernels.cu"), probe_source(probe, "main.c"), "-o",
                canary->result.name);
    if (canary_run_unless_blocked(canary, CANARY_DYNAMIC_PARALLELISM, nvcc_link_command(probe, flags)))
        canary_launch_kernel(canary, STRLIST(arena, path_join(arena, probe->folder, canary->result.name), "launch"));
}

static void kernel_runs(Probe *probe, RunningCanary *canary)
{
    if (!canary_has_gpu(canary) || !canary_after(canary, CANARY_HOST_COMPILER))
        return;
    const ArchFacts *archs = &probe_need(probe, STEP_ARCHS)->archs;
    const ArchList code = archs->wanted.count ? archs->wanted : archs->for_torch;
    build_and_run(canary, canary_code_for_gpus(probe, code), (StrList){0});
}

/* The device link needs a cubin, so this cannot lean on PTX as a plain kernel can. */
static void nested_launch_runs(Probe *probe, RunningCanary *canary)
{
    if (!canary_has_gpu(canary) || !canary_after(canary, CANARY_CUDADEVRT))
        return;
    const Facts *facts = probe_need(probe, STEP_ARCHS);
    ArchList code = canary_code_for_gpus(probe, facts->archs.wanted);
    VEC_EACH (gpu, facts->driver.gpus) {
        const Arch native = {.number = gpu->arch, .cubin = true};
        if (!facts->archs.wanted.count && arch_list_has(facts->archs.supported, native))
            arch_list_add(probe->arena, &code, native);
        if (arch_fit(code, gpu->arch, NULL) != ARCH_RUNS_NATIVELY) {
            canary_skip(canary, facts->archs.wanted.count ? SKIP_LEFT_OUT : SKIP_UNABLE, "no cubin is built for sm_%d",
                        gpu->arch);
            return;
        }
    }
    build_and_run(canary, code, STRLIST(probe->arena, "-rdc=true", "-DWITH_NESTED_LAUNCH"));
    if (canary->result.status == CANARY_FAIL)
        canary_after(canary, CANARY_GPU_KERNEL);
}

bool canary_lacks_gpu(const Probe *probe)
{
    return canary_gpu_obstacle(probe) != NULL;
}

const CanaryKind gpu_canaries[] = {
    {.id = CANARY_GPU_KERNEL,
     .name = "gpu-kernel",
     .title = "run a kernel on the GPU",
     .run = kernel_runs,
     .area = AREA_GPU,
     .depth = DEPTH_RUN,
     .capability = CAPABILITY_GPU,
     .priority = PRIORITY_LONGEST,
     .is_ruled_out = canary_lacks_gpu},
    {.id = CANARY_GPU_DYNAMIC_PARALLELISM,
     .name = "gpu-dynamic-parallelism",
     .title = "run dynamic parallelism on the GPU",
     .run = nested_launch_runs,
     .area = AREA_GPU,
     .depth = DEPTH_RUN,
     .capability = CAPABILITY_GPU,
     .priority = PRIORITY_LONGEST,
     .is_ruled_out = canary_lacks_gpu},
    {0},
};
