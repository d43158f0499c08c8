/* The canaries for the C and C++ compilers that a build picks beside nvcc. */
#include "probe/canary/shared.h"

#include "base/path.h"
#include "base/scratch.h"

/* Here the user's compiler cache stays on, since a broken one breaks the build. It cannot have a result to reuse: each
 * run has another folder, which goes into the debug information. */
static bool run_compiler(RunningCanary *canary, StrList compiler, StrList arguments)
{
    Probe *probe = canary->probe;
    Command command = probe_command(probe, strlist_copy(probe->arena, compiler));
    strlist_extend(probe->arena, &command.argv, arguments);
    command.env = env_with(probe->arena, command.env, "CCACHE_DISABLE", env_get(probe->stack.env, "CCACHE_DISABLE"));
    return canary_run_command(canary, &command);
}

static StrList if_nvcc_is_cached(const Probe *probe)
{
    return STRLIST(probe->arena, path_name(nvcc_locate(probe->arena, probe->stack.env, probe->stack.nvcc).cache));
}

/* The other canaries bypass the cache, since a cache takes only the commands that builds usually give. */
static void cache_runs_nvcc(Probe *probe, RunningCanary *canary)
{
    const NvccFacts *nvcc = &probe->facts.nvcc;
    StrList arguments = STRLIST(probe->arena, "-g", "-c", probe_source(probe, "kernels.cu"), "-o", "cached.o");
    if (nvcc->ccbin)
        STRLIST_ADD(probe->arena, &arguments, "-ccbin", nvcc->ccbin);
    if (nvcc->place.cache)
        run_compiler(canary, STRLIST(probe->arena, nvcc->place.cache_link), arguments);
    else
        canary_skip(canary, SKIP_BLOCKED, "PyTorch's builder runs nvcc without it");
}

static bool run_program(RunningCanary *canary, const char *program)
{
    Probe *probe = canary->probe;
    return folder_is_noexec(probe->folder) ||
           canary_run(canary, STRLIST(probe->arena, path_join(probe->arena, probe->folder, program)));
}

static void c_builds(Probe *probe, RunningCanary *canary)
{
    Arena *arena = probe->arena;
    const StrList cc = probe_need(probe, STEP_BUILD_TOOLS)->build.cc.command;
    if (run_compiler(canary, cc, STRLIST(arena, "-g", probe_source(probe, "plain.c"), "-o", "plain-c")))
        run_program(canary, "plain-c");
}

static void cxx_builds(Probe *probe, RunningCanary *canary)
{
    Arena *arena = probe->arena;
    const StrList cxx = probe_need(probe, STEP_BUILD_TOOLS)->build.cxx.command;
    canary->result.product = "cxx.o";
    if (run_compiler(canary, cxx,
                     STRLIST(arena, "-g", "-fPIC", "-c", probe_source(probe, "uses_cxx.cpp"), "-o", "cxx.o")) &&
        run_compiler(canary, cxx, STRLIST(arena, "cxx.o", "-o", "plain-cxx")))
        run_program(canary, "plain-cxx");
}

/* The toolkit's version check is enough, unless the project really passes this compiler as -ccbin. Then a file is
 * compiled, since a compiler that the toolkit accepts may still have headers that nvcc cannot read. */
static void judge_as_ccbin(RunningCanary *canary, const Compiler *compiler, bool is_host)
{
    Probe *probe = canary->probe;
    if (compiler->accepted == ANSWER_UNKNOWN)
        return;
    if (!probe->facts.host.check_disabled && !canary_record(canary, compiler->acceptance_run))
        return;
    if (canary->result.required && !is_host && probe->workload.depth >= DEPTH_COMPILE &&
        canary_need(probe, CANARY_COMPILE_LINK)->status == CANARY_PASS)
        canary_run(canary, STRLIST(probe->arena, probe->facts.nvcc.place.path, "-ccbin", compiler->path,
                                   canary_lead_gencode(probe), "-DWITH_CMATH", "-DWITH_FUNCTIONAL", "-c",
                                   probe_source(probe, "kernels.cu"), "-o", "ccbin.o"));
}

static void cxx_works_as_ccbin(Probe *probe, RunningCanary *canary)
{
    const BuildTools *tools = &probe_need(probe, STEP_BUILD_TOOLS)->build;
    /* Another toolkit's headers would give that toolkit's answer. If it were a pass, the fix for the headers would seem
     * to break this canary. */
    if (version_release_differs(probe->facts.headers.version, probe->facts.nvcc.version)) {
        canary_skip(canary, SKIP_BLOCKED, "the headers in use are another toolkit's");
        return;
    }
    if (probe->facts.host.check_disabled)
        canary_pass(canary);
    else
        canary_skip(canary, SKIP_BLOCKED, "the toolkit could not be asked about %s", tools->cxx.command.items[0]);
    if (!probe->workload.project.bare_ccbin)
        judge_as_ccbin(canary, &tools->cxx.compiler, tools->cxx_is_host);
    judge_as_ccbin(canary, &tools->gxx.compiler,
                   path_same_file(tools->gxx.compiler.path, probe->facts.host.compiler.path));
}

