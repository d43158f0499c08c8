/* Asks the package manager only about files that are lost, so a healthy toolkit costs no process. */
#include "probe/steps.h"

#include "base/file.h"
#include "base/path.h"

#include <unistd.h>

/* Debian can have dnf installed and Fedora apt, so the records decide. */
static Installer find_installer(void)
{
    return file_size("/var/lib/dpkg/status") ? INSTALLER_APT
           : path_exists("/usr/bin/zypper")  ? INSTALLER_ZYPPER
           : path_exists("/usr/bin/dnf")     ? INSTALLER_DNF
           : path_exists("/usr/bin/yum")     ? INSTALLER_YUM
                                             : INSTALLER_UNKNOWN;
}

/* After `conda init`, conda may be only a shell function. CONDA_EXE or MAMBA_EXE then names the program. */
static const char *find_conda(const Probe *probe)
{
    static const char *const clients[] = {"conda", "mamba", "micromamba"};
    for (size_t i = 0; i < COUNT_OF(clients); i++)
        if (path_which(probe->arena, clients[i], env_get(probe->env, "PATH")))
            return clients[i];
    const char *named = env_get(probe->env, env_get(probe->env, "CONDA_EXE") ? "CONDA_EXE" : "MAMBA_EXE");
    return named && path_is_program(named) ? named : NULL;
}

static bool is_lost(RuntimeLibraries libraries)
{
    const RuntimeLibrary *own = runtime_library_own(libraries);
    return !own || own->damaged;
}

static void list_lost_files(const Probe *probe, StrList lost[PART_COUNT])
{
    Arena *arena = probe->arena;
    const Facts *facts = &probe->facts;
    for (ToolId id = 0; id < TOOL_COUNT; id++) {
        const Tool *tool = &facts->tools[id];
        const bool is_absent = !tool->path || version_release_differs(tool->version, facts->nvcc.version);
        if (tool->command && (tool->damaged || (is_absent && !tool->own_copy)))
            strlist_push(arena, &lost[id == TOOL_CICC ? PART_NVVM : PART_COMPILER], tool->name);
    }
    STRLIST_ADD(arena, &lost[PART_COMPILER], facts->profile.exists ? NULL : "nvcc.profile");
    STRLIST_ADD(arena, &lost[PART_NVVM], facts->libraries.own_libnvvm ? NULL : "libnvvm.so");
    STRLIST_ADD(arena, &lost[PART_RUNTIME], is_lost(facts->libraries.cudadevrt) ? "libcudadevrt.a" : NULL);
    STRLIST_ADD(arena, &lost[PART_RUNTIME], is_lost(facts->libraries.cudart) ? "libcudart_static.a" : NULL);
    STRLIST_ADD(arena, &lost[PART_RUNTIME], facts->headers.used ? NULL : "cuda_runtime.h");
    STRLIST_ADD(arena, &lost[PART_CRT], facts->headers.crt ? NULL : "crt/host_config.h");
    if (!facts->headers.has_cccl && facts->nvcc.version.major >= 12)
        strlist_push(arena, &lost[PART_CCCL], "nv/target");
    if (!facts->libraries.own_stubs && workload_requires(&probe->workload, CAPABILITY_DRIVER_API))
        strlist_push(arena, &lost[PART_DRIVER_STUBS], "stubs/libcuda.so");
}

/* conda's "NAME-VERSION-BUILD.json" and pip's "NAME-VERSION.dist-info/RECORD" list each file that they installed. */
static void read_records(const Probe *probe, const char *file, StrList *owners)
{
    Arena *arena = probe->arena;
    const NvccFacts *nvcc = &probe->facts.nvcc;
    const bool conda = nvcc->layout == LAYOUT_CONDA;
    const StrList records =
        path_glob(arena, nvcc->root, conda ? "conda-meta/{cuda,libnv}*.json" : "../../nvidia_*.dist-info/RECORD");
    const char *listed = str_format(arena, "/%s%s", file, conda ? "\"" : ",");
    VEC_EACH (record, records) {
        Arena *reading = arena_new();
        const char *name =
            str_capture(arena, *record, conda ? "([^/]+)-[^-/]+-[^-/]+$" : "([^/]+)-[^-/]+\\.dist-info/");
        if (name && str_contains(file_text(reading, *record), listed))
            strlist_push_new(arena, owners, conda ? name : str_replace(arena, name, "_", "-"));
        arena_free(reading);
    }
}

/* Both dpkg and rpm answer for a path that is gone, if it is spelt as they installed it. */
static void ask_system(Probe *probe, const char *file, StrList *owners)
{
    Arena *arena = probe->arena;
    const NvccFacts *nvcc = &probe->facts.nvcc;
    const bool apt = probe->facts.packages.installer == INSTALLER_APT;
    StrList argv =
        apt ? STRLIST(arena, "dpkg-query", "--search") : STRLIST(arena, "rpm", "-qf", "--qf", "%{NAME}: /\\n");
    StrList folders =
        path_glob(arena, nvcc->root,
                  "{bin,nvvm/bin,nvvm/lib64,lib,lib64,lib/*-linux-gnu,{.,targets/*}/include{,/cccl},targets/*/lib}");
    strlist_push(arena, &folders, nvcc->here);
    VEC_EACH (folder, folders)
        if (path_is_folder(*folder))
            strlist_push_new(arena, &argv, path_join(arena, path_real(arena, *folder), file));
    const StrList lines = str_split(arena, probe_ask(probe, argv)->output, "\n");
    VEC_EACH (line, lines) {
        /* "nvidia-cuda-dev:amd64: /usr/include/cuda_runtime.h" */
        const char *name = str_capture(arena, *line, "^([\\w.+-]+)(:\\w+)?: /");
        if (name)
            strlist_push_new(arena, owners, name);
    }
}

void probe_packages(Probe *probe)
{
    PackageFacts *packages = &probe->facts.packages;
    packages->installer = find_installer();
    packages->lacks_root = geteuid() != 0;
    packages->conda = find_conda(probe);
    if (probe->workload.depth == DEPTH_FACTS)
        return;
    probe_need(probe, STEP_TOOLS);
    const NvccFacts *nvcc = &probe_need(probe, STEP_LIBRARIES)->nvcc;
    packages->toolkit_is_read_only = nvcc->root && access(nvcc->root, W_OK) != 0;
    StrList lost[PART_COUNT] = {{0}};
    if (nvcc->here && nvcc->dryrun.commands.count)
        list_lost_files(probe, lost);
    for (ToolkitPart part = 0; part < PART_COUNT; part++) {
        VEC_EACH (file, lost[part]) {
            if (nvcc->layout == LAYOUT_CONDA || nvcc->layout == LAYOUT_PIP)
                read_records(probe, *file, &packages->owners[part]);
            else if (packages->installer)
                ask_system(probe, *file, &packages->owners[part]);
        }
    }
}
