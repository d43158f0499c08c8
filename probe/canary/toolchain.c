/* The canaries that need no C++ compilation. They take a tenth of a second each, and are all that --quick runs. */
#include "probe/canary/shared.h"

#include "base/path.h"

static void nvcc_starts(Probe *probe, RunningCanary *canary)
{
    const NvccFacts *nvcc = &probe_need(probe, STEP_NVCC)->nvcc;
    if (!nvcc->place.path)
        canary_skip(canary, SKIP_BLOCKED, "no nvcc");
    else if (canary_record(canary, nvcc->run) && !nvcc->dryrun.commands.count)
        canary_fail(canary, "%s printed no commands for --dryrun, so it is not an nvcc", nvcc->place.path);
}

/* The other canaries get a private TMPDIR, so that a bad one cannot hide other faults. */
static void tmpdir_is_usable(Probe *probe, RunningCanary *canary)
{
    static const char *const problems[] = {
        [TMPDIR_EMPTY_NAME] = "cannot be written to, and TMPDIR is set but empty",
        [TMPDIR_BAD_NAME] = "has a comma, a quote, $ or ` in its name",
        [TMPDIR_MISSING] = "is not a folder",
        [TMPDIR_READ_ONLY] = "cannot be written to",
        [TMPDIR_FULL] = "is full",
    };
    const TmpdirFacts *tmpdir = &probe_need(probe, STEP_SYSTEM)->tmpdir;
    canary_pass(canary);
    if (!tmpdir->works)
        canary_fail(canary, "%s %s", tmpdir->path, problems[tmpdir->state]);
}

static void host_compiler_is_accepted(Probe *probe, RunningCanary *canary)
{
    const HostFacts *host = &probe_need(probe, STEP_HOST)->host;
    const Compiler *compiler = &host->compiler;
    if (!compiler->run || host->missing_linker)
        canary_fail(canary, "%s: not found", compiler->run ? host->missing_linker : compiler->command);
    else if (canary_record(canary, compiler->run) && compiler->accepted != ANSWER_UNKNOWN && !host->check_disabled)
        canary_record(canary, compiler->acceptance_run);
}

static void assembler_knows_cpu(Probe *probe, RunningCanary *canary)
{
    const Facts *facts = probe_need(probe, STEP_HOST);
    if (facts->host.compiler.vendor != VENDOR_GCC) {
        canary_skip(canary, SKIP_UNABLE, "only gcc uses a separate assembler");
        return;
    }
    const char *native = str_equal(probe_need(probe, STEP_SYSTEM)->os.cpu, "x86_64") ? "-march=native" : "-mcpu=native";
    canary_run(canary, STRLIST(probe->arena, facts->host.compiler.path, "-x", "c", "-O3", native, "-c",
                               probe_source(probe, "vector_loop.c"), "-o", "vector_loop.o"));
}

static bool mixes_two_releases(Probe *probe)
{
    const Facts *facts = probe_need(probe, STEP_HOST);
    bool foreign = version_release_differs(facts->headers.version, facts->nvcc.version);
    probe_need(probe, STEP_TOOLS);
    for (const Tool *tool = facts->tools; tool < facts->tools + TOOL_COUNT; tool++)
        foreign |= version_release_differs(tool->version, facts->nvcc.version);
    return foreign;
}

static void runtime_links(Probe *probe, RunningCanary *canary)
{
    /* A full program proves this too, at no further cost. */
    if (probe->workload.depth >= DEPTH_COMPILE && canary_need(probe, CANARY_CUDADEVRT)->status == CANARY_PASS &&
        canary_need(probe, PRODUCT_FULL_PROGRAM)->status == CANARY_PASS) {
        canary_adopt(canary, canary_need(probe, PRODUCT_FULL_PROGRAM));
        return;
    }
    const StrList link = STRLIST(probe->arena, "-nodlink", probe_source(probe, "runtime.c"), "-o", "runtime");
    /* Some mixes of two releases build and some do not, and only a kernel tells which. */
    if (canary_run(canary, nvcc_link_command(probe, link)) && probe->workload.depth == DEPTH_QUICK &&
        mixes_two_releases(probe))
        canary_run(canary, NVCC_COMMAND(probe, canary_lead_gencode(probe), "-c", probe_source(probe, "kernels.cu"),
                                        "-o", "mixed.o"));
}

/* Assembles PTX that calls into libcudadevrt, and device-links it if `link` is set. No host compiler is involved. */
static StrList device_runtime_command(Probe *probe, ArchList archs, bool link, const char *output)
{
    StrList argv = NVCC_COMMAND(probe, "-rdc=true", "-fatbin", probe_source(probe, "device_runtime.ptx"), "-o", output,
                                link ? "-dlink" : NULL);
    VEC_EACH (arch, archs)
        strlist_extend(probe->arena, &argv,
                       arch_gencodes(probe->arena, (ArchList){&(Arch){arch->number, arch->suffix, .cubin = true}, 1}));
    return argv;
}

static void device_runtime_links(Probe *probe, RunningCanary *canary)
{
    Arch lead = canary_lead_arch(probe);
    canary_run(canary, device_runtime_command(probe, (ArchList){&lead, 1}, true, "device_runtime.fatbin"));
}

static void build_archs(RunningCanary *canary, ArchList archs, bool link)
{
    Probe *probe = canary->probe;
    if (!archs.count)
        return;
    const Run *together = probe_run_command(probe, device_runtime_command(probe, archs, link, "archs.fatbin"));
    if (run_passed(together) || together->end != RUN_EXITED) {
        canary_record(canary, together);
        return;
    }
    VEC_EACH (arch, archs)
        if (!canary_run(canary, device_runtime_command(probe, (ArchList){arch, 1}, link, "archs.fatbin")))
            arch_list_add(probe->arena, &canary->result.failed_archs, *arch);
}

