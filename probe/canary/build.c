/* The canaries that compile C++. Nearly all of a .cu file's cost is parsing cuda_runtime.h, so one object holds every
 * feature and is linked in several ways. Only when that fails are the features built one by one, to tell which. */
#include "probe/canary/shared.h"

#include "base/path.h"
#include "base/scratch.h"

static StrList compile_command(Probe *probe, const char *source, const char *object)
{
    return NVCC_COMMAND(probe, canary_lead_gencode(probe), "-dc", "-Xcompiler=-fPIC", probe_source(probe, source), "-o",
                        object);
}

static bool compile_with(RunningCanary *canary, const char *object, StrList flags)
{
    StrList argv = compile_command(canary->probe, "kernels.cu", object);
    strlist_extend(canary->probe->arena, &argv, flags);
    canary->result.product = object;
    return canary_run(canary, argv);
}

static const char *lto_gencode(Probe *probe)
{
    const int number = canary_lead_arch(probe).number;
    return str_format(probe->arena, "-gencode=arch=compute_%d,code=lto_%d", number, number);
}

static bool has_lto(const Probe *probe)
{
    return version_compare(probe->facts.nvcc.version, version_of(11, 2)) >= 0;
}

/* Every link waits for the full object, and <functional> and <cuda_fp16.h> are half of its time. Compiling those two
 * apart takes more work in all, so that is only for a machine with cores to spare. */
static bool splits_headers(const Probe *probe)
{
    enum { ENOUGH_JOBS = 8 };
    return probe->workspace->jobs >= ENOUGH_JOBS;
}

static void make_full_object(Probe *probe, RunningCanary *product)
{
    StrList flags = STRLIST(probe->arena, "-DWITH_PEER", "-DWITH_CMATH", "-DWITH_NESTED_LAUNCH");
    if (splits_headers(probe)) {
        canary_start(probe, PRODUCT_FUNCTIONAL_HOST_PASS);
        canary_start(probe, PRODUCT_FP16_HOST_PASS);
        canary_start(probe, PRODUCT_FP16_CUBIN);
    } else {
        STRLIST_ADD(probe->arena, &flags, "-DWITH_FUNCTIONAL", "-DWITH_FP16");
    }
    /* --threads came in the same release as LTO. */
    if (has_lto(probe))
        STRLIST_ADD(probe->arena, &flags, lto_gencode(probe), splits_headers(probe) ? "--threads=3" : NULL);
    compile_with(product, "full.o", flags);
}

/* After a tool has hung, a smaller program would only hang again. */
static bool adopt_if_hung(RunningCanary *canary, const Canary *product)
{
    const bool hung = product->failure && product->failure->end != RUN_EXITED;
    if (hung)
        canary_adopt(canary, product);
    return hung;
}

static void make_bare_object(Probe *probe, RunningCanary *product)
{
    if (!adopt_if_hung(product, canary_need(probe, PRODUCT_FULL_OBJECT)))
        compile_with(product, "bare.o", STRLIST(probe->arena, "-DWITH_PEER"));
}

static void make_peer_object(Probe *probe, RunningCanary *product)
{
    product->result.product = "peer.o";
    canary_run(product, compile_command(probe, "peer.ptx", product->result.product));
}

static void make_main_object(Probe *probe, RunningCanary *product)
{
    product->result.product = "main.o";
    canary_run(product, NVCC_COMMAND(probe, "-c", probe_source(probe, "main.c"), "-o", product->result.product));
}

static void link_program(RunningCanary *canary, const Canary *object, const char *program)
{
    Probe *probe = canary->probe;
    const Canary *peer = canary_need(probe, PRODUCT_PEER_OBJECT), *entry = canary_need(probe, PRODUCT_MAIN_OBJECT);
    if (canary_adopt(canary, object) && canary_adopt(canary, peer) && canary_adopt(canary, entry))
        canary_run(canary,
                   nvcc_link_command(probe, STRLIST(probe->arena, canary_lead_gencode(probe), "-rdc=true",
                                                    object->product, peer->product, entry->product, "-o", program)));
    canary->result.product = program;
}

