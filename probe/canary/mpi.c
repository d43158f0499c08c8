/* The MPI canaries. The C program is built and launched while the CUDA object still compiles. One C++ object and one
 * device link then serve both ways of linking MPI with CUDA. */
#include "probe/canary/shared.h"

#include "base/file.h"
#include "base/path.h"
#include "base/scratch.h"
#include "formats/binary.h"
#include "probe/mpi/launch.h"
#include "probe/mpi_vendor.h"

#define COMMAND(canary, ...) STRLIST((canary)->probe->arena, __VA_ARGS__)

static const MpiFacts *mpi_or_skip(RunningCanary *canary)
{
    const MpiFacts *mpi = &probe_need(canary->probe, STEP_MPI)->mpi;
    if (canary->probe->stack.no_mpi)
        canary_skip(canary, SKIP_LEFT_OUT, "left out by --mpi none");
    else if (!mpi->wrapper)
        canary_skip(canary, SKIP_UNABLE, "no MPI here");
    return mpi->wrapper ? mpi : NULL;
}

static const char *wrapper_or_skip(RunningCanary *canary, WrapperId id)
{
    const MpiFacts *mpi = mpi_or_skip(canary);
    if (mpi && !mpi->wrappers[id].path)
        canary_skip(canary, SKIP_UNABLE, "this MPI has no wrapper for that language");
    return mpi ? mpi->wrappers[id].path : NULL;
}

/* With this variable the loader lists what it would load, as for ldd, and none of the program's code runs. */
static void ask_loader(Probe *probe, const char *program)
{
    Arena *arena = probe->arena;
    MpiFacts *mpi = &probe->facts.mpi;
    if (!mpi->soname || !strlist_has(binary_read_to(arena, program, READ_LINKAGE).needed, mpi->soname))
        return;
    Command command = probe_command(probe, STRLIST(arena, program));
    command.env = env_with(arena, command.env, "LD_TRACE_LOADED_OBJECTS", "1");
    const char *mark = str_format(arena, "\t%s => ", mpi->soname);
    const char *answer = str_after(probe_run(probe, &command)->output, mark);
    mpi->loader_answered = answer != NULL;
    mpi->loaded_library =
        str_starts(answer, "not found") ? NULL : str_capture(arena, answer, "^(.*) \\(0x[0-9a-f]+\\)$");
    mpi->loaded_has_same_bytes = file_same_bytes(mpi->loaded_library, mpi->library);
}

static void c_builds(Probe *probe, RunningCanary *canary)
{
    const char *wrapper = wrapper_or_skip(canary, WRAPPER_C);
    canary->result.product = "mpi-c";
    if (wrapper && probe->workload.depth == DEPTH_QUICK && !canary->result.required)
        canary_skip(canary, SKIP_LEFT_OUT, "left out by --quick");
    else if (wrapper && canary_run(canary, COMMAND(canary, wrapper, probe_source(probe, "mpi_ranks.c"), "-o",
                                                   canary->result.product)))
        ask_loader(probe, path_join(probe->arena, probe->folder, canary->result.product));
}

static void fortran_builds(Probe *probe, RunningCanary *canary)
{
    const char *wrapper = wrapper_or_skip(canary, WRAPPER_FORTRAN);
    if (wrapper)
        canary_run(canary, COMMAND(canary, wrapper, probe_source(probe, "mpi_module.f90"), "-o", "mpi-fortran"));
}

static void make_object(Probe *probe, RunningCanary *product)
{
    const char *wrapper = wrapper_or_skip(product, WRAPPER_CXX);
    product->result.product = "mpi-main.o";
    if (wrapper)
        canary_run(product,
                   COMMAND(product, wrapper, "-c", probe_source(probe, "mpi_main.cpp"), "-o", product->result.product));
}

/* Runs `before mpi-main.o after`. That object only imitates a use of the C++ bindings, and was made by the wrapper's
 * compiler. So a failure counts only if it happens with the source and the real bindings too. */
