/* OpenMP offloading, and clang as a CUDA compiler. Each compiler is tried until one links, and a failure with a known
 * remedy is tried again with it. The canary keeps the builds that led to a pass, and the command that worked. */
#include "probe/canary/shared.h"

#include "base/path.h"
#include "base/text.h"
#include "search/prover.h"

/* The command as given, since a script in front of a compiler may add flags. */
typedef struct {
    StrList command;
    Compiler compiler;
} Candidate;
typedef VEC(Candidate) Candidates;

/* A build, and the flags that a user would need for it. */
typedef struct {
    RunningCanary *canary;
    const Compiler *compiler;
    StrList command, flags, inputs;
    const Run *run; /* the latest that the canary keeps */
} OffloadBuild;

typedef void Planner(Probe *probe, OffloadBuild *build);

static bool vendor_fits(Vendor vendor, bool gcc_too)
{
    return vendor == VENDOR_CLANG || (gcc_too && vendor == VENDOR_GCC);
}

/* $CXX or $CC, when it is of a fitting vendor, is what the user's build would run. */
static Candidates compilers_to_try(Probe *probe, bool gcc_too)
{
    Arena *arena = probe->arena;
    const BuildTools *tools = &probe_need(probe, STEP_BUILD_TOOLS)->build;
    const BuildCompiler *chosen = tools->cxx.from_variable && tools->cxx.compiler.vendor ? &tools->cxx : &tools->cc;
    const Vendor vendor = chosen->from_variable ? chosen->compiler.vendor : VENDOR_UNKNOWN;
    StrList paths = {0};
    Candidates compilers = {0};
    if (vendor_fits(vendor, gcc_too)) {
        VEC_PUSH(arena, &compilers, {chosen->command, chosen->compiler});
        return compilers;
    }
    STRLIST_ADD(arena, &paths, env_which(arena, probe->env, "clang++"));
    STRLIST_ADD(arena, &paths, gcc_too ? env_which(arena, probe->env, "g++") : NULL);
    const StrList installed = compilers_installed(arena, probe->env, probe->facts.nvcc.root);
    for (size_t i = installed.count; i-- > 0;)
        if (gcc_too || str_contains(path_name(installed.items[i]), "clang"))
            paths_push_distinct(arena, &paths, installed.items[i]);
    VEC_EACH (path, paths) {
        const Compiler compiler = probe_compiler(probe, STRLIST(arena, *path), LANGUAGE_CXX, NULL);
        if (vendor_fits(compiler.vendor, gcc_too))
            VEC_PUSH(arena, &compilers, {STRLIST(arena, *path), compiler});
    }
    return compilers;
}

static void point_clang_at_toolkit(const Probe *probe, StrList *flags)
{
    Arena *arena = probe->arena;
    const NvccFacts *nvcc = &probe->facts.nvcc;
    const char *root = nvcc->layout == LAYOUT_DEBIAN ? "/usr/lib/cuda" : nvcc->root,
               *headers = probe->facts.headers.own;
    strlist_push(arena, flags, str_format(arena, "--cuda-path=%s", root));
    /* conda keeps the headers below targets/. */
    if (headers && !toolkit_is_system_wide(nvcc) && !path_exists(path_join(arena, root, "include/cuda.h")))
        strlist_push(arena, flags, str_format(arena, "-I%s", headers));
}

/* GCC knows few architectures, and its PTX runs on all later ones. */
static const char *gcc_isa(Probe *probe)
{
    static const int known[] = {80, 75, 70, 53};
    const int lead = canary_lead_arch(probe).number;
    size_t i = 0;
    while (i + 1 < COUNT_OF(known) && known[i] > lead)
        i++;
    return str_format(probe->arena, "nvptx-none=-misa=sm_%d", known[i]);
}

static const char *gcc_offload_option(Arena *arena, const Compiler *gcc, const char *value)
{
    return str_format(arena, "%s=%s", gcc->version.major >= 12 ? "-foffload-options" : "-foffload", value);
}

static void plan_offload(Probe *probe, OffloadBuild *build)
{
    Arena *arena = probe->arena;
    const Compiler *compiler = build->compiler;
    const char *arch = arch_name(arena, canary_lead_arch(probe));
    if (compiler->vendor == VENDOR_GCC)
        build->flags = STRLIST(arena, "-fopenmp", "-foffload=nvptx-none", gcc_offload_option(arena, compiler, "-lm"));
    else if (compiler->version.major >= 15)
        build->flags = STRLIST(arena, "-fopenmp", str_format(arena, "--offload-arch=%s", arch));
    else
        build->flags = STRLIST(arena, "-fopenmp", "-fopenmp-targets=nvptx64-nvidia-cuda", "-Xopenmp-target",
                               str_format(arena, "-march=%s", arch));
    build->inputs = STRLIST(arena, probe_source(probe, "offload.cpp"));
    /* A broken MPI is for its own canaries to report. */
    if (canary_need(probe, PRODUCT_MPI_OBJECT)->status == CANARY_PASS && probe->facts.mpi.library) {
        const NvccFlags mpi = mpi_flags_for_nvcc(arena, probe->facts.mpi.wrapper->flags);
        strlist_push(arena, &build->inputs, "-DWITH_MPI");
        VEC_EACH (flag, probe->facts.mpi.wrapper->flags)
            if (!strlist_has(mpi.rejected, *flag) || str_starts(*flag, "-Wl,"))
                strlist_push(arena, &build->inputs, *flag);
    }
}