static void make_full_program(Probe *probe, RunningCanary *product)
{
    canary_start(probe, PRODUCT_PEER_OBJECT);
    canary_start(probe, PRODUCT_MAIN_OBJECT);
    link_program(product, canary_need(probe, PRODUCT_FULL_OBJECT), "full");
}

static void make_bare_program(Probe *probe, RunningCanary *product)
{
    if (!adopt_if_hung(product, canary_need(probe, PRODUCT_FULL_PROGRAM)))
        link_program(product, canary_need(probe, PRODUCT_BARE_OBJECT), "bare");
}

static const Canary *best_program(Probe *probe)
{
    const Canary *full = canary_need(probe, PRODUCT_FULL_PROGRAM);
    return full->status == CANARY_PASS ? full : canary_need(probe, PRODUCT_BARE_PROGRAM);
}

static void compiles_and_links(Probe *probe, RunningCanary *canary)
{
    canary_start(probe, PRODUCT_FULL_PROGRAM);
    if (!canary_after(canary, CANARY_HOST_COMPILER))
        return;
    const Canary *program = best_program(probe);
    if (program->status == CANARY_PASS || (program->failure && program->failure->end != RUN_EXITED)) {
        canary_adopt(canary, program);
        return;
    }
    if (canary_run(canary, NVCC_COMMAND(probe, canary_lead_gencode(probe), "-c", probe_source(probe, "kernels.cu"),
                                        "-o", "plain.o")))
        canary_run(canary, nvcc_link_command(probe, STRLIST(probe->arena, canary_lead_gencode(probe), "plain.o",
                                                            probe_source(probe, "main.c"), "-o", "plain")));
    canary->result.product = "plain";
}

static void make_fp16_cubin(Probe *probe, RunningCanary *product)
{
    canary_run(product, NVCC_COMMAND(probe, canary_lead_gencode(probe), "-cubin", "-DWITH_FP16",
                                     probe_source(probe, "kernels.cu"), "-o", "fp16.cubin"));
}

/* nvcc runs its host pass and its device pass in turn, so each gets a command of its own. */
static void make_host_pass(Probe *probe, RunningCanary *product)
{
    const char *include = path_parent(probe->arena, probe_source(probe, "host_pass/cuda_runtime.h"));
    const char *feature = product->kind->id == PRODUCT_FP16_HOST_PASS ? "-DWITH_FP16" : "-DWITH_FUNCTIONAL";
    canary_run(product, NVCC_COMMAND(probe, canary_lead_gencode(probe), "-I", include, feature, "-c",
                                     probe_source(probe, "host_pass.cu"), "-o",
                                     str_format(probe->arena, "%s.o", product->result.name)));
}

/* Whether the header passed when compiled apart. A failure counts only once an ordinary compilation shows it too. */
static bool passes_apart(Probe *probe, RunningCanary *canary)
{
    const bool is_fp16 = canary->kind->id == CANARY_HEADER_FP16;
    const Canary *host = canary_need(probe, is_fp16 ? PRODUCT_FP16_HOST_PASS : PRODUCT_FUNCTIONAL_HOST_PASS);
    const Canary *device = is_fp16 ? canary_need(probe, PRODUCT_FP16_CUBIN) : NULL;
    if (host->status != CANARY_PASS || (device && device->status != CANARY_PASS))
        return false;
    if (device)
        canary_adopt(canary, device);
    return canary_adopt(canary, host);
}

static void header_compiles(Probe *probe, RunningCanary *canary)
{
    const CanaryId id = canary->kind->id;
    const char *feature = id == CANARY_HEADER_CMATH  ? "-DWITH_CMATH"
                          : id == CANARY_HEADER_FP16 ? "-DWITH_FP16"
                                                     : "-DWITH_FUNCTIONAL";
    const bool is_apart = id != CANARY_HEADER_CMATH && splits_headers(probe);
    if (is_apart && passes_apart(probe, canary))
        return;
    const Canary *full = canary_need(probe, PRODUCT_FULL_OBJECT);
    if (full->status == CANARY_PASS && !is_apart)
        canary_adopt(canary, full);
    else if (full->status == CANARY_PASS || canary_need(probe, PRODUCT_BARE_OBJECT)->status == CANARY_PASS ||
             canary_after(canary, CANARY_COMPILE_LINK))
        compile_with(canary, str_format(probe->arena, "%s.o", canary->result.name), STRLIST(probe->arena, feature));
}

