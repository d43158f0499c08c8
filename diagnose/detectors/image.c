/* What an image lacks as a node, and what it has that was not examined. */
#include "diagnose/diagnosis.h"

#include "base/path.h"
#include "base/text.h"

static Finding *add_lacking_tool(Diagnosis *diagnosis, const char *tool, const char *library)
{
    Arena *arena = diagnosis->arena;
    VEC_EACH (known, diagnosis->findings->list)
        if ((*known)->id == FINDING_TOOL_LACKS_LIBRARY && str_equal((*known)->subject, library))
            return *known;
    /* site/image/packages.c adds the package to the summary and the remedy. */
    Finding *finding = finding_add(diagnosis->findings, FINDING_TOOL_LACKS_LIBRARY, SEVERITY_WARNING,
                                   "%s cannot start: the image lacks %s", path_name(tool), library);
    finding->subject = library;
    const Installer installer = diagnosis->facts->packages.installer;
    const char *search = installer == INSTALLER_UNKNOWN  ? NULL
                         : installer == INSTALLER_APT    ? str_format(arena, "apt-file search %s", library)
                         : installer == INSTALLER_ZYPPER ? str_format(arena, "zypper search --provides %s", library)
                                                         : str_format(arena, "yum provides '*/%s'", library);
    finding_remedy(finding,
                   "install the package that holds %s%s%s\nif there is none, rebuild %s for the image, or show it the "
                   "library's folder with --bind",
                   library, search ? ", by: " : "", search ? search : "", path_name(tool));
    return finding;
}

/* Only tools count. A canary's own program that cannot start has a fault of its link, which other detectors name. */
static void detect_lacking_tools(Diagnosis *diagnosis)
{
    Arena *arena = diagnosis->arena;
    const Observation *observation = diagnosis->observation;
    VEC_EACH (listed, observation->canaries) {
        const Canary *canary = *listed;
        if (!observation->stack.in_root || !diagnosis_is_open(diagnosis, canary))
            continue;
        const char *said = canary->failure ? canary->failure->output : canary->reason;
        const char *tool = str_capture(arena, said, "(\\S+): error while loading shared libraries: \\S+: cannot open");
        if (tool && !str_starts(tool, "./") && !path_is_inside(tool, observation->folder))
            diagnosis_explain(
                diagnosis,
                add_lacking_tool(diagnosis, tool, str_capture(arena, said, "shared libraries: (\\S+): cannot open")),
                canary);
    }
}

/* The newest kernel is the one that boots, unless somebody chooses another. */
static void detect_kernels(Diagnosis *diagnosis)
{
    const DriverFacts *driver = &diagnosis->facts->driver;
    VEC_EACH (kernel, driver->kernels) {
        const Severity severity =
            kernel == &driver->kernels.items[driver->kernels.count - 1] ? SEVERITY_ERROR : SEVERITY_WARNING;
        Finding *finding;
        if (str_equal(kernel->module_version, driver->installed_version))
            continue;
        if (!kernel->module) {
            finding = finding_add(diagnosis->findings, FINDING_KERNEL_MODULE_MISSING, severity,
                                  "the image's kernel %s has no NVIDIA module", kernel->release);
            finding_evidence(finding, "libcuda is %s, and there is no nvidia.ko in /lib/modules/%s",
                             driver->installed_version, kernel->release);
        } else if (kernel->module_version) {
            finding = finding_add(diagnosis->findings, FINDING_DRIVER_LIBRARY_MISMATCH, severity,
                                  "the image's kernel %s has the module of another driver", kernel->release);
            finding_evidence(finding, "libcuda is %s, and %s is %s", driver->installed_version, kernel->module,
                             kernel->module_version);
        } else {
            finding = finding_add(diagnosis->findings, FINDING_GPU_NOT_JUDGED, SEVERITY_WARNING,
                                  "the NVIDIA module of the image's kernel %s was not compared with libcuda",
                                  kernel->release);
            finding_evidence(finding, "no version could be read from %s", kernel->module);
            finding_remedy(finding,
                           "install kmod in the image; if its modinfo cannot read the file, rebuild the module");
        }
        finding->subject = kernel->release;
        if (!kernel->module || kernel->module_version)
            finding_remedy(finding,
                           "in the image, install the module of driver %s for that kernel, or its headers and then: "
                           "dkms autoinstall -k %s",
                           driver->installed_version, text_shell_word(diagnosis->arena, kernel->release));
    }
}

static void detect_overlay(Diagnosis *diagnosis)
{
    if (diagnosis->observation->stack.overlay_left_out)
        finding_evidence(finding_add_titled(diagnosis->findings, FINDING_IMAGE_OVERLAY_NOT_EXAMINED, SEVERITY_WARNING),
                         "only the SIF's primary partition was unpacked");
}

const Detector image_detectors[] = {
    {.detect = detect_lacking_tools, .order = ORDER_STARTING + 5},
    {.detect = detect_kernels, .order = ORDER_GPU + 26},
    {.detect = detect_overlay, .order = ORDER_ADVICE + 71, .on_facts_alone = true},
    {0},
};
