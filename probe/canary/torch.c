/* A PyTorch extension, built by the commands of PyTorch's extension builder and loaded by its Python. PyTorch's own
 * headers are only preprocessed, since they take most of a minute to compile. */
#include "probe/canary/gpu.h"
#include "probe/canary/shared.h"

#include "base/file.h"
#include "base/path.h"
#include "base/scratch.h"
#include "base/text.h"

static const char extension[] = "extension.so";

/* The builder runs CUDA_HOME/bin/nvcc, and without the variable it goes up from the nvcc on PATH. */
static const char *in_cuda_home(const Probe *probe, const char *name)
{
    Arena *arena = probe->arena;
    return path_join(arena, path_parent(arena, path_parent(arena, probe->facts.nvcc.place.path)), name);
}

static void add_common_flags(const Probe *probe, StrList *argv)
{
    const char *const folders[] = {in_cuda_home(probe, "include"), env_get(probe->env, "CUDA_INC_PATH")};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (!str_is_empty(folders[i]) && !str_equal(folders[i], "/usr/include"))
            STRLIST_ADD(probe->arena, argv, "-isystem", folders[i]);
    strlist_push(probe->arena, argv, probe->facts.torch.standard);
}

static StrList cxx_command(const Probe *probe, StrList arguments)
{
    StrList argv = strlist_copy(probe->arena, probe->facts.torch.cxx);
    strlist_extend(probe->arena, &argv, arguments);
    return argv;
}

static StrList cxx_compile_command(Probe *probe, const char *source, const char *stage, const char *output)
{
    StrList arguments = STRLIST(probe->arena, "-fPIC", stage, probe_source(probe, source), "-o", output);
    add_common_flags(probe, &arguments);
    return cxx_command(probe, arguments);
}

/* Each architecture costs a pass of the front end, so only those of the GPUs here are built, or else the newest. */
static ArchList code_to_build(Probe *probe)
{
    const ArchFacts *archs = &probe_need(probe, STEP_ARCHS)->archs;
    probe_need(probe, STEP_DRIVER);
    ArchList code = canary_code_for_gpus(probe, archs->for_torch);
    Arch newest = canary_lead_arch(probe);
    VEC_EACH (arch, archs->for_torch)
        newest = arch_list_has(archs->supported, *arch) ? *arch : newest;
    if (!code.count)
        arch_list_add(probe->arena, &code, newest);
    return code;
}

/* The builder's variables reach a shell unquoted, so CC="ccache gcc" is two arguments. */
static StrList kernel_command(Probe *probe)
{
    Arena *arena = probe->arena;
    const char *cc = env_get(probe->env, "CC");
    StrList argv = text_shell_split(arena, env_get(probe->env, "PYTORCH_NVCC"));
    if (!argv.count)
        strlist_push(arena, &argv, probe->facts.nvcc.place.path);
    if (probe->stack.ccbin || cc) {
        strlist_push(arena, &argv, "-ccbin");
        strlist_extend(arena, &argv,
                       probe->stack.ccbin ? STRLIST(arena, probe->stack.ccbin) : text_shell_split(arena, cc));
    }
    STRLIST_ADD(arena, &argv, "-D__CUDA_NO_HALF_OPERATORS__", "-D__CUDA_NO_HALF2_OPERATORS__",
                "-D__CUDA_NO_HALF_CONVERSIONS__", "-D__CUDA_NO_BFLOAT16_CONVERSIONS__", "--expt-relaxed-constexpr",
                "--compiler-options", "-fPIC");
    add_common_flags(probe, &argv);
    strlist_extend(arena, &argv, arch_gencodes(arena, code_to_build(probe)));
    STRLIST_ADD(arena, &argv, "-c", probe_source(probe, "kernels.cu"), "-o", "extension.cuda.o");
    return argv;
}

static StrList link_command(const Probe *probe, StrList objects, const char *output)
{
    const char *lib64 = in_cuda_home(probe, "lib64"), *lib = in_cuda_home(probe, "lib");
    const char *search = str_format(probe->arena, "-L%s", !path_exists(lib64) && path_exists(lib) ? lib : lib64);
    StrList argv = cxx_command(probe, objects);
    STRLIST_ADD(probe->arena, &argv, "-shared", search, "-lcudart", "-o", output);
    return argv;
}

