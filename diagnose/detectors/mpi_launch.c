/* What the experiments of the canary mpi-run showed: a launcher that needs a permission, or a setting that stops it. */
#include "diagnose/diagnosis.h"

#include "base/text.h"

#include <string.h>

/* Two ranks of Debian's MPICH take about 9 MiB, and Docker gives 64. */
enum { SMALL_SHARED_MEMORY = 64 << 20 };

/* The finding has no cause to cure, because whether to run as root, or to overload a core, is not for a fix to decide.
 * An image is usually built as root and run as somebody else, so only those who require MPI are told. */
static void detect_refusals(Diagnosis *diagnosis)
{
    const MpiFacts *mpi = &diagnosis->facts->mpi;
    if (!workload_requires(&diagnosis->observation->workload, CAPABILITY_MPI))
        return;
    VEC_EACH (permission, mpi->launch.permissions) {
        Finding *finding = finding_add(diagnosis->findings, FINDING_MPI_LAUNCH_REFUSED, SEVERITY_WARNING, "%s %s",
                                       path_name(mpi->launcher.path), permission->trouble);
        finding->subject = permission->set;
        finding_evidence(finding, "%s -n 2 was refused, so the canary allowed it for its own ranks",
                         mpi->launcher.path);
        finding_remedy(finding, "if that is what you want: export %s", permission->set);
    }
}

static Cause cause_of(Arena *arena, const MpiChange *change)
{
    return (Cause){CAUSE_VARIABLE,
                   change->unset ? change->unset : str_slice(arena, change->set, strcspn(change->set, "=")),
                   .replacement = str_after(change->set, "="), .this_node_only = true};
}

static const char *as_commands(Arena *arena, MpiChanges changes)
{
    StrList commands = {0};
    VEC_EACH (change, changes)
        strlist_push(arena, &commands,
                     change->unset ? str_format(arena, "unset %s", change->unset)
                                   : str_format(arena, "export %s", change->set));
    return strlist_join(arena, commands, "; ");
}

static bool lacks_shared_memory(const MpiLaunchFacts *launch)
{
    return launch->shared_memory_measured && launch->shared_memory_free < SMALL_SHARED_MEMORY;
}

static Finding *add_small_shared_memory(Diagnosis *diagnosis)
{
    Finding *finding = MPI_FINDING(diagnosis, FINDING_MPI_SHARED_MEMORY_SMALL, "/dev/shm is too small for two ranks");
    finding_evidence(finding, "it has %.1f MiB free",
                     (double)diagnosis->facts->mpi.launch.shared_memory_free / (1 << 20));
    return finding;
}

static Finding *add_culprit(Diagnosis *diagnosis, const MpiChange *change, const char *commands)
{
    Arena *arena = diagnosis->arena;
    if (change->kind == CHANGE_SHARED_MEMORY && lacks_shared_memory(&diagnosis->facts->mpi.launch)) {
        Finding *finding = add_small_shared_memory(diagnosis);
        finding_remedy(finding, "enlarge /dev/shm, as with docker run --shm-size=1g; until then: %s", commands);
        return finding;
    }
    const char *trouble = change->unset ? str_format(arena, "%s=%s", change->unset,
                                                     text_shorten(arena, env_get(diagnosis->env, change->unset), 100))
                                        : change->trouble;
    const bool is_transport = change->kind == CHANGE_TRANSPORT;
    Finding *finding =
        MPI_FINDING(diagnosis, is_transport ? FINDING_MPI_TRANSPORT_UNAVAILABLE : FINDING_MPI_LAUNCH_SETTING,
                    "two ranks do not start on this node%s %s", change->unset ? " with" : ":", trouble);
    if (is_transport)
        finding_evidence(finding, "a login node may lack a fabric that the compute nodes have: check on one of those "
                                  "before you change this for jobs");
    finding_remedy(finding, "%s", commands);
    return finding;
}

static void detect_culprit(Diagnosis *diagnosis)
{
    const MpiLaunchFacts *launch = &diagnosis->facts->mpi.launch;
    const Canary *ranks = diagnosis_open_failure(diagnosis, CANARY_MPI_RUN);
    if (!ranks || !launch->needed.count)
        return;
    const char *commands = as_commands(diagnosis->arena, launch->needed);
    Finding *finding = add_culprit(diagnosis, &launch->needed.items[0], commands);
    finding_evidence(finding, "the same launch passes after: %s", commands);
    /* A cure gets only the first change; the next is found once that is made. A fix that is only meant for nvcc must
     * leave the site's transports alone. So must a fix on a login node, since the jobs that it submits inherit the
     * change. */
    if (ranks->required && !(launch->on_login_node && launch->needed.items[0].kind == CHANGE_TRANSPORT))
        finding->cause = cause_of(diagnosis->arena, &launch->needed.items[0]);
    if (!ranks->failure)
        finding_evidence(finding, "seen as: %s", ranks->reason);
    diagnosis_explain(diagnosis, finding, ranks);
}

/* For an MPI that no setting moves out of /dev/shm. A page that a full tmpfs cannot supply is a bus error. */
static void detect_small_shared_memory(Diagnosis *diagnosis)
{
    const Canary *ranks = diagnosis_open_failure(diagnosis, CANARY_MPI_RUN);
    if (ranks && ranks->failure && lacks_shared_memory(&diagnosis->facts->mpi.launch) &&
        str_capture(diagnosis->arena, ranks->failure->output, "(?i)/dev/shm|bus error|signal:? 7\\b"))
        diagnosis_explain(diagnosis, add_small_shared_memory(diagnosis), ranks);
}

const Detector mpi_launch_detectors[] = {
    {.detect = detect_culprit, .order = ORDER_MPI_RUN - 5, .needs_mpi = true},
    {.detect = detect_small_shared_memory, .order = ORDER_MPI_RUN + 15, .needs_mpi = true},
    {.detect = detect_refusals, .order = ORDER_MPI_RUN + 40, .needs_mpi = true},
    {0},
};