/* A compiler that was built by hand links its own libstdc++, and leaves programs to load the system's older one. */
static void host_library_loads(Probe *probe, RunningCanary *canary)
{
    const Facts *facts = probe_need(probe, STEP_BUILD_TOOLS);
    const Compiler *host = &facts->host.compiler;
    if (facts->build.cxx_is_host || str_equal(host->cxx_library, facts->build.cxx.compiler.cxx_library)) {
        const Canary *same = canary_need(probe, CANARY_CXX_COMPILER);
        if (same->status == CANARY_PASS && canary_adopt(canary, same))
            return;
    }
    if (canary_run(canary, STRLIST(probe->arena, host->path, probe_source(probe, "uses_cxx.cpp"), "-o", "host-cxx")))
        run_program(canary, "host-cxx");
}

/* Links with $(CXX), as many makefiles do. That fails when nvcc's objects need a newer C++ library than $(CXX) has. */
static bool cxx_links_cuda(RunningCanary *canary, StrList objects)
{
    Probe *probe = canary->probe;
    Arena *arena = probe->arena;
    StrList device_link =
        NVCC_COMMAND(probe, canary_lead_gencode(probe), "-dlink", "-Xcompiler=-fPIC", "-o", "mixed-dlink.o");
    strlist_extend(arena, &device_link, objects);
    StrList inputs = STRLIST(arena, "cxx.o", "mixed-dlink.o", "-o", "mixed-by-cxx");
    strlist_extend(arena, &inputs, objects);
    strlist_extend(arena, &inputs, canary_runtime_flags(probe));
    return canary_run(canary, device_link) && run_compiler(canary, probe->facts.build.cxx.command, inputs) &&
           run_program(canary, "mixed-by-cxx");
}

/* nvcc links with the host compiler's C++ library first, and so does CMake for a target with both languages. */
static void cxx_and_cuda_link(Probe *probe, RunningCanary *canary)
{
    const StrList objects = canary_cuda_objects(canary);
    if (!objects.count)
        return;
    const Facts *facts = &probe->facts;
    StrList arguments = STRLIST(probe->arena, canary_lead_gencode(probe), "-rdc=true", "cxx.o", "-o", "mixed");
    strlist_extend(probe->arena, &arguments, objects);
    if (canary_run(canary, nvcc_link_command(probe, arguments)) && run_program(canary, "mixed") &&
        !facts->build.cxx_is_host &&
        !str_equal(facts->host.compiler.cxx_library, facts->build.cxx.compiler.cxx_library))
        cxx_links_cuda(canary, objects);
    /* If a program of CUDA alone fails too, the C++ file is not to blame. */
    if (canary->result.status == CANARY_FAIL && canary_after(canary, CANARY_RDC))
        canary_after(canary, CANARY_PROGRAM_STARTS);
}

const CanaryKind compiler_canaries[] = {
    {.id = CANARY_NVCC_CACHE,
     .name = "nvcc",
     .title = "nvcc through",
     .run = cache_runs_nvcc,
     .variants = if_nvcc_is_cached,
     .area = AREA_BUILD_COMPILERS,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_LONG,
     .after = {CANARY_COMPILE_LINK}},
    {.id = CANARY_C_COMPILER,
     .name = "c-compiler",
     .title = "the build's C compiler",
     .run = c_builds,
     .area = AREA_BUILD_COMPILERS,
     .depth = DEPTH_COMPILE,
     .priority = PRIORITY_LAST,
     .after = {CANARY_NVCC}},
    {.id = CANARY_CXX_COMPILER,
     .name = "cxx-compiler",
     .title = "the build's C++ compiler",
     .run = cxx_builds,
     .area = AREA_BUILD_COMPILERS,
     .depth = DEPTH_COMPILE,
     .habits = HABIT_MIXES_CXX | HABIT_CXX_AS_CCBIN,
     .priority = PRIORITY_LONG,
     .after = {CANARY_NVCC}},
    {.id = CANARY_CXX_AS_CCBIN,
     .name = "cxx-as-ccbin",
     .title = "the C++ compiler as nvcc's -ccbin",
     .run = cxx_works_as_ccbin,
     .area = AREA_BUILD_COMPILERS,
     .depth = DEPTH_QUICK,
     .habits = HABIT_CXX_AS_CCBIN,
     .priority = PRIORITY_NORMAL,
     .after = {CANARY_HOST_COMPILER},
     .output_is_facts = true},
    {.id = CANARY_CXX_LIBRARY,
     .name = "cxx-library",
     .title = "programs load the host compiler's C++ library",
     .run = host_library_loads,
     .area = AREA_BUILD_COMPILERS,
     .depth = DEPTH_COMPILE,
     .priority = PRIORITY_NORMAL,
     .after = {CANARY_HOST_COMPILER}},
    {.id = CANARY_MIXED_LINK,
     .name = "mixed-link",
     .title = "C++ and CUDA in one program",
     .run = cxx_and_cuda_link,
     .area = AREA_BUILD_COMPILERS,
     .depth = DEPTH_COMPILE,
     .habits = HABIT_MIXES_CXX,
     .priority = PRIORITY_LONG,
     .after = {CANARY_CXX_COMPILER}},
    {0},
};