static void architectures_build(Probe *probe, RunningCanary *canary)
{
    Arena *arena = probe->arena;
    const ArchFacts *archs = &probe_need(probe, STEP_ARCHS)->archs;
    const Canary *device_link = canary_need(probe, CANARY_CUDADEVRT);
    if (!archs->wanted.count) {
        canary->result.title =
            str_format(arena, "the default architecture, %s", arch_name(arena, canary_lead_arch(probe)));
        if (canary_after(canary, CANARY_CUDADEVRT))
            canary_adopt(canary, device_link);
        return;
    }
    /* Healthy x86-64 toolkits have no device runtime for Tegra, which "all" includes. So only an architecture that was
     * asked for by name must have one. */
    ArchList linked = {0}, assembled = {0};
    VEC_EACH (arch, archs->wanted) {
        const bool demanded =
            arch_list_has(probe->workload.archs.named, *arch) || canary_has_device_runtime(probe, *arch);
        arch_list_add(arena, demanded && arch->cubin && device_link->status == CANARY_PASS ? &linked : &assembled,
                      *arch);
    }
    const StrList names = arch_list_names(arena, archs->wanted);
    canary->result.title = names.count > 4 ? str_format(arena, "%zu architectures, %s to %s", names.count,
                                                        names.items[0], names.items[names.count - 1])
                                           : str_format(arena, "architecture%s %s", names.count > 1 ? "s" : "",
                                                        strlist_join(arena, names, ", "));
    build_archs(canary, linked, true);
    build_archs(canary, assembled, false);
}

/* nvlink loads libnvvm as soon as it is given -dlto, whether or not an input needs it. */
static void lto_library_loads(Probe *probe, RunningCanary *canary)
{
    if (version_compare(probe->facts.nvcc.version, version_of(11, 2)) < 0 && !canary->result.required) {
        canary_skip(canary, SKIP_UNABLE, "device LTO came with CUDA 11.2");
        return;
    }
    const Canary *peer = canary_need(probe, PRODUCT_PEER_OBJECT);
    if (!canary_after(canary, PRODUCT_PEER_OBJECT))
        return;
    canary_run(canary, NVCC_COMMAND(probe, canary_lead_gencode(probe), "-dlink", "-fatbin", "-dlto", peer->product,
                                    "-o", "lto_library.fatbin"));
    /* Having loaded libnvvm, nvlink warns that no input has LTO code, and the user's -Werror makes that fatal. */
    if (str_contains(canary->result.reason, "no LTO objects"))
        canary_pass(canary);
    if (!canary->result.required && str_contains(canary->result.reason, "cannot be combined"))
        canary_skip(canary, SKIP_UNABLE, "your nvcc flags rule it out: %s", canary->result.reason);
}

const CanaryKind toolchain_canaries[] = {
    {.id = CANARY_NVCC,
     .name = "nvcc",
     .title = "nvcc starts",
     .run = nvcc_starts,
     .area = AREA_CUDA,
     .depth = DEPTH_QUICK,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_FIRST,
     .suspects_compiler = true,
     .output_is_facts = true},
    {.id = CANARY_TMPDIR,
     .name = "tmpdir",
     .title = "temporary folder",
     .run = tmpdir_is_usable,
     .area = AREA_MACHINE,
     .depth = DEPTH_QUICK,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_LAST},
    {.id = CANARY_HOST_COMPILER,
     .name = "host-compiler",
     .title = "host compiler accepted",
     .run = host_compiler_is_accepted,
     .area = AREA_CUDA,
     .depth = DEPTH_QUICK,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_NORMAL,
     .after = {CANARY_NVCC},
     .suspects_compiler = true,
     .output_is_facts = true},
    {.id = CANARY_ASSEMBLER,
     .name = "assembler",
     .title = "assembler knows this CPU",
     .run = assembler_knows_cpu,
     .area = AREA_MACHINE,
     .depth = DEPTH_QUICK,
     .capability = CAPABILITY_OPTIONAL,
     .priority = PRIORITY_LAST,
     .after = {CANARY_HOST_COMPILER}},
    {.id = CANARY_CUDART,
     .name = "cudart",
     .title = "link with libcudart",
     .run = runtime_links,
     .area = AREA_CUDA,
     .depth = DEPTH_QUICK,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_NORMAL,
     .after = {CANARY_HOST_COMPILER}},
    {.id = CANARY_CUDADEVRT,
     .name = "cudadevrt",
     .title = "device link with libcudadevrt",
     .run = device_runtime_links,
     .area = AREA_CUDA,
     .depth = DEPTH_QUICK,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_NORMAL,
     .after = {CANARY_NVCC}},
    {.id = CANARY_ARCHITECTURES,
     .name = "architectures",
     .title = "architectures",
     .run = architectures_build,
     .area = AREA_CUDA,
     .depth = DEPTH_QUICK,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_NORMAL,
     .after = {CANARY_NVCC}},
    {.id = CANARY_LTO_LIBRARY,
     .name = "lto-library",
     .title = "nvlink loads libnvvm",
     .run = lto_library_loads,
     .area = AREA_CUDA,
     .depth = DEPTH_QUICK,
     .capability = CAPABILITY_LTO,
     .priority = PRIORITY_NORMAL,
     .after = {CANARY_NVCC}},
    {0},
};
