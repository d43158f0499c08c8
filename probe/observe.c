#include "probe/observe.h"

#include "base/file.h"
#include "probe/canary/running.h"
#include "probe/steps.h"

#include <string.h>

static void probe_system(Probe *probe)
{
    probe->facts.os = os_read(probe->arena);
    probe->facts.tmpdir = tmpdir_read(probe->arena, probe->stack.env);
}

static void probe_source_tree(Probe *probe)
{
    if (!probe->workload.source)
        return;
    /* The scan does not yield, so the compilers get under way first. */
    probe_need(probe, STEP_HOST);
    probe->facts.source =
        project_faults(probe->arena, probe->stack.env, probe->workload.source, &probe->workload.project);
}

static const StepKind steps[STEP_COUNT] = {
    [STEP_SYSTEM] = {.name = "system", .run = probe_system, .priority = PRIORITY_NORMAL},
    [STEP_TORCH] = {.name = "torch", .run = probe_torch, .priority = PRIORITY_FIRST},
    [STEP_NVCC] = {.name = "nvcc --dryrun", .run = probe_nvcc_and_profile, .priority = PRIORITY_FIRST},
    [STEP_TOOLS] = {.name = "tool versions", .run = probe_tools, .priority = PRIORITY_LAST},
    [STEP_ARCHS] = {.name = "supported architectures", .run = probe_archs, .priority = PRIORITY_LONGEST},
    [STEP_HOST] = {.name = "host compiler", .run = probe_host, .priority = PRIORITY_LONGEST},
    [STEP_OTHER_COMPILERS] = {.name = "other compilers",
                              .run = probe_other_compilers,
                              .priority = PRIORITY_NORMAL,
                              .on_demand = true},
    [STEP_BUILD_TOOLS] = {.name = "the build's own tools", .run = probe_build_tools, .priority = PRIORITY_NORMAL},
    [STEP_CMAKE] = {.name = "CMake's version", .run = probe_cmake, .priority = PRIORITY_NORMAL},
    [STEP_LIBRARIES] = {.name = "libraries", .run = probe_libraries, .priority = PRIORITY_NORMAL},
    [STEP_REFERENCES] = {.name = "toolkit variables", .run = probe_references, .priority = PRIORITY_LAST},
    [STEP_PACKAGES] = {.name = "packages", .run = probe_packages, .priority = PRIORITY_LAST},
    [STEP_DRIVER] = {.name = "driver", .run = probe_driver, .priority = PRIORITY_LONGEST},
    [STEP_MPI] = {.name = "MPI", .run = probe_mpi, .priority = PRIORITY_LONG},
    [STEP_SOURCE] = {.name = "source tree", .run = probe_source_tree, .priority = PRIORITY_LAST},
    [STEP_NEEDS] = {.name = "the project's needs", .run = probe_needs, .priority = PRIORITY_LAST},
    [STEP_INSTALLED] = {.name = "fixes in place", .run = probe_installed, .priority = PRIORITY_LAST},
    [STEP_MODULES] = {.name = "loaded modules", .run = probe_loaded_modules, .priority = PRIORITY_LAST},
};

/* In the order of the report. */
static const CanaryKind *const canary_tables[] = {toolchain_canaries,    build_canaries,     compiler_canaries,
                                                  build_system_canaries, requested_canaries, offload_canaries,
                                                  mpi_canaries,          gpu_canaries,       torch_canaries};

static void start_canaries(Probe *probe)
{
    for (size_t i = 0; i < COUNT_OF(canary_tables); i++)
        for (const CanaryKind *kind = canary_tables[i]; kind->run; kind++)
            VEC_PUSH(probe->arena, &probe->kinds, kind);
    VEC_EACH (listed, probe->kinds) {
        const CanaryKind *kind = *listed;
        if (kind->is_product || (kind->on_request && !workload_requires(&probe->workload, kind->capability)))
            continue;
        const StrList variants = kind->variants ? kind->variants(probe) : (StrList){0};
        VEC_EACH (variant, variants)
            canary_start_kind(probe, kind, *variant);
        if (!kind->variants)
            canary_start_kind(probe, kind, NULL);
    }
}

static void gather(void *context)
{
    Probe *probe = context;
    for (StepId id = 0; id < STEP_COUNT; id++)
        if (!steps[id].on_demand)
            probe_start(probe, id);
    if (probe->workload.depth > DEPTH_FACTS)
        start_canaries(probe);
    for (StepId id = 0; id < STEP_COUNT; id++)
        if (!steps[id].on_demand)
            probe_need(probe, id);
    bool suspects_compiler = false;
    /* By index, since a canary that we wait for may start a product and so grow the list. */
    for (size_t i = 0; i < probe->started.count; i++) {
        const RunningCanary *canary = probe->started.items[i];
        task_wait(canary->task);
        suspects_compiler |= canary->kind->suspects_compiler && canary->result.status == CANARY_FAIL;
    }
    if (suspects_compiler)
        probe_need(probe, STEP_OTHER_COMPILERS);
    if (probe->workload.depth > DEPTH_FACTS)
        probe_paths(probe);
}

static const Observation *freeze(const Probe *probe, Task *task)
{
    Observation *observation = ARENA_NEW(probe->arena, Observation);
    *observation = (Observation){.stack = probe->stack,
                                 .workload = probe->workload,
                                 .facts = probe->facts,
                                 .folder = probe->folder,
                                 .something_timed_out = probe->something_timed_out,
                                 .critical_path = task_critical_path(task)};
    observation->critical_path.count--; /* its last span is only `gather` waking up */
    VEC_EACH (listed, probe->started) {
        const CanaryKind *kind = (*listed)->kind;
        Canary *canary = &(*listed)->result;
        canary->ruled_out = canary->status == CANARY_SKIP && kind->is_ruled_out && kind->is_ruled_out(probe);
        Canaries *list = kind->is_product ? &observation->products : &observation->canaries;
        VEC_PUSH(probe->arena, list, canary);
    }
    return observation;
}

const Observation *observe(Workspace *workspace, Stack stack, const Workload *workload)
{
    Arena *arena = workspace->arena;
    Workload whole = *workload;
    whole.required |= environment_requirements(arena, stack.env);
    const Probe initial = {.workspace = workspace,
                           .arena = arena,
                           .stack = stack,
                           .workload = whole,
                           .folder = workspace_new_path(workspace, "build"),
                           .env = environment_for_tools(workspace, stack.env)};
    Probe *probe = memcpy(ARENA_NEW(arena, Probe), &initial, sizeof initial);
    for (StepId id = 0; id < STEP_COUNT; id++)
        probe->steps[id] = (Step){.probe = probe, .kind = &steps[id]};
    folder_make(arena, probe->folder, &workspace->error);
    Task *task = task_start(workspace->scheduler, "end", PRIORITY_NORMAL, gather, probe);
    task_wait(task);
    scheduler_has_resources(workspace->scheduler, &workspace->error);
    return freeze(probe, task);
}
