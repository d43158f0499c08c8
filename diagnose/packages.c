#include "diagnose/packages.h"

#include "base/text.h"
#include "diagnose/diagnosis.h"
#include "diagnose/own_prefix.h"
#include "formats/cuda_packages.h"
#include "formats/releases.h"
#include "formats/rows.h"

#include <string.h>

#define TOOLKIT_EXPORTS "export PATH=\"$p/bin:$PATH\" CUDA_HOME=\"$p\""

static const struct {
    const char *install, *reinstall;
} installers[] = {
    [INSTALLER_UNKNOWN] = {"install NVIDIA's", "NVIDIA's package"},
    [INSTALLER_APT] = {"apt install", "apt install --reinstall"},
    [INSTALLER_DNF] = {"dnf install", "dnf reinstall"},
    [INSTALLER_YUM] = {"yum install", "yum reinstall"},
    [INSTALLER_ZYPPER] = {"zypper install", "zypper install --force"},
};

/* Empty where the table has none for this layout. */
static StrList listed_packages(Arena *arena, const Facts *facts, Layout layout, const char *part)
{
    const Packaging packaging = layout == LAYOUT_DEBIAN                     ? PACKAGING_DEBIAN
                                : layout == LAYOUT_CONDA                    ? PACKAGING_CONDA
                                : layout == LAYOUT_PIP                      ? PACKAGING_PIP
                                : facts->packages.installer > INSTALLER_APT ? PACKAGING_NVIDIA_RPM
                                                                            : PACKAGING_NVIDIA_DEB;
    return layout == LAYOUT_HPC_SDK ? (StrList){0} : cuda_packages_of(arena, packaging, part, facts->nvcc.version);
}

static bool installer_needs_root(const Facts *facts)
{
    return facts->nvcc.layout != LAYOUT_CONDA && facts->nvcc.layout != LAYOUT_PIP;
}

static bool may_change_toolkit(const Facts *facts)
{
    return !facts->packages.toolkit_is_read_only && !(installer_needs_root(facts) && facts->packages.lacks_root);
}

static const char *conda_install(Arena *arena, const Facts *facts, const char *option, const char *names)
{
    const char *root = facts->nvcc.root;
    return str_format(arena, "%s install%s%s -c conda-forge %s cuda-version=%s", own_prefix_client(arena, facts),
                      option, root ? str_format(arena, " -p %s", text_shell_word(arena, root)) : "", names,
                      version_release(arena, facts->nvcc.version));
}

static const char *reinstall_command(const Diagnosis *diagnosis, const char *names, bool is_recorded)
{
    Arena *arena = diagnosis->arena;
    const NvccFacts *nvcc = &diagnosis->facts->nvcc;
    const Installer installer = nvcc->layout == LAYOUT_DEBIAN ? INSTALLER_APT : diagnosis->facts->packages.installer;
    const char *release = version_release(arena, nvcc->version);
    if (!names)
        return nvcc->layout == LAYOUT_HPC_SDK
                   ? str_format(arena, "run the HPC SDK's installer again, with CUDA %s", release)
                   : "the wheels have no such part, so install the driver";
    if (nvcc->layout == LAYOUT_CONDA)
        return conda_install(arena, diagnosis->facts, " --force-reinstall", names);
    if (nvcc->layout == LAYOUT_PIP)
        return str_format(arena, "pip install --force-reinstall %s, of CUDA %s", names, release);
    if (is_recorded || nvcc->layout == LAYOUT_DEBIAN)
        return str_format(arena, "%s %s", installers[installer].reinstall, names);
    return str_format(arena, "NVIDIA's package %s, or the CUDA %s installer", names, release);
}

const char *diagnosis_reinstall(const Diagnosis *diagnosis, ToolkitPart part)
{
    static const char *const parts[PART_COUNT] = {
        [PART_COMPILER] = "compiler", [PART_NVVM] = "nvvm", [PART_RUNTIME] = "runtime",
        [PART_CRT] = "crt",           [PART_CCCL] = "cccl", [PART_DRIVER_STUBS] = "stubs"};
    Arena *arena = diagnosis->arena;
    if (part == PART_DRIVER_STUBS && diagnosis->facts->nvcc.layout == LAYOUT_PIP)
        return "the wheels have no libcuda.so: build where the driver is installed, or get conda-forge's "
               "cuda-driver-dev and add its stubs folder to LIBRARY_PATH";
    const Facts *facts = diagnosis->facts;
    const StrList owners = facts->packages.owners[part];
    const StrList packages = owners.count ? owners : listed_packages(arena, facts, facts->nvcc.layout, parts[part]);
    const char *names = packages.count ? text_shell_line(arena, packages) : NULL;
    const char *command = reinstall_command(diagnosis, names, owners.count > 0);
    if (may_change_toolkit(facts) || !version_is_known(facts->nvcc.version))
        return str_format(arena, "reinstall it: %s", command);
    if (part == PART_CCCL)
        return packages_install_libraries(arena, facts, STRLIST(arena, "thrust"), (Version){0});
    return str_format(arena, "%s\nor have its owner reinstall it: %s",
                      packages_get_toolkit(arena, facts, facts->nvcc.version, (StrList){0}), command);
}