static bool link_main(RunningCanary *canary, StrList before, StrList after)
{
    Probe *probe = canary->probe;
    const Canary *object = canary_need(probe, PRODUCT_MPI_OBJECT);
    StrList argv = strlist_copy(probe->arena, before);
    if (object->status == CANARY_PASS) {
        strlist_push(probe->arena, &argv, object->product);
        strlist_extend(probe->arena, &argv, after);
        const Run *run = probe_run_command(probe, argv);
        if (run_passed(run) || run->end != RUN_EXITED)
            return canary_record(canary, object->runs.items[0]) && canary_record(canary, run);
    } else if (object->failure && object->failure->end != RUN_EXITED) {
        return canary_adopt(canary, object);
    }
    argv = strlist_copy(probe->arena, before);
    STRLIST_ADD(probe->arena, &argv, "-DWITH_BINDINGS", probe_source(probe, "mpi_main.cpp"));
    strlist_extend(probe->arena, &argv, after);
    return canary_run(canary, argv);
}

static void cxx_builds(Probe *probe, RunningCanary *canary)
{
    const char *wrapper = wrapper_or_skip(canary, WRAPPER_CXX);
    if (!wrapper)
        return;
    canary_start(probe, PRODUCT_MPI_OBJECT);
    const Canary *with_cuda = canary_need(probe, CANARY_MPI_WRAPPER_LINK);
    if (with_cuda->status == CANARY_PASS)
        canary_adopt(canary, with_cuda);
    else
        link_main(canary, COMMAND(canary, wrapper), COMMAND(canary, "-o", "mpi-cxx"));
}

static NvccFlags nvcc_flags(const Probe *probe)
{
    return mpi_flags_for_nvcc(probe->arena, probe->facts.mpi.wrapper->flags);
}

/* MPI is to blame only if CUDA links without MPI. */
static void blame_cuda_first(RunningCanary *canary)
{
    if (canary->result.status == CANARY_FAIL)
        canary_after(canary, CANARY_RDC);
}

/* With the MPI's -L folders, because nvlink searches them too, and before the toolkit's. */
static void make_device_link(Probe *probe, RunningCanary *product)
{
    const StrList objects = mpi_or_skip(product) ? canary_cuda_objects(product) : (StrList){0};
    if (!objects.count)
        return;
    product->result.product = "mpi-dlink.o";
    StrList argv =
        NVCC_COMMAND(probe, canary_lead_gencode(probe), "-dlink", "-Xcompiler=-fPIC", "-o", product->result.product);
    strlist_extend(probe->arena, &argv, objects);
    const StrList flags = nvcc_flags(probe).link;
    VEC_EACH (flag, flags)
        if (str_starts(*flag, "-L"))
            strlist_push(probe->arena, &argv, *flag);
    canary_run(product, argv);
    blame_cuda_first(product);
}

/* The CUDA objects and their device link. Empty when there are none, and `canary` then says why. */
static StrList device_linked_objects(RunningCanary *canary)
{
    const Canary *link = canary_need(canary->probe, PRODUCT_MPI_DEVICE_LINK);
    if (!canary_adopt(canary, link))
        return (StrList){0};
    StrList objects = canary_cuda_objects(canary);
    strlist_push(canary->probe->arena, &objects, link->product);
    return objects;
}

/* CMake and `-ccbin mpicxx` apply a wrapper's -flto to CUDA files too. */
static void link_with_host_lto(RunningCanary *canary, StrList lto)
{
    Probe *probe = canary->probe;
    canary_run(canary,
               nvcc_link_command(
                   probe, COMMAND(canary, canary_lead_gencode(probe), "-rdc=true",
                                  str_format(probe->arena, "-Xcompiler=%s", strlist_join(probe->arena, lto, ",")),
                                  probe_source(probe, "kernels.cu"), probe_source(probe, "main.c"), "-o", "mpi-lto")));
}

/* conda's own LDFLAGS have this flag, so CMake links where a bare nvcc does not. -rpath-link is no cure: the system's
 * libraries then miss symbols in conda's older glibc. */
static bool link_as_conda_does(RunningCanary *canary, StrList before, StrList after)
{
    static const char flag[] = "-Xlinker=--allow-shlib-undefined";
    Arena *arena = canary->probe->arena;
    const Canary failed = canary->result;
    if (!mpi_conda_linker_failed(arena, failed.failure))
        return false;
    after = strlist_copy(arena, after);
    strlist_push(arena, &after, flag);
    canary_pass(canary);
    if (!link_main(canary, before, after)) {
        canary->result = failed;
        return false;
    }
    canary->probe->facts.mpi.nvcc_link_flag = flag;
    canary->result.reason = str_format(arena, "only with %s", flag);
    return true;
}

