#include "probe/steps.h"

#include "base/path.h"

#include <string.h>

/* Adds each name that follows `prefix` in the text. */
static void add_names(Arena *arena, const char *text, const char *prefix, bool suffixed_only, ArchList *list)
{
    while ((text = str_after(text, prefix))) {
        Arch arch;
        const char *name = str_slice(arena, text, strspn(text, "0123456789af"));
        if (arch_parse_one(name, &arch) &&
            (!suffixed_only || (arch.suffix && arch_list_has(*list, (Arch){arch.number}))))
            arch_list_add(arena, list, arch);
    }
}

static const char *ask_nvcc(Probe *probe, const char *option)
{
    const NvccFacts *nvcc = &probe->facts.nvcc;
    const char *program = path_is_program(nvcc->program) ? nvcc->program : nvcc->place.path;
    /* The answer depends on the program alone, and bad flags must not spoil it. */
    Command command = probe_command(probe, STRLIST(probe->arena, program, option));
    command.env = env_without_prefix(probe->arena, command.env, "NVCC_");
    const Run *run = probe_ask_once(probe, strlist_join(probe->arena, command.argv, " "), &command);
    return run_passed(run) ? run->output : "";
}

static ArchList supported_archs(Probe *probe)
{
    ArchList supported = {0};
    if (!version_is_known(probe->facts.nvcc.version))
        return supported;
    add_names(probe->arena, ask_nvcc(probe, "--list-gpu-code"), "sm_", false, &supported);
    /* The list leaves the a and f forms out, and old toolkits have no list. */
    const char *help = ask_nvcc(probe, "--help");
    const char *values = str_after(help, "--gpu-code <");
    add_names(probe->arena, values ? values : help, "'sm_", supported.count > 0, &supported);
    return supported;
}

static void add_gpus(Arena *arena, GpuList gpus, ArchList *list)
{
    VEC_EACH (gpu, gpus)
        if (gpu->arch)
            arch_list_add(arena, list, (Arch){.number = gpu->arch, .cubin = true});
}

/* If it is unknown which GPUs are hidden, assume those that the toolkit cannot build for. */
static GpuList gpus_here(Probe *probe)
{
    const DriverFacts *driver = &probe_need(probe, STEP_DRIVER)->driver;
    GpuList buildable = {0};
    VEC_EACH (gpu, driver->gpus)
        if (arch_list_has(probe->facts.archs.supported, (Arch){.number = gpu->arch}))
            VEC_PUSH(probe->arena, &buildable, *gpu);
    return driver->some_may_be_hidden && buildable.count ? buildable : driver->gpus;
}

/* Without TORCH_CUDA_ARCH_LIST, PyTorch's builder takes the GPUs here, with PTX for the newest. */
static ArchList archs_for_torch(Probe *probe)
{
    const char *value = env_get(probe->stack.env, TORCH_ARCH_VARIABLE);
    const ArchRequest listed = arch_setting_for_torch(probe->arena, value, &probe->facts.torch.dialect).request;
    ArchList list = listed.named;
    if (str_is_empty(value) || listed.native) {
        add_gpus(probe->arena, gpus_here(probe), &list);
        if (list.count)
            list.items[list.count - 1].ptx = true;
    }
    return list;
}

void probe_archs(Probe *probe)
{
    Arena *arena = probe->arena;
    const ArchRequest *asked = &probe->workload.archs;
    ArchFacts *archs = &probe->facts.archs;
    probe_need(probe, STEP_NVCC);
    archs->supported = supported_archs(probe);
    if (workload_requires(&probe->workload, CAPABILITY_TORCH))
        archs->for_torch = archs_for_torch(probe);
    VEC_EACH (arch, asked->named)
        arch_list_add(arena, &archs->wanted, *arch);
    /* As nvcc's own -arch=all: every cubin, and PTX for the newest major version. */
    Arch newest = {0};
    VEC_EACH (arch, archs->supported) {
        const bool major = !arch->suffix && (arch->number % 10 == 0 || arch == archs->supported.items);
        if (asked->all || (asked->all_major && major))
            arch_list_add(arena, &archs->wanted, (Arch){.number = arch->number, .suffix = arch->suffix, .cubin = true});
        if (major)
            newest = (Arch){.number = arch->number, .ptx = true};
    }
    if ((asked->all || asked->all_major) && newest.number)
        arch_list_add(arena, &archs->wanted, newest);
    if (asked->native) {
        add_gpus(arena, gpus_here(probe), &archs->wanted);
        VEC_EACH (node, probe->workload.against)
            add_gpus(arena, node->gpus, &archs->wanted);
    }
}