/* Each library counts its own versions, and the extras of cuda-toolkit pin those of one release. */
static const char *wheels_command(Arena *arena, StrList wheels, const char *release)
{
    StrList extras = {0}, words = {0};
    VEC_EACH (name, wheels) {
        const char *extra = *name + strlen(str_starts(*name, "nvidia-cuda-") ? "nvidia-cuda-" : "nvidia-");
        if (str_contains(extra, "-cu"))
            strlist_push(arena, &words, *name);
        else
            strlist_push(arena, &extras, str_slice(arena, extra, strcspn(extra, "-")));
    }
    if (extras.count)
        strlist_push(arena, &words,
                     str_format(arena, "cuda-toolkit[%s]==%s.*", strlist_join(arena, extras, ","), release));
    return str_format(arena, "pip install %s", text_shell_line(arena, words));
}

static const CudaLibrary *library_asked(Arena *arena, const char *name)
{
    return cuda_library_named(str_replace(arena, name, "_static", ""));
}

/* Empty unless every library has one in this layout. */
static StrList packages_of(Arena *arena, const Facts *facts, Layout layout, StrList libraries)
{
    StrList packages = {0};
    VEC_EACH (name, libraries) {
        const StrList words = listed_packages(arena, facts, layout, *name);
        if (!words.count)
            return (StrList){0};
        VEC_EACH (word, words)
            strlist_push_new(arena, &packages, *word);
    }
    return packages;
}

/* Where conda-forge's packages of these libraries put their files. */
static PrefixFolders folders_of(Arena *arena, StrList libraries)
{
    PrefixFolders folders = {0};
    VEC_EACH (name, libraries) {
        const CudaLibrary *library = library_asked(arena, *name);
        folders.top |= library->comes_apart;
        folders.target |= !library->comes_apart;
        folders.stubs |= str_equal(library->name, "nvml");
        folders.cccl |= str_equal(library->name, "thrust");
    }
    return folders;
}

/* By the toolkit's own installer. NULL when that lacks one of them. */
static const char *install_in_place(Arena *arena, const Facts *facts, StrList libraries)
{
    const NvccFacts *nvcc = &facts->nvcc;
    const StrList packages = packages_of(arena, facts, nvcc->layout, libraries);
    const char *list = strlist_join(arena, packages, " ");
    /* NVML's wheel holds only the header. */
    if (!packages.count || (nvcc->layout == LAYOUT_PIP && strlist_has(libraries, "nvml")))
        return NULL;
    if (nvcc->layout == LAYOUT_CONDA && nvcc->root && folders_of(arena, libraries).top)
        return str_format(arena, "%s && p=%s && %s", conda_install(arena, facts, "", list),
                          text_shell_word(arena, nvcc->root), own_prefix_exports(arena, (PrefixFolders){.top = true}));
    if (nvcc->layout == LAYOUT_CONDA)
        return conda_install(arena, facts, "", list);
    if (nvcc->layout == LAYOUT_PIP && nvcc->version.major >= 13)
        return wheels_command(arena, packages, version_release(arena, nvcc->version));
    if (nvcc->layout == LAYOUT_PIP)
        return str_format(arena, "pip install %s", list);
    if (nvcc->layout == LAYOUT_DEBIAN)
        return str_format(arena, "apt install --reinstall %s", list);
    return str_format(arena, "%s %s", installers[facts->packages.installer].install, list);
}

/* Installs into a folder of the user's. Before CUDA 12, conda-forge has only the libraries that are released apart from
 * the toolkit, as NCCL. NVML belongs to the driver, so an earlier release of it will do, and that of 12.0 serves older
 * toolkits. */