static void nvcc_links(Probe *probe, RunningCanary *canary)
{
    const MpiFacts *mpi = mpi_or_skip(canary);
    if (!mpi)
        return;
    if (!mpi->wrapper->command.count) {
        canary_skip(canary, SKIP_UNABLE, "%s does not show its flags", mpi->wrapper->path);
        return;
    }
    const NvccFlags flags = nvcc_flags(probe);
    if (canary->result.required && flags.rejected.count)
        canary_need(probe, PRODUCT_MPI_RAW_FLAGS);
    StrList rest = device_linked_objects(canary);
    if (!rest.count)
        return;
    strlist_extend(probe->arena, &rest, flags.compile);
    strlist_extend(probe->arena, &rest, flags.link);
    STRLIST_ADD(probe->arena, &rest, "-o", "mpi-nvcc");
    const StrList nvcc = nvcc_link_command(probe, COMMAND(canary, canary_lead_gencode(probe), "--no-device-link"));
    if ((link_main(canary, nvcc, rest) || link_as_conda_does(canary, nvcc, rest)) && flags.lto.count)
        link_with_host_lto(canary, flags.lto);
    blame_cuda_first(canary);
}

static void wrapper_links(Probe *probe, RunningCanary *canary)
{
    const char *wrapper = wrapper_or_skip(canary, WRAPPER_CXX);
    StrList rest = wrapper ? device_linked_objects(canary) : (StrList){0};
    if (!rest.count)
        return;
    strlist_extend(probe->arena, &rest, canary_runtime_flags(probe));
    STRLIST_ADD(probe->arena, &rest, "-o", "mpi-wrapper-link");
    link_main(canary, COMMAND(canary, wrapper), rest);
    blame_cuda_first(canary);
}

static void try_raw_flags(Probe *probe, RunningCanary *product)
{
    StrList argv = NVCC_COMMAND(probe, "--dryrun", probe_source(probe, "main.c"));
    strlist_extend(probe->arena, &argv, probe->facts.mpi.wrapper->flags);
    canary_run(product, argv);
}

static bool record_launch(RunningCanary *canary, const Run *run)
{
    if (!canary_record(canary, run)) {
        /* Open MPI puts its messages between lines of dashes. */
        const char *message = str_capture(canary->probe->arena, run->output, "^(?!-+$|canary )\\S.*");
        if (message && (str_starts(canary->result.reason, "----") || str_starts(canary->result.reason, "canary ")))
            canary_fail(canary, "%s", message);
        return false;
    }
    const MpiRanks ranks = mpi_read_ranks(canary->probe->arena, run->output);
    if (ranks.alone)
        canary_fail(canary, "each process ran alone, as rank 0 of 1");
    else if (ranks.together != 2)
        canary_fail(canary, "%d of 2 ranks gave the right sum", ranks.together);
    return canary->result.status == CANARY_PASS;
}

/* No setting helps a launcher of another MPI, or a program whose library is missing. */
static bool may_be_a_setting(Arena *arena, const MpiFacts *mpi, const Run *failed)
{
    return !mpi_read_ranks(arena, failed->output).alone &&
           !mpi_launcher_is_foreign(mpi->launcher.identity, mpi->identity) &&
           (mpi->loaded_library || !mpi->loader_answered);
}

static bool launch_as_user(Probe *probe, RunningCanary *canary)
{
    MpiLaunchFacts *facts = &probe->facts.mpi.launch;
    facts->on_login_node = mpi_is_on_login_node(probe->arena, probe->env);
    /* Beforehand, since a rank that is killed may leave its file there. */
    facts->shared_memory_measured = path_is_folder("/dev/shm");
    facts->shared_memory_free = folder_free_bytes("/dev/shm");
    const MpiExperiment experiment = mpi_launch_experiment(probe, canary_need(probe, CANARY_MPI_C)->product);
    const Run *run = mpi_launch_as_user(&experiment, &facts->permissions);
    if (mpi_launch_passed(probe->arena, run) || !may_be_a_setting(probe->arena, &probe->facts.mpi, run))
        return record_launch(canary, run);
    const MpiCulprits culprits = mpi_find_culprits(&experiment, facts->permissions, run);
    facts->needed = culprits.needed;
    const bool passed = record_launch(canary, culprits.unchanged ? culprits.unchanged : run);
    if (passed)
        canary->result.reason = str_format(probe->arena, "a first launch failed, and the same one then passed: %s",
                                           run_first_error(probe->arena, run));
    /* A timeout usually proves nothing, and bars every fix. Here launches with other settings finished, so the hang
     * counts as an ordinary failure. */
    if (culprits.needed.count && run->end == RUN_TIMED_OUT)
        canary->result.failure = NULL;
    return passed;
}