/* The toolkit's runtime stands in for the one that PyTorch would have loaded. */
static StrList load_command(Probe *probe, const char *action)
{
    Arena *arena = probe->arena;
    const StrList runtimes = path_glob(arena, probe_need(probe, STEP_LIBRARIES)->libraries.own, "libcudart.so.*");
    return STRLIST(arena, probe->facts.torch.python, "-B", probe_source(probe, "load_extension.py"), action,
                   path_join(arena, probe->folder, extension), runtimes.count ? runtimes.items[0] : NULL);
}

/* Detectors report both faults from the facts, so the canary is only skipped. */
static bool has_builder(RunningCanary *canary)
{
    const TorchFacts *torch = &probe_need(canary->probe, STEP_TORCH)->torch;
    if (!version_is_known(torch->cuda))
        canary_skip(canary, SKIP_BLOCKED, "needs a PyTorch that was built with CUDA");
    else if (torch->lacks_cxx)
        canary_skip(canary, SKIP_BLOCKED, "needs the C++ compiler, which is not found");
    return version_is_known(torch->cuda) && !torch->lacks_cxx;
}

static void runtime_links(Probe *probe, RunningCanary *canary)
{
    if (has_builder(canary))
        canary_run(canary, link_command(probe, (StrList){0}, "runtime_alone.so"));
}

static void make_cxx_object(Probe *probe, RunningCanary *product)
{
    canary_run(product, cxx_compile_command(probe, "extension.cpp", "-c", "extension.o"));
}

static void extension_builds(Probe *probe, RunningCanary *canary)
{
    const char *list = env_get(probe->env, TORCH_ARCH_VARIABLE);
    if (arch_setting_for_torch(probe->arena, list, &probe->facts.torch.dialect).refusal) {
        canary_fail(canary, "PyTorch refuses " TORCH_ARCH_VARIABLE);
        return;
    }
    const StrList objects = STRLIST(probe->arena, "extension.o", "extension.cuda.o");
    canary_start(probe, PRODUCT_TORCH_CXX_OBJECT);
    if (canary_run_unless_blocked(canary, CANARY_COMPILE_LINK, kernel_command(probe)) &&
        canary_adopt(canary, canary_need(probe, PRODUCT_TORCH_CXX_OBJECT)) &&
        canary_run(canary, link_command(probe, objects, extension)) && !folder_is_noexec(probe->folder))
        canary_run(canary, load_command(probe, "load"));
}

/* -M reads every header, and spares the writing of megabytes. */
static StrList include_command(Probe *probe, const char *source, const char *list)
{
    Arena *arena = probe->arena;
    const TorchFacts *torch = &probe->facts.torch;
    StrList argv = cxx_compile_command(probe, source, "-M", list);
    STRLIST_ADD(arena, &argv, "-isystem", path_join(arena, torch->package, "include"), "-isystem",
                path_join(arena, torch->package, "include/torch/csrc/api/include"));
    if (torch->python_headers)
        STRLIST_ADD(arena, &argv, "-isystem", torch->python_headers);
    return argv;
}

/* The compiler stops at the first missing header, but with -MG it lists them all. */
static void find_missing_headers(Probe *probe, StrList argv, const char *list)
{
    Arena *arena = probe->arena;
    TorchFacts *torch = &probe->facts.torch;
    argv = strlist_copy(arena, argv);
    strlist_push(arena, &argv, "-MG");
    probe_run_command(probe, argv);
    const StrList names = str_split(arena, file_text(arena, path_join(arena, probe->folder, list)), " \n");
    const StrList wheels = path_glob(arena, path_parent(arena, torch->package), "nvidia/*/include");
    bool wheels_have_all = true;
    VEC_EACH (name, names) {
        if (**name == '/' || !cuda_library_of_header(*name))
            continue;
        const char *folder = path_first_holding(arena, wheels, *name);
        strlist_push_new(arena, &torch->missing_headers, *name);
        wheels_have_all &= folder != NULL;
        if (folder)
            strlist_push_new(arena, &torch->wheel_folders, folder);
    }
    if (!wheels_have_all)
        torch->wheel_folders = (StrList){0};
}

