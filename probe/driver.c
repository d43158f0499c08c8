#include "probe/steps.h"

#include "base/file.h"
#include "base/path.h"
#include "formats/binary.h"
#include "formats/loader.h"
#include "formats/releases.h"
#include "probe/observe.h"

#define QUERY "--query-gpu=name,driver_version,compute_mode,uuid"

/* The answers depend on which libcuda is loaded and on which GPUs are shown, and on nothing else. */
static const Run *ask_driver(Probe *probe, StrList argv)
{
    enum { MOST_SECONDS = 20 };
    static const char *const variables[] = {"LD_LIBRARY_PATH", "CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER"};
    Command command = probe_command(probe, argv);
    command.timeout = command.timeout < MOST_SECONDS ? command.timeout : MOST_SECONDS;
    StrList key = strlist_copy(probe->arena, argv);
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        strlist_push(probe->arena, &key, env_get(probe->env, variables[i]) ? env_get(probe->env, variables[i]) : "\t");
    return probe_ask_once(probe, strlist_join(probe->arena, key, "\n"), &command);
}

static bool is_jetson(const DriverFacts *driver)
{
    return driver->gpus.count && arch_is_tegra(driver->gpus.items[0].arch);
}

/* Returns the CUDA release that nvidia-smi states. */
static Version ask_nvidia_smi(Probe *probe, DriverFacts *driver)
{
    Arena *arena = probe->arena;
    const char *program = env_which(arena, probe->env, "nvidia-smi");
    if (!program)
        program = path_which(arena, "nvidia-smi", "/usr/bin:/usr/sbin:/usr/local/nvidia/bin:/usr/lib/wsl/lib");
    if (!program)
        return (Version){0};
    driver->query = ask_driver(probe, STRLIST(arena, program, QUERY ",compute_cap", "--format=csv,noheader"));
    if (str_contains(driver->query->output, "not a valid field"))
        driver->query = ask_driver(probe, STRLIST(arena, program, QUERY, "--format=csv,noheader"));
    driver_read_query(arena, driver->query->output, driver);
    if (!driver->gpus.count)
        return (Version){0};
    const Version stated = driver_read_release(arena, ask_driver(probe, STRLIST(arena, program, "--version"))->output);
    /* Older drivers state the release only in nvidia-smi's banner, which polls every GPU. A driver that is in our table
     * of releases is spared that. */
    const bool listed =
        !is_jetson(driver) && version_is_known(release_of_driver(version_parse(driver->version_text)).exact);
    return version_is_known(stated) || listed
               ? stated
               : driver_read_release(arena, ask_driver(probe, STRLIST(arena, program))->output);
}

/* With NVIDIA's forward-compatibility package, the library is newer than the module and sets the limit. */
static void choose_release(DriverFacts *driver, Version stated)
{
    const Version library = version_parse(driver->library_version);
    const bool replaced = library.major > driver->version.major;
    const DriverRelease listed =
        is_jetson(driver) ? (DriverRelease){0} : release_of_driver(replaced ? library : driver->version);
    const bool stated_of_module =
        replaced && (version_compare(stated, listed.exact) < 0 || version_compare(stated, listed.at_least) < 0);
    driver->cuda = version_is_known(stated) && !stated_of_module ? stated : listed.exact;
    driver->cuda_at_least = version_is_known(driver->cuda) ? (Version){0} : listed.at_least;
}

static bool needs_libcuda_answer(const DriverFacts *driver)
{
    VEC_EACH (gpu, driver->gpus)
        if (!gpu->arch)
            return true;
    return driver->some_may_be_hidden || (driver->gpus.count && !version_is_known(driver->cuda));
}

/* The GPUs of `all` that are not in `seen`. They are matched by name, one to one. */
static GpuList gpus_left_over(Arena *arena, GpuList all, GpuList seen)
{
    GpuList left = {0};
    bool *paired = arena_alloc(arena, (seen.count + 1) * sizeof *paired);
    VEC_EACH (gpu, all) {
        size_t i = 0;
        while (i < seen.count && (paired[i] || !str_starts(seen.items[i].name, gpu->name)))
            i++;
        paired[i] = true;
        if (i == seen.count)
            VEC_PUSH(arena, &left, *gpu);
    }
    return left;
}