/* MPIs based on MPICH give their header and library different versions. For them a difference counts only if the loader
 * took another file than was linked. */
static void compare_library(RunningCanary *canary)
{
    Arena *arena = canary->probe->arena;
    const MpiFacts *mpi = &canary->probe->facts.mpi;
    const MpiIdentity header = mpi->wrappers[WRAPPER_C].identity,
                      library = mpi_read_ranks(arena, canary->result.runs.items[0]->output).library;
    const bool swapped = mpi->loader_answered && !mpi->loaded_has_same_bytes;
    if (version_release_differs(header.version, library.version) &&
        (swapped || (header.vendor && header.vendor->library_has_header_version)))
        canary_fail(canary, "built with %s, and ran with %s", mpi_label(arena, header), mpi_label(arena, library));
}

static void ranks_run(Probe *probe, RunningCanary *canary)
{
    enum { CANNOT_EXECUTE = 126, NOT_FOUND = 127 };
    const Run *version = probe->facts.mpi.launcher.run;
    const char *obstacle = mpi_launch_obstacle(probe);
    if (version && (version->end != RUN_EXITED || version->code == CANNOT_EXECUTE || version->code == NOT_FOUND))
        canary_record(canary, version);
    else if (obstacle)
        canary_skip(canary, SKIP_UNABLE, "%s", obstacle);
    else if (launch_as_user(probe, canary))
        compare_library(canary);
}

static bool should_send(RunningCanary *canary, const MpiCudaFacts *cuda)
{
    if (!canary->result.required && cuda->built != ANSWER_YES)
        canary_skip(canary, SKIP_UNABLE, "this MPI does not claim CUDA support");
    else if (!canary->result.required && cuda->switched_off_by)
        canary_skip(canary, SKIP_UNABLE, "CUDA support is switched off: %s", cuda->switched_off_by);
    else if (canary_has_gpu(canary))
        return canary_after(canary, CANARY_MPI_RUN) && canary_after(canary, CANARY_CUDART);
    else if (cuda->built == ANSWER_YES)
        canary_skip(canary, canary->result.skip, "%s; this MPI is built with CUDA, but nothing was seen to run",
                    canary->result.reason);
    return false;
}

static void device_buffer_arrives(Probe *probe, RunningCanary *canary)
{
    const MpiFacts *mpi = mpi_or_skip(canary);
    if (!mpi || !should_send(canary, &mpi->cuda))
        return;
    StrList argv = COMMAND(canary, mpi->wrappers[WRAPPER_C].path, "-DWITH_DEVICE_BUFFER",
                           probe_source(probe, "mpi_ranks.c"), "-o", canary->result.name);
    const Facts *facts = probe_need(probe, STEP_HOST);
    VEC_EACH (folder, facts->profile.includes)
        strlist_push(probe->arena, &argv, str_format(probe->arena, "-I%s", *folder));
    strlist_extend(probe->arena, &argv, canary_runtime_flags(probe));
    strlist_push(probe->arena, &argv, "-lstdc++");
    const Command launch = mpi_launch_command(probe, canary->result.name, mpi->launch.permissions);
    /* The GPU's own canaries judge a CUDA call that fails. */
    if (canary_run(canary, argv) && !record_launch(canary, probe_run(probe, &launch)) &&
        canary_cuda_error(&canary->result) && !str_contains(canary->result.failure->output, "canary sends"))
        canary_skip(canary, SKIP_UNABLE, "the GPU cannot be used: %s",
                    str_line_with(probe->arena, canary->result.failure->output, "CUDA error "));
}

static bool lacks_mpi(const Probe *probe)
{
    return !probe->facts.mpi.wrapper;
}