static void plan_clang_cuda(Probe *probe, OffloadBuild *build)
{
    Arena *arena = probe->arena;
    build->flags = STRLIST(arena, str_format(arena, "--cuda-gpu-arch=%s", arch_name(arena, canary_lead_arch(probe))));
    build->inputs = STRLIST(arena, probe_source(probe, "kernels.cu"), "-x", "c++", probe_source(probe, "main.c"));
    strlist_extend(arena, &build->inputs, canary_runtime_flags(probe));
}

/* The flags that cure a failure, between spaces, or NULL. */
static const char *remedy_for(Probe *probe, const OffloadBuild *build, const char *output)
{
    Arena *arena = probe->arena;
    const char *ptx = str_capture(arena, output, "Unsupported \\.version [0-9.]+; current version is '([0-9.]+)'");
    if (str_contains(output, "-fcf-protection") || str_contains(output, "-fstack-protector"))
        return "-fcf-protection=none -fno-stack-protector";
    if (build->compiler->vendor == VENDOR_GCC && str_contains(output, "is not defined for option 'gpu-name'"))
        return gcc_offload_option(arena, build->compiler, gcc_isa(probe));
    if (str_contains(output, "_ZN3MPI") || str_contains(output, "MPI::"))
        return "-DOMPI_SKIP_MPICXX -DMPICH_SKIP_MPICXX";
    if (build->compiler->vendor == VENDOR_GCC || !ptx)
        return NULL;
    return str_format(arena, "--cuda-feature=+ptx%s", str_replace(arena, ptx, ".", ""));
}

static StrList command_with(Arena *arena, const OffloadBuild *build, Changes remedies)
{
    StrList words = strlist_copy(arena, build->command);
    strlist_extend(arena, &words, build->flags);
    VEC_EACH (remedy, remedies)
        strlist_extend(arena, &words, str_split(arena, (*remedy)->value, " "));
    return words;
}

static TrialResult build_with(void *context, Changes remedies)
{
    OffloadBuild *build = context;
    Probe *probe = build->canary->probe;
    Arena *arena = probe->arena;
    Command command = probe_command(probe, command_with(arena, build, remedies));
    strlist_extend(arena, &command.argv, build->inputs);
    STRLIST_ADD(arena, &command.argv, "-lstdc++", "-lm", "-o", build->canary->result.name);
    /* After a failed link an inner clang writes crash reports for minutes, and no option reaches it. */
    command.env = env_with(arena, command.env, "CCC_OVERRIDE_OPTIONS", "#+-fno-crash-diagnostics");
    const Run *run = probe_run(probe, &command);
    /* A failure after a pass only shows that a remedy is needed, and its error is among the runs already. */
    if (run_passed(run) || !build->run || !run_passed(build->run)) {
        build->run = run;
        VEC_PUSH(arena, &build->canary->result.runs, run);
    }
    return run_passed(run) ? TRIAL_PASSES : TRIAL_FAILS_ALIKE;
}

/* The command that builds, or an empty list. One remedy may uncover the next fault, so remedies are added until a build
 * passes. */
static StrList working_command(Probe *probe, OffloadBuild *build)
{
    Arena *arena = probe->arena;
    Prover prover = {arena, build_with, build, REPEAT_NEVER};
    Changes remedies = {0};
    while (prover_try(&prover, remedies) != TRIAL_PASSES) {
        const char *flags = remedy_for(probe, build, build->run->output);
        if (!flags || strlist_has(changes_values(arena, remedies, CHANGE_ADD_FLAG), flags))
            return (StrList){0};
        VEC_PUSH(arena, &remedies,
                 change_new(arena, (Change){CHANGE_ADD_FLAG, .value = flags, .evidence = EVIDENCE_SEEN}));
    }
    const Proof proof = prover_prove(&prover, remedies);
    return !remedies.count || proof.end == PROOF_HOLDS ? command_with(arena, build, proof.changes) : (StrList){0};
}

static void try_compilers(Probe *probe, RunningCanary *canary, Candidates compilers, Planner *plan)
{
    Arena *arena = probe->arena;
    probe_need(probe, STEP_HOST);
    canary_fail(canary, "no compiler for it was found");
    VEC_EACH (candidate, compilers) {
        OffloadBuild build = {canary, &candidate->compiler, candidate->command};
        plan(probe, &build);
        if (build.compiler->vendor == VENDOR_CLANG)
            point_clang_at_toolkit(probe, &build.flags);
        const StrList command = working_command(probe, &build);
        if (command.count) {
            canary_pass(canary);
            canary->result.working_command = command;
            canary->result.reason = text_shell_line(arena, command);
            return;
        }
        if (!canary->result.failure) {
            canary_fail(canary, "%s", run_first_error(arena, build.run));
            canary->result.failure = build.run;
        }
    }
}

static void offload_links(Probe *probe, RunningCanary *canary)
{
    try_compilers(probe, canary, compilers_to_try(probe, true), plan_offload);
}

static void clang_builds_cuda(Probe *probe, RunningCanary *canary)
{
    try_compilers(probe, canary, compilers_to_try(probe, false), plan_clang_cuda);
}

const CanaryKind offload_canaries[] = {
    {.id = CANARY_OFFLOAD,
     .name = "offload",
     .title = "OpenMP offloading",
     .run = offload_links,
     .area = AREA_OFFLOAD,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_OFFLOAD,
     .priority = PRIORITY_LONGEST,
     .after = {CANARY_NVCC},
     .on_request = true},
    {.id = CANARY_CLANG_CUDA,
     .name = "clang-cuda",
     .title = "CUDA with clang",
     .run = clang_builds_cuda,
     .area = AREA_OFFLOAD,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_CLANG_CUDA,
     .priority = PRIORITY_LONGEST,
     .after = {CANARY_NVCC},
     .on_request = true},
    {0},
};
