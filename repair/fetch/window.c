#include "repair/fetch/window.h"

#include "diagnose/name_releases.h"
#include "formats/cuda_names.h"
#include "formats/releases.h"

#include <stdlib.h>

static const Version no_bound;

static Version major_alone(Version version)
{
    return (Version){version.major, .parts = version_is_known(version)};
}

static void tighten(Version *bound, Version other, int direction)
{
    const int order = version_compare(other, *bound) * direction;
    if (order > 0 || (!order && other.parts > bound->parts))
        *bound = other;
}

void window_narrow(Arena *arena, ReleaseWindow *window, const char *who, Version lowest, Version highest)
{
    tighten(&window->lowest, lowest, 1);
    tighten(&window->highest, highest, -1);
    const bool is_too_old = version_compare(window->in_use, lowest) < 0;
    if (is_too_old || version_compare(window->in_use, highest) > 0)
        strlist_push_new(arena, &window->reasons,
                         str_format(arena, "%s needs CUDA %s%s", who,
                                    version_text(arena, is_too_old ? lowest : highest),
                                    !version_compare(lowest, highest) && lowest.parts == highest.parts ? ""
                                    : is_too_old                                                       ? " or later"
                                                 : " or earlier"));
}

void window_fit_arch(Arena *arena, ReleaseWindow *window, Arch arch)
{
    const ReleaseRange range = release_range_of(arch);
    window_narrow(arena, window, arch_name(arena, arch), range.first, range.last);
}

void window_fit_name(Arena *arena, ReleaseWindow *window, const char *name)
{
    if (!name)
        return;
    const ReleaseRange range = name_releases(name);
    window_narrow(arena, window, name, range.first, range.last);
    const NameChange *change = cuda_name_change(name);
    if (!change)
        return;
    const Version release = version_of(change->release / 100, change->release % 100);
    window_narrow(arena, window, name, change->added ? release : no_bound,
                  change->added ? no_bound : release_before(release));
}

/* A driver runs the cubins of every release of its own major version. */
static void fit_node(Arena *arena, ReleaseWindow *window, const RunNode *node, bool with_its_gpus)
{
    if (!node->gpus.count)
        return;
    window_narrow(arena, window, str_format(arena, "driver %d", node->driver.major), no_bound,
                  major_alone(node->driver_cuda));
    tighten(&window->driver, version_is_known(node->driver_cuda) ? node->driver_cuda : node->driver_cuda_at_least, -1);
    VEC_EACH (gpu, node->gpus)
        if (with_its_gpus)
            window_fit_arch(arena, window, (Arch){.number = gpu->arch});
}

ReleaseWindow window_of_machines(Arena *arena, const Observation *observation)
{
    const Workload *workload = &observation->workload;
    const Facts *facts = &observation->facts;
    const RunNode here = driver_node(&facts->driver, NULL);
    ReleaseWindow window = {.in_use = facts->nvcc.version};
    VEC_EACH (arch, workload->archs.named)
        window_fit_arch(arena, &window, *arch);
    VEC_EACH (node, workload->against)
        fit_node(arena, &window, node, true);
    if (!workload->against.count)
        fit_node(arena, &window, &here, !workload->archs.named.count);
    if (workload_requires(workload, CAPABILITY_TORCH)) {
        window.preferred = facts->torch.cuda;
        window_narrow(arena, &window, "this PyTorch", major_alone(window.preferred), major_alone(window.preferred));
    }
    return window;
}

void window_fit_project(Arena *arena, ReleaseWindow *window, const Project *project)
{
    Arch arch;
    VEC_EACH (need, project->needs) {
        if (need->certainty != NEED_CERTAIN)
            continue;
        if (need->kind == NEED_RELEASE)
            window_narrow(arena, window, "the project", version_parse(need->what), no_bound);
        else if (need->kind == NEED_ARCH && arch_parse_one(need->what, &arch))
            window_fit_arch(arena, window, arch);
    }
}

static bool window_has(const ReleaseWindow *window, Version release)
{
    return version_compare(release, window->lowest) >= 0 && version_compare(release, window->highest) <= 0;
}

/* A newer release is better, since it accepts more compilers. But a driver cannot compile the PTX of releases after its
 * own, so of those the oldest is best. */
static int merit(const ReleaseWindow *window, Version release)
{
    enum { SAME_MAJOR = 1 << 16, WITHIN_DRIVER = 1 << 17, PREFERRED = 1 << 18 };
    const int number = release.major * 100 + release.minor;
    return (version_is_known(window->preferred) && !version_release_differs(release, window->preferred) ? PREFERRED
                                                                                                        : 0) +
           (version_compare(release, window->driver) <= 0 ? WITHIN_DRIVER + number : -number) +
           (release.major == window->in_use.major ? SAME_MAJOR : 0);
}

static int better_first(const void *a, const void *b, void *window)
{
    return merit(window, *(const Version *)b) - merit(window, *(const Version *)a);
}

Releases window_rank(Arena *arena, const ReleaseWindow *window, Releases releases)
{
    Releases fitting = {0};
    VEC_EACH (release, releases)
        if (window_has(window, *release))
            VEC_PUSH(arena, &fitting, *release);
    if (fitting.count)
        qsort_r(fitting.items, fitting.count, sizeof *fitting.items, better_first, (void *)window);
    return fitting;
}
