#include "run/machine.h"

#include "base/file.h"
#include "base/path.h"
#include "run/running.h"

#include <inttypes.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

/* This process's control group for a controller, and its ancestors: a limit on any of them binds. */
static StrList control_groups(Arena *arena, const char *controller)
{
    StrList folders = {0};
    const StrList lines = str_split(arena, file_text(arena, "/proc/self/cgroup"), "\n");
    VEC_EACH (line, lines) {
        const StrList fields = str_fields(arena, *line, ':');
        if (fields.count != 3 || !str_starts(fields.items[2], "/"))
            continue;
        const bool unified = str_is_empty(fields.items[1]);
        if (!unified && !strlist_has(str_split(arena, fields.items[1], ","), controller))
            continue;
        for (const char *group = fields.items[2];; group = path_parent(arena, group)) {
            strlist_push(arena, &folders, str_format(arena, "/sys/fs/cgroup/%s%s", unified ? "" : controller, group));
            if (str_equal(group, "/"))
                break;
        }
    }
    return folders;
}

/* The index-th word of a file as a number; 0 for "max", -1 and what is absent. */
static uint64_t limit_in(Arena *arena, const char *folder, const char *name, size_t index)
{
    const StrList words = str_split(arena, file_text(arena, path_join(arena, folder, name)), " \n");
    const long long value = index < words.count ? strtoll(words.items[index], NULL, 10) : 0;
    return value > 0 ? (uint64_t)value : 0;
}

int machine_cpus(Arena *arena)
{
    cpu_set_t allowed;
    long cpus =
        sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
    const StrList groups = control_groups(arena, "cpu");
    VEC_EACH (group, groups) {
        const uint64_t quota = limit_in(arena, *group, "cpu.max", 0) + limit_in(arena, *group, "cpu.cfs_quota_us", 0);
        const uint64_t period =
            quota ? limit_in(arena, *group, "cpu.max", 1) + limit_in(arena, *group, "cpu.cfs_period_us", 0) : 0;
        if (period && (long)((quota + period - 1) / period) < cpus)
            cpus = (long)((quota + period - 1) / period);
    }
    return cpus > 1 ? (int)cpus : 1;
}

static const Limit unlimited = {UINT64_MAX};

static Limit tighter(Limit a, Limit b)
{
    return b.room < a.room ? b : a;
}

static Limit memory_limit(Arena *arena)
{
    static const char *const files[] = {"memory.max", "memory.limit_in_bytes"};
    const long pages = sysconf(_SC_PHYS_PAGES);
    const uint64_t installed = pages > 0 ? (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE) : 0;
    Limit limit =
        installed ? (Limit){installed, str_format(arena, "%" PRIu64 " MiB (all that the machine has)", installed >> 20)}
                  : unlimited;
    const StrList groups = control_groups(arena, "memory");
    VEC_EACH (group, groups) {
        for (size_t i = 0; i < COUNT_OF(files); i++) {
            const uint64_t bytes = limit_in(arena, *group, files[i], 0);
            if (bytes && bytes < limit.room)
                limit = (Limit){bytes,
                                str_format(arena, "%" PRIu64 " MiB (the control group's %s)", bytes >> 20, files[i])};
        }
    }
    return limit;
}

uint64_t machine_memory(Arena *arena)
{
    const Limit limit = memory_limit(arena);
    return limit.text ? limit.room : 0;
}

static Limit shell_limit(Arena *arena, int which, const char *option, bool in_bytes)
{
    struct rlimit limit;
    if (getrlimit(which, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return unlimited;
    const uint64_t value = limit.rlim_cur;
    return (Limit){value, str_format(arena, "%" PRIu64 "%s (ulimit %s)", in_bytes ? value >> 10 : value,
                                     in_bytes ? " KiB" : "", option)};
}

static uint64_t left_of(uint64_t most, uint64_t used)
{
    return most > used ? most - used : 0;
}

/* `ulimit -u` does not bind root, but it binds the root of a user namespace. */
static bool is_real_root(Arena *arena)
{
    const char *map = getuid() == 0 ? file_text(arena, "/proc/self/uid_map") : "";
    return !map || str_contains(map, "4294967295");
}

static Limit process_limit(Arena *arena)
{
    enum { PLENTY = 2048 };
    Limit limit = is_real_root(arena) ? unlimited : shell_limit(arena, RLIMIT_NPROC, "-u", false);
    if (limit.text) {
        /* Picking out the user's threads takes a call for each process, so the machine's total is tried first. */
        const char *total = str_after(file_text(arena, "/proc/loadavg"), "/");
        const uint64_t at_least = total ? left_of(limit.room, strtoull(total, NULL, 10)) : 0;
        limit.room = at_least >= PLENTY ? at_least : left_of(limit.room, running_threads_of(getuid()));
    }
    const StrList groups = control_groups(arena, "pids");
    VEC_EACH (group, groups) {
        const uint64_t most = limit_in(arena, *group, "pids.max", 0);
        if (most)
            limit = tighter(limit, (Limit){left_of(most, limit_in(arena, *group, "pids.current", 0)),
                                           str_format(arena, "%" PRIu64 " (the control group's pids.max)", most)});
    }
    return limit;
}

Limit machine_limit(Arena *arena, Resource resource)
{
    switch (resource) {
    case RESOURCE_PROCESSES:
        return process_limit(arena);
    case RESOURCE_FILES:
        return shell_limit(arena, RLIMIT_NOFILE, "-n", false);
    case RESOURCE_ADDRESS_SPACE:
        return tighter(shell_limit(arena, RLIMIT_AS, "-v", true), shell_limit(arena, RLIMIT_DATA, "-d", true));
    default:
        return memory_limit(arena);
    }
}

uint64_t machine_memory_kills(Arena *arena)
{
    const char *count = str_after(file_text(arena, "/proc/vmstat"), "\noom_kill ");
    return count ? strtoull(count, NULL, 10) : 0;
}
