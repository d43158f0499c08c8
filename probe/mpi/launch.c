#include "probe/mpi/launch.h"

#include "base/path.h"
#include "base/scratch.h"
#include "formats/variables.h"
#include "probe/mpi_vendor.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <string.h>

static bool entry_has(Arena *arena, const char *entry, VariableTrait trait)
{
    return variable_has(str_slice(arena, entry, strcspn(entry, "=")), trait);
}

static bool starts_with_any(Arena *arena, const char *entry, const char *prefixes)
{
    const StrList list = str_split(arena, prefixes, " ");
    VEC_EACH (prefix, list)
        if (str_starts(entry, *prefix))
            return true;
    return false;
}

static bool is_job_variable(Arena *arena, const char *entry)
{
    bool of_job = entry_has(arena, entry, VARIABLE_JOINS_JOB), of_site = entry_has(arena, entry, VARIABLE_OF_SITE);
    for (const MpiVendor *const *vendor = mpi_vendors; *vendor; vendor++) {
        of_job |= starts_with_any(arena, entry, (*vendor)->job_variables);
        of_site |= starts_with_any(arena, entry, (*vendor)->site_variables);
    }
    return of_job && !of_site;
}

static void set_variables(Arena *arena, Command *command, const char *settings)
{
    const StrList entries = str_split(arena, settings, " ");
    VEC_EACH (entry, entries)
        command->env = env_with_entry(arena, command->env, *entry);
}

Command mpi_launch_command(const Probe *probe, const char *program, MpiChanges changes)
{
    Arena *arena = probe->arena;
    MpiLaunchSite site = {arena, &probe->facts.mpi.launcher, probe->env};
    const MpiVendor *maker = site.launcher->identity.vendor, *family = mpi_family(maker);
    Command command = probe_command(probe, STRLIST(arena, site.launcher->path));
    command.env = (Env){0};
    VEC_EACH (entry, probe->env.entries) {
        site.in_job |= entry_has(arena, *entry, VARIABLE_ONLY_IN_JOB);
        if (!is_job_variable(arena, *entry))
            strlist_push(arena, &command.env.entries, *entry);
    }
    set_variables(arena, &command, family->launch_settings);
    /* hwloc's plugins cost more than the ranks, and one of them tries to reach X displays. */
    set_variables(arena, &command, "HWLOC_PLUGINS_PATH=/dev/null HWLOC_COMPONENTS=-gl");
    VEC_EACH (change, changes) {
        if (change->unset)
            command.env = env_with(arena, command.env, change->unset, NULL);
        set_variables(arena, &command, change->set);
    }
    const MpiVendor *vendor = maker->stay_local ? maker : family;
    vendor->stay_local(&site, &command);
    STRLIST_ADD(arena, &command.argv, "-n", "2", path_join(arena, probe->folder, program));
    return command;
}

typedef struct {
    Probe *probe;
    const char *program;
} Ranks;

static const Run *launch_ranks(void *context, MpiChanges changes, double seconds)
{
    const Ranks *ranks = context;
    Command command = mpi_launch_command(ranks->probe, ranks->program, changes);
    command.timeout = seconds;
    return probe_run(ranks->probe, &command);
}

static void add_aids(MpiExperiment *experiment, const MpiVendor *vendor, int major)
{
    for (const MpiAid *aid = vendor->aids; aid && aid->change.set; aid++)
        if (major >= aid->from && (!aid->before || major < aid->before))
            VEC_PUSH(experiment->arena, &experiment->aids, aid);
}

/* Site variables, such as OMPI_MCA_rmaps_base_oversubscribe, are no suspects: the launcher usually needs them to start
 * at all. */
static void add_suspects(MpiExperiment *experiment, Env env, const MpiVendor *vendor)
{
    Arena *arena = experiment->arena;
    const MpiVendor *family = mpi_family(vendor);
    StrList entries = strlist_copy(arena, env.entries);
    strlist_sort(&entries);
    VEC_EACH (entry, entries) {
        const bool transport = entry_has(arena, *entry, VARIABLE_FABRIC) ||
                               starts_with_any(arena, *entry, vendor->transport_variables) ||
                               starts_with_any(arena, *entry, family->transport_variables);
        const bool tuning = entry_has(arena, *entry, VARIABLE_TUNES_LAUNCH) ||
                            starts_with_any(arena, *entry, vendor->tuning_variables) ||
                            starts_with_any(arena, *entry, family->tuning_variables);
        const char *name = str_capture(arena, *entry, "^(\\w+)=");
        if (name && (transport || tuning) && !is_job_variable(arena, *entry) &&
            !starts_with_any(arena, *entry, family->site_variables))
            VEC_PUSH(arena, &experiment->suspects, {transport ? CHANGE_TRANSPORT : CHANGE_SETTING, .unset = name});
    }
}

MpiExperiment mpi_launch_experiment(Probe *probe, const char *program)
{
    const MpiFacts *mpi = &probe->facts.mpi;
    const MpiIdentity launcher = mpi->launcher.identity;
    const MpiVendor *family = mpi_family(launcher.vendor);
    /* MVAPICH ships MPICH's launcher, so only the library tells whose settings count. */
    const MpiVendor *vendor = mpi_family(mpi->identity.vendor) == family ? mpi->identity.vendor : launcher.vendor;
    Ranks *ranks = ARENA_NEW(probe->arena, Ranks);
    *ranks = (Ranks){probe, program};
    MpiExperiment experiment = {probe->arena, launch_ranks, ranks, probe->workspace->timeout};
    add_aids(&experiment, vendor, launcher.version.major);
    if (vendor != family)
        add_aids(&experiment, family, launcher.version.major);
    add_suspects(&experiment, probe->env, vendor);
    return experiment;
}

bool mpi_is_on_login_node(Arena *arena, Env env)
{
    VEC_EACH (entry, env.entries)
        if (entry_has(arena, *entry, VARIABLE_ONLY_IN_JOB))
            return false;
    return env_which(arena, env, "sbatch") || env_which(arena, env, "qsub") || env_which(arena, env, "bsub");
}

/* Every launcher hangs while the loopback interface is down. */
static bool loopback_is_up(void)
{
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0)
        return true;
    bool up = false;
    for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next)
        up |= (each->ifa_flags & IFF_LOOPBACK) && (each->ifa_flags & IFF_UP);
    freeifaddrs(interfaces);
    return up;
}

const char *mpi_launch_obstacle(const Probe *probe)
{
    const MpiFacts *mpi = &probe->facts.mpi;
    const char *launcher = mpi->launcher.path;
    if (launcher ? str_equal(path_name(launcher), "srun") : env_which(probe->arena, probe->env, "srun") != NULL)
        return "this site launches through srun, which would start a job";
    if (!launcher)
        return "there is no mpiexec or mpirun";
    if (mpi->identity.vendor && mpi->identity.vendor->needs_batch_system)
        return str_format(probe->arena, "%s launches only through the batch system", mpi->identity.vendor->title);
    if (!mpi->launcher.identity.vendor || !mpi_family(mpi->launcher.identity.vendor)->stay_local)
        return str_format(probe->arena, "%s is neither Open MPI's launcher nor Hydra, so it might leave this machine",
                          launcher);
    if (folder_is_noexec(probe->folder))
        return "no temporary folder allows programs to run";
    return loopback_is_up() ? NULL : "the loopback interface is down";
}