static const Run *parse_intrinsics(Probe *probe, const char *flag)
{
    const char *virtual = arch_virtual_name(probe->arena, canary_lead_arch(probe));
    return probe_run_command(probe,
                             NVCC_COMMAND(probe, str_format(probe->arena, "-gencode=arch=%s,code=%s", virtual, virtual),
                                          "-ptx", probe_source(probe, "intrinsics.cu"), "-o", "intrinsics.ptx", flag));
}

static void intrinsics_compile(Probe *probe, RunningCanary *canary)
{
    /* Leaving cuda_runtime.h out halves the cost. A failure counts only once it shows in an ordinary compilation. */
    const Run *run = parse_intrinsics(probe, "-D__CUDA_RUNTIME_H__");
    if (!run_passed(run) && run->end == RUN_EXITED)
        run = parse_intrinsics(probe, NULL);
    /* When nothing compiles, the intrinsics are not to blame. */
    if (run_passed(run) || canary_best_object(probe)->status == CANARY_PASS ||
        canary_after(canary, CANARY_COMPILE_LINK))
        canary_record(canary, run);
}

static void links_across_files(Probe *probe, RunningCanary *canary)
{
    canary_adopt(canary, best_program(probe));
}

static void nested_launch_links(Probe *probe, RunningCanary *canary)
{
    if (canary_need(probe, PRODUCT_FULL_OBJECT)->status == CANARY_PASS)
        canary_adopt(canary, canary_need(probe, PRODUCT_FULL_PROGRAM));
    else if (compile_with(canary, "nested.o", STRLIST(probe->arena, "-DWITH_NESTED_LAUNCH")))
        canary_run(canary,
                   nvcc_link_command(probe, STRLIST(probe->arena, canary_lead_gencode(probe), "-rdc=true", "nested.o",
                                                    probe_source(probe, "main.c"), "-o", "nested")));
}

/* A link that fails where the plain RDC link fails too is only a consequence. */
static void link_objects(RunningCanary *canary, StrList objects, StrList flags)
{
    Probe *probe = canary->probe;
    StrList arguments = STRLIST(probe->arena, canary_lead_gencode(probe), "-rdc=true");
    strlist_extend(probe->arena, &arguments, objects);
    strlist_extend(probe->arena, &arguments, flags);
    canary_run_unless_blocked(canary, CANARY_RDC, nvcc_link_command(probe, arguments));
}

static void shared_library_links(Probe *probe, RunningCanary *canary)
{
    const StrList objects = canary_cuda_objects(canary);
    if (objects.count)
        link_objects(canary, objects, STRLIST(probe->arena, "-shared", "-Xcompiler=-fPIC", "-o", "libcanary.so"));
}

static void lto_links(Probe *probe, RunningCanary *canary)
{
    StrList objects = canary_cuda_objects(canary);
    if (!objects.count)
        return;
    if (canary_best_object(probe)->id != PRODUCT_FULL_OBJECT) {
        if (!compile_with(canary, "lto.o", STRLIST(probe->arena, lto_gencode(probe))))
            return;
        objects = STRLIST(probe->arena, "lto.o");
    }
    link_objects(canary, objects, STRLIST(probe->arena, "-dlink", "-fatbin", "-dlto", "-o", "lto.fatbin"));
}

static void program_starts(Probe *probe, RunningCanary *canary)
{
    if (folder_is_noexec(probe->folder))
        canary_skip(canary, SKIP_UNABLE, "no temporary folder allows programs to run");
    else
        canary_run(canary, STRLIST(probe->arena, path_join(probe->arena, probe->folder,
                                                           canary_need(probe, CANARY_COMPILE_LINK)->product)));
}