/* Optional, since an extension that uses CUDA only in its .cu files builds without these headers. */
static void cxx_finds_headers(Probe *probe, RunningCanary *canary)
{
    static const char list[] = "extension_headers.d";
    canary->result.required = false;
    if (!has_builder(canary) || !canary_after(canary, CANARY_CUDART))
        return;
    const StrList argv = include_command(probe, "extension_headers.cpp", list);
    if (!canary_run(canary, argv) && !canary_failed_with(&canary->result, "cuda_runtime_api.h"))
        find_missing_headers(probe, argv, list);
}

static void own_headers_are_read(Probe *probe, RunningCanary *canary)
{
    const TorchFacts *torch = &probe->facts.torch;
    if (!has_builder(canary))
        return;
    if (!path_is_file(path_join(probe->arena, torch->package, "include/torch/extension.h"))) {
        canary->result.required = false;
        canary_skip(canary, SKIP_UNABLE, "this PyTorch has no torch/extension.h");
    } else if (torch->missing_python_header) {
        canary_skip(canary, SKIP_BLOCKED, "needs Python.h, which is not installed");
    } else {
        canary_run(canary, include_command(probe, "torch_headers.cpp", "torch_headers.d"));
    }
}

static void extension_runs(Probe *probe, RunningCanary *canary)
{
    canary->result.required = workload_requires(&probe->workload, CAPABILITY_GPU);
    if (canary_has_gpu(canary) && canary_after(canary, CANARY_TORCH_EXTENSION))
        canary_launch_kernel(canary, load_command(probe, "launch"));
}

const CanaryKind torch_canaries[] = {
    {.id = CANARY_TORCH_CUDART,
     .name = "torch-cudart",
     .title = "link with the runtime as PyTorch does",
     .run = runtime_links,
     .area = AREA_CUDA,
     .depth = DEPTH_QUICK,
     .capability = CAPABILITY_TORCH,
     .priority = PRIORITY_LONGEST,
     .after = {CANARY_CUDART},
     .on_request = true},
    {.id = CANARY_TORCH_EXTENSION,
     .name = "torch-extension",
     .title = "build and load a PyTorch extension",
     .run = extension_builds,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_TORCH,
     .priority = PRIORITY_LONGEST,
     .after = {CANARY_TORCH_CUDART},
     .on_request = true},
    {.id = CANARY_TORCH_HEADERS,
     .name = "torch-cuda-headers",
     .title = "CUDA's headers in an extension's C++ file",
     .run = cxx_finds_headers,
     .area = AREA_CUDA,
     .depth = DEPTH_QUICK,
     .capability = CAPABILITY_TORCH,
     .priority = PRIORITY_NORMAL,
     .on_request = true},
    {.id = CANARY_TORCH_OWN_HEADERS,
     .name = "torch-headers",
     .title = "preprocess PyTorch's own headers",
     .run = own_headers_are_read,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_TORCH,
     .priority = PRIORITY_LONG,
     .after = {CANARY_HOST_COMPILER},
     .on_request = true},
    {.id = CANARY_TORCH_KERNEL,
     .name = "torch-kernel",
     .title = "run the extension's kernel on the GPU",
     .run = extension_runs,
     .area = AREA_GPU,
     .depth = DEPTH_RUN,
     .capability = CAPABILITY_TORCH,
     .priority = PRIORITY_LONGEST,
     .on_request = true,
     .is_ruled_out = canary_lacks_gpu},
    {.id = PRODUCT_TORCH_CXX_OBJECT,
     .name = "torch-cxx-object",
     .title = "compile an extension's C++ file",
     .run = make_cxx_object,
     .area = AREA_CUDA,
     .depth = DEPTH_COMPILE,
     .capability = CAPABILITY_TORCH,
     .priority = PRIORITY_LONG,
     .is_product = true},
    {0},
};
