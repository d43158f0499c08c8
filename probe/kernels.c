/* The kernels of an image, and whether the driver's module was built for each. */
#include "probe/steps.h"

#include "base/path.h"

/* Finds nvidia.ko, which Debian calls nvidia-current or nvidia-tesla-470, but not nvidia-uvm and the like. A weak
 * update is a link, which may dangle. */
static const char *find_module(Arena *arena, const char *kernel)
{
    const StrList files = path_glob(arena, kernel, "{[!bs]*/{,*/,*/*/,*/*/*/},}nvidia*.ko*");
    const char *found = NULL;
    VEC_EACH (file, files)
        if (path_is_file(*file) && (!found || str_contains(*file, "/updates/")) &&
            str_capture(arena, path_name(*file),
                        "^nvidia(?:-(?:current|open|tesla|legacy|[0-9]+x*))*\\.ko(?:\\.(?:xz|zst|gz))?$"))
            found = *file;
    return found;
}

/* modinfo reads a compressed module too, but an image need not have it. */
static const char *module_version(Probe *probe, const char *module)
{
    Arena *arena = probe->arena;
    const char *modinfo = path_which(arena, "modinfo", "/usr/sbin:/sbin:/usr/bin:/bin");
    const StrList argv = modinfo ? STRLIST(arena, modinfo, "-F", "version", module)
                                 : STRLIST(arena, "grep", "-aoE", "\\<version=[0-9.]+", module);
    return str_capture(arena, probe_ask(probe, argv)->output, "^(?:version=)?([0-9]{3,}\\.[0-9.]+)$");
}

void probe_image_kernels(Probe *probe)
{
    Arena *arena = probe->arena;
    const char *top = path_is_folder("/lib/modules") ? "/lib/modules" : "/usr/lib/modules";
    StrList releases = path_list(arena, top);
    strlist_sort(&releases);
    VEC_EACH (release, releases) {
        const char *folder = path_join(arena, top, *release);
        /* Headers alone, or what a removed kernel left behind, make such a folder too. */
        if (!path_glob(arena, folder, "{kernel,vmlinuz,modules.builtin}").count &&
            !path_exists(str_format(arena, "/boot/vmlinuz-%s", *release)))
            continue;
        const char *module = find_module(arena, folder);
        const ImageKernel kernel = {*release, module, module ? module_version(probe, module) : NULL};
        VEC_PUSH(arena, &probe->facts.driver.kernels, kernel);
    }
}