/* A static cucanary cannot load libcuda, so a small program is built for it. */
static void ask_libcuda(Probe *probe, DriverFacts *driver)
{
    Arena *arena = probe->arena;
    const char *program = path_join(arena, probe->workspace->scratch, "ask_driver");
    const char *compiler = env_which(arena, probe->env, "gcc") ? "gcc" : "cc";
    const Command build =
        probe_command(probe, STRLIST(arena, compiler, probe_source(probe, "ask_driver.c"), "-ldl", "-o", program));
    if (!run_passed(probe_ask_once(probe, program, &build)))
        return;
    const Run *run = ask_driver(probe, STRLIST(arena, program));
    const Version release = driver_read_release(arena, run->output);
    if (version_is_known(release)) {
        driver->cuda = release;
        driver->cuda_at_least = (Version){0};
    }
    DriverFacts told = {0};
    driver_read_query(arena, run->output, &told);
    if (!run_passed(run) || !told.gpus.count)
        return;
    if (driver->some_may_be_hidden)
        driver->hidden = gpus_left_over(arena, driver->gpus, told.gpus);
    driver->gpus = told.gpus;
    driver->some_may_be_hidden = false;
}

/* UUIDs identify the machine, and an observation may be saved for others to read. */
static void forget_uuids(Arena *arena, DriverFacts *driver)
{
    VEC_EACH (gpu, driver->gpus)
        gpu->uuid = NULL;
    VEC_EACH (gpu, driver->hidden)
        gpu->uuid = NULL;
    if (driver->gpus.count || driver->hidden.count) {
        Run *query = ARENA_NEW(arena, Run);
        *query = (Run){.argv = driver->query->argv, .output = "", .errors = ""};
        driver->query = query;
    }
}

static const char *version_in_name(Arena *arena, const char *library)
{
    return str_capture(arena, path_real(arena, library), "\\.so\\.([0-9]{3,}\\.[0-9.]+)$");
}

/* Only files are read, since nvidia-smi or libcuda would answer for the host's kernel and not for the image. */
static void read_image_driver(Probe *probe, DriverFacts *driver)
{
    Arena *arena = probe->arena;
    driver->installed_version =
        version_in_name(arena, loader_find(arena, (Env){0}, "libcuda.so.1", (StrList){0}, (StrList){0}));
    driver->version_text = driver->library_version ? driver->library_version : driver->installed_version;
    driver->version = version_parse(driver->version_text);
    if (driver->version_text)
        choose_release(driver, (Version){0});
    if (driver->installed_version)
        probe_image_kernels(probe);
}

void probe_driver(Probe *probe)
{
    Arena *arena = probe->arena;
    DriverFacts *driver = &probe->facts.driver;
    driver->library = loader_find(arena, probe->env, "libcuda.so.1", (StrList){0}, (StrList){0});
    if (driver->library) {
        const Binary library = binary_read_to(arena, driver->library, READ_LINKAGE);
        driver->library_is_stub = binary_is_driver_stub(&library);
        driver->library_version = version_in_name(arena, driver->library);
    }
    if (probe->stack.in_root) {
        read_image_driver(probe, driver);
        return;
    }
    driver->kernel_version =
        str_capture(arena, file_text(arena, "/proc/driver/nvidia/version"), "^NVRM version:.* ([0-9]{3,}\\.[0-9.]+) ");
    const Version stated = ask_nvidia_smi(probe, driver);
    if (!driver->version_text)
        driver->version_text = driver->kernel_version;
    driver->version = version_parse(driver->version_text);
    if (driver->version_text)
        choose_release(driver, stated);
    driver_hide_gpus(arena, probe->env, driver);
    if (needs_libcuda_answer(driver) && driver->library && !driver->library_is_stub)
        ask_libcuda(probe, driver);
    forget_uuids(arena, driver);
}

DriverFacts observe_driver(Workspace *workspace, Env env)
{
    Probe probe = {.workspace = workspace,
                   .arena = workspace->arena,
                   .folder = workspace->scratch,
                   .env = environment_for_tools(workspace, env)};
    probe_driver(&probe);
    return probe.facts.driver;
}