const CanaryKind build_canaries[] = {
    {.id = CANARY_COMPILE_LINK,
     .name = "compile",
     .title = "compile and link",
     .run = compiles_and_links,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_LONGEST,
     .after = {CANARY_NVCC},
     .suspects_compiler = true},
    {.id = CANARY_HEADER_CMATH,
     .name = "cmath",
     .title = "<cmath>",
     .run = header_compiles,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_LONG,
     .after = {CANARY_HOST_COMPILER},
     .suspects_compiler = true},
    {.id = CANARY_HEADER_FUNCTIONAL,
     .name = "functional",
     .title = "<functional>",
     .run = header_compiles,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_LONG,
     .after = {CANARY_HOST_COMPILER},
     .suspects_compiler = true},
    {.id = CANARY_HEADER_FP16,
     .name = "fp16",
     .title = "<cuda_fp16.h>",
     .run = header_compiles,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_LONG,
     .after = {CANARY_HOST_COMPILER}},
    {.id = CANARY_INTRINSICS,
     .name = "intrinsics",
     .title = "the CPU's intrinsics headers",
     .run = intrinsics_compile,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_OPTIONAL,
     .priority = PRIORITY_LONG,
     .after = {CANARY_HOST_COMPILER},
     .suspects_compiler = true},
    {.id = CANARY_RDC,
     .name = "rdc",
     .title = "relocatable device code across two files",
     .run = links_across_files,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_LONG,
     .after = {CANARY_COMPILE_LINK}},
    {.id = CANARY_DYNAMIC_PARALLELISM,
     .name = "dynamic-parallelism",
     .title = "dynamic parallelism",
     .run = nested_launch_links,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_LONG,
     .after = {CANARY_RDC, CANARY_CUDADEVRT}},
    {.id = CANARY_SHARED_LIBRARY,
     .name = "shared-library",
     .title = "shared library",
     .run = shared_library_links,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_LONG},
    {.id = CANARY_PROGRAM_STARTS,
     .name = "program-starts",
     .title = "the program finds its libraries",
     .run = program_starts,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_OPTIONAL,
     .priority = PRIORITY_LONG,
     .after = {CANARY_COMPILE_LINK}},
    {.id = CANARY_LTO,
     .name = "lto",
     .title = "device link-time optimisation",
     .run = lto_links,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_LTO,
     .priority = PRIORITY_NORMAL,
     .after = {CANARY_LTO_LIBRARY}},
    {.id = PRODUCT_FULL_OBJECT,
     .name = "full-object",
     .title = "compile every feature",
     .run = make_full_object,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_FIRST,
     .after = {CANARY_NVCC},
     .is_product = true},
    {.id = PRODUCT_BARE_OBJECT,
     .name = "bare-object",
     .title = "compile one kernel",
     .run = make_bare_object,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_LONGEST,
     .after = {CANARY_HOST_COMPILER},
     .is_product = true},
    {.id = PRODUCT_FUNCTIONAL_HOST_PASS,
     .name = "functional-host",
     .title = "the host pass of <functional>",
     .run = make_host_pass,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_LONGEST,
     .is_product = true},
    {.id = PRODUCT_FP16_HOST_PASS,
     .name = "fp16-host",
     .title = "the host pass of <cuda_fp16.h>",
     .run = make_host_pass,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_LONGEST,
     .is_product = true},
    {.id = PRODUCT_FP16_CUBIN,
     .name = "fp16-cubin",
     .title = "the device pass of <cuda_fp16.h>",
     .run = make_fp16_cubin,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_LONG,
     .is_product = true},
    {.id = PRODUCT_PEER_OBJECT,
     .name = "peer-object",
     .title = "assemble PTX",
     .run = make_peer_object,
     .area = AREA_CUDA,
     .depth = DEPTH_QUICK,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_NORMAL,
     .after = {CANARY_HOST_COMPILER},
     .is_product = true},
    {.id = PRODUCT_MAIN_OBJECT,
     .name = "main-object",
     .title = "compile C",
     .run = make_main_object,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_NORMAL,
     .after = {CANARY_HOST_COMPILER},
     .is_product = true},
    {.id = PRODUCT_FULL_PROGRAM,
     .name = "full-program",
     .title = "link every feature",
     .run = make_full_program,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_LONGEST,
     .after = {CANARY_NVCC},
     .is_product = true},
    {.id = PRODUCT_BARE_PROGRAM,
     .name = "bare-program",
     .title = "link one kernel",
     .run = make_bare_program,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_CUDA,
     .priority = PRIORITY_LONGEST,
     .is_product = true},
    {0},
};