static const char *install_beside(Arena *arena, const Facts *facts, StrList libraries, Version newest)
{
    const PrefixFolders folders = folders_of(arena, libraries);
    const bool is_nvml = libraries.count == 1 && folders.stubs,
               is_early = facts->nvcc.version.major < FIRST_CONDA_MAJOR;
    if (is_early && folders.target && !is_nvml)
        return packages_get_toolkit(
            arena, facts, version_lower(newest, release_before(version_of(FIRST_CONDA_MAJOR + 1, 0))), libraries);
    const char *release = version_release(arena, facts->nvcc.version);
    StrList packages = packages_of(arena, facts, LAYOUT_CONDA, libraries);
    strlist_push(arena, &packages,
                 is_nvml && is_early ? str_format(arena, "cuda-version=%d.0", FIRST_CONDA_MAJOR)
                                     : str_format(arena, "cuda-version%s=%s", is_nvml ? "<" : "", release));
    return own_prefix_line(arena, facts, str_format(arena, "cuda-%s-%s", release, strlist_join(arena, libraries, "-")),
                           packages, own_prefix_exports(arena, folders));
}

const char *packages_install_libraries(Arena *arena, const Facts *facts, StrList libraries, Version newest)
{
    const char *in_place = install_in_place(arena, facts, libraries),
               *beside = install_beside(arena, facts, libraries, newest);
    const bool needs_root = installer_needs_root(facts);
    if (!in_place)
        return beside;
    if (!may_change_toolkit(facts))
        return needs_root ? str_format(arena, "%s\nor, as root: %s", beside, in_place) : beside;
    /* A toolkit from NVIDIA's installer has no repository behind it. */
    return needs_root ? str_format(arena, "%s\nor, in a folder of your own: %s", in_place, beside) : in_place;
}

const char *packages_get_toolkit(Arena *arena, const Facts *facts, Version release, StrList libraries)
{
    const char *name = version_is_known(release) ? version_release(arena, release) : NULL;
    if (name && release.major < FIRST_CONDA_MAJOR)
        return str_format(arena,
                          "sh cuda_%s.*.run --silent --toolkit --installpath=\"$HOME/cuda-%s\" && p=\"$HOME/cuda-%s\" "
                          "&& " TOOLKIT_EXPORTS
                          "\n(conda-forge has no nvcc %s; download that runfile from NVIDIA, which needs no root)",
                          name, name, name, name);
    StrList packages = STRLIST(arena, "cuda-nvcc"), folder = STRLIST(arena, "cuda", name ? name : "toolkit");
    strlist_extend(arena, &folder, libraries);
    strlist_extend(arena, &packages, packages_of(arena, facts, LAYOUT_CONDA, libraries));
    if (name)
        strlist_push(arena, &packages, str_format(arena, "cuda-version=%s", name));
    const char *exports = TOOLKIT_EXPORTS;
    if (folders_of(arena, libraries).top)
        exports = str_format(arena, "%s && %s", exports, own_prefix_exports(arena, (PrefixFolders){.top = true}));
    return own_prefix_line(arena, facts, strlist_join(arena, folder, "-"), packages, exports);
}

const char *packages_get_compiler(Arena *arena, const Facts *facts, int major)
{
    return own_prefix_line(arena, facts, major ? str_format(arena, "gcc-%d", major) : "gcc",
                           STRLIST(arena, major ? str_format(arena, "gxx=%d", major) : "gxx"),
                           "export PATH=\"$p/bin:$PATH\" CC=gcc CXX=g++ CUDAHOSTCXX=g++");
}

const char *packages_get_third_party(Arena *arena, const Facts *facts, const char *sought)
{
    enum { NAMES, CONDA, DEBIAN };
    const char *name = str_lower(arena, str_slice(arena, sought, strcspn(sought, "/.")));
    for (Rows rows = rows_open("diagnose/tables/third-party.tsv"); rows_next(&rows);) {
        if (!str_capture(arena, name, str_format(arena, "^(%s)$", rows.cells[NAMES])))
            continue;
        const char *package = str_copy(arena, rows.cells[CONDA]);
        const char *line = own_prefix_line(arena, facts, package, STRLIST(arena, package),
                                           own_prefix_exports(arena, (PrefixFolders){.top = true}));
        return facts->packages.installer > INSTALLER_APT
                   ? line
                   : str_format(arena, "%s\nor, as root: apt install %s", line, rows.cells[DEBIAN]);
    }
    return NULL;
}