static bool cannot_launch(const Probe *probe)
{
    return lacks_mpi(probe) || mpi_launch_obstacle(probe);
}

static bool cannot_send(const Probe *probe)
{
    const MpiCudaFacts *cuda = &probe->facts.mpi.cuda;
    const bool tried = workload_requires(&probe->workload, CAPABILITY_CUDA_AWARE_MPI) ||
                       (cuda->built == ANSWER_YES && !cuda->switched_off_by);
    return !tried || canary_gpu_obstacle(probe) || cannot_launch(probe);
}

const CanaryKind mpi_canaries[] = {
    {.id = CANARY_MPI_C,
     .name = "mpi-c",
     .title = "MPI from C",
     .run = c_builds,
     .area = AREA_MPI_BUILD,
     .depth = DEPTH_QUICK,
     .capability = CAPABILITY_MPI,
     .priority = PRIORITY_LONG,
     .is_ruled_out = lacks_mpi},
    {.id = CANARY_MPI_CXX,
     .name = "mpi-cxx",
     .title = "MPI from C++",
     .run = cxx_builds,
     .area = AREA_MPI_BUILD,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_MPI,
     .priority = PRIORITY_NORMAL,
     .is_ruled_out = lacks_mpi},
    {.id = CANARY_MPI_FORTRAN,
     .name = "mpi-fortran",
     .title = "MPI from Fortran",
     .run = fortran_builds,
     .area = AREA_MPI_BUILD,
     .depth = DEPTH_QUICK,
     .capability = CAPABILITY_MPI_FORTRAN,
     .priority = PRIORITY_NORMAL,
     .on_request = true,
     .is_ruled_out = lacks_mpi},
    {.id = CANARY_MPI_NVCC,
     .name = "mpi-nvcc",
     .title = "MPI with RDC, linked by nvcc",
     .run = nvcc_links,
     .area = AREA_MPI_BUILD,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_MPI,
     .priority = PRIORITY_LONG,
     .is_ruled_out = lacks_mpi},
    {.id = CANARY_MPI_WRAPPER_LINK,
     .name = "mpi-wrapper-link",
     .title = "MPI with RDC, linked by the wrapper",
     .run = wrapper_links,
     .area = AREA_MPI_BUILD,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_MPI,
     .priority = PRIORITY_LONG,
     .is_ruled_out = lacks_mpi},
    {.id = CANARY_MPI_RUN,
     .name = "mpi-run",
     .title = "MPI, two ranks",
     .run = ranks_run,
     .area = AREA_MPI_RUN,
     .depth = DEPTH_RUN,
     .capability = CAPABILITY_MPI,
     .priority = PRIORITY_LONG,
     .after = {CANARY_MPI_C},
     .is_ruled_out = cannot_launch},
    {.id = CANARY_MPI_DEVICE_BUFFER,
     .name = "mpi-device-buffer",
     .title = "MPI, a device buffer between two ranks",
     .run = device_buffer_arrives,
     .area = AREA_MPI_RUN,
     .depth = DEPTH_RUN,
     .capability = CAPABILITY_CUDA_AWARE_MPI,
     .priority = PRIORITY_LONG,
     .is_ruled_out = cannot_send},
    {.id = PRODUCT_MPI_OBJECT,
     .name = "mpi-object",
     .title = "compile with mpi.h",
     .run = make_object,
     .area = AREA_MPI_BUILD,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_MPI,
     .priority = PRIORITY_NORMAL,
     .is_product = true},
    {.id = PRODUCT_MPI_DEVICE_LINK,
     .name = "mpi-device-link",
     .title = "device link for MPI",
     .run = make_device_link,
     .area = AREA_MPI_BUILD,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_MPI,
     .priority = PRIORITY_LONGEST,
     .is_product = true},
    {.id = PRODUCT_MPI_RAW_FLAGS,
     .name = "mpi-raw-flags",
     .title = "the wrapper's flags as they are",
     .run = try_raw_flags,
     .area = AREA_MPI_BUILD,
     .depth = DEPTH_QUICK,
     .capability = CAPABILITY_MPI,
     .priority = PRIORITY_NORMAL,
     .after = {CANARY_HOST_COMPILER},
     .is_product = true},
    {0},
};
