#include "cli/subcommand.h"
#include "formats/releases.h"
#include "probe/observe.h"
#include "report/inspection.h"
#include "report/tree.h"

enum { OLDEST_CURRENT_ARCH = 75, HIGHEST_ARCH = 999, DRIVER_TIMEOUT = 20 };

/* The GPUs that the newest known release builds for. */
static void add_current_gpus(Arena *arena, bool majors_only, ArchList *archs)
{
    for (int number = OLDEST_CURRENT_ARCH; number <= HIGHEST_ARCH; number++) {
        const ReleaseRange range = release_range_of((Arch){.number = number});
        if (version_is_known(range.first) && !version_is_known(range.last) &&
            (!majors_only || number % 10 == 0 || number == OLDEST_CURRENT_ARCH))
            arch_list_add(arena, archs, (Arch){.number = number});
    }
}

/* This machine, as if it had been saved and given to --against. */
static bool add_this_machine(Invocation *invocation, RunNodes *nodes)
{
    Arena *arena = invocation->arena;
    Workspace workspace;
    if (!workspace_open(&workspace, arena, invocation->env, 1, DRIVER_TIMEOUT, &invocation->error))
        return false;
    const DriverFacts driver = observe_driver(&workspace, invocation->env);
    workspace_close(&workspace);
    VEC_PUSH(arena, nodes, driver_node(&driver, tree_get_text(invocation->report, "host")));
    return driver.gpus.count || error_set(&invocation->error, ERROR_INPUT,
                                          "--arch native needs a GPU, and nvidia-smi shows none (%s); name the GPU, as "
                                          "in --arch sm_80, or use --against",
                                          driver.hidden.count ? "CUDA_VISIBLE_DEVICES hides them"
                                          : driver.query      ? run_first_error(arena, driver.query)
                                                              : "it is not installed");
}

static bool choose_gpus(Invocation *invocation, GpuTargets *gpus)
{
    Arena *arena = invocation->arena;
    ArchRequest request = {0};
    VEC_EACH (list, invocation->options.arch)
        if (!arch_parse(arena, *list, &request, &invocation->error))
            return false;
    if (request.all || request.all_major)
        add_current_gpus(arena, !request.all, &request.named);
    RunNodes nodes = {0};
    if (request.native && !add_this_machine(invocation, &nodes))
        return false;
    VEC_EACH (node, invocation->against)
        VEC_PUSH(arena, &nodes, *node);
    *gpus = gpu_targets(arena, request.named, nodes);
    return true;
}

static Status run_inspect(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    GpuTargets gpus = {0};
    Inspection inspection = {0};
    const InspectionJob job = {invocation->env, invocation->options.python};
    if (!invocation->options.operands.count)
        return usage_error(invocation, "'inspect' needs a program, a library, an object, an archive or a folder");
    if (!choose_gpus(invocation, &gpus) ||
        !inspection_read(arena, &job, invocation->options.operands, &inspection, &invocation->error))
        return error_status(invocation);
    Findings findings = {.arena = arena};
    judge_inspection(&findings, &inspection, gpus, invocation->against);
    report_add_inspection(arena, invocation->report, "files", &inspection, gpus);
    json_object_set_new(invocation->report, "findings", tree_findings(&findings));
    return conclude(invocation, !findings_fail(&findings, invocation->options.strict));
}

const Subcommand subcommand_inspect = {
    .name = "inspect",
    .topic = TOPIC_CHECK,
    .summary = "List the device code, CUDA runtime and MPI in built files, and the GPUs that they run on.",
    .operands = "FILE|FOLDER...",
    .example = "cucanary inspect --arch A100,H100 build/",
    .options = OPTIONS_OUTPUT | OPTIONS_GPUS | OPTIONS_PYTHON | OPTIONS_STRICT,
    .run = run_inspect,
    .render = page_inspection,
};
