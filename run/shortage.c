#include "run/shortage.h"

#include "run/machine.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#define MIB(count) ((uint64_t)(count) << 20)

/* The less room a limit leaves, the less evidence it takes to blame it. */
static const struct {
    const char *name;
    uint64_t near;     /* a tool that says it ran out is believed */
    uint64_t tight;    /* healthy tools fail vaguely: two ranks of Open MPI take 10 processes and over 32 files */
    uint64_t hopeless; /* no toolchain can link a program */
} resources[RESOURCE_COUNT] = {
    [RESOURCE_PROCESSES] = {"processes", 256, 12, 4},
    [RESOURCE_FILES] = {"open files", 512, 48, 16},
    [RESOURCE_ADDRESS_SPACE] = {"memory", MIB(8192), MIB(512), MIB(128)},
    [RESOURCE_MEMORY] = {"memory", MIB(512), MIB(512), MIB(128)},
};

static const struct {
    const char *words;
    Resource resource;
    bool at_any_limit; /* a GPU's driver reserves address space by the hundreds of GiB, so no limit is far for it */
} signs[] = {
    {"Resource temporarily unavailable", RESOURCE_PROCESSES},
    {"cannot fork", RESOURCE_PROCESSES},
    {"can't fork", RESOURCE_PROCESSES},
    {"No child processes", RESOURCE_PROCESSES},
    {"can't start new thread", RESOURCE_PROCESSES},
    {"limit on number of children", RESOURCE_PROCESSES},
    {"pthread_create", RESOURCE_PROCESSES},
    {"Too many open files", RESOURCE_FILES},
    {"out of file descriptors", RESOURCE_FILES},
    {"limit on number of pipes", RESOURCE_FILES},
    {"out of memory", RESOURCE_ADDRESS_SPACE, true},
    {"Cannot allocate memory", RESOURCE_ADDRESS_SPACE, true},
    {"memory exhausted", RESOURCE_ADDRESS_SPACE},
    {"Memory allocation failure", RESOURCE_ADDRESS_SPACE},
    {"bad_alloc", RESOURCE_ADDRESS_SPACE},
    {"MemoryError", RESOURCE_ADDRESS_SPACE},
    {"failed to map segment", RESOURCE_ADDRESS_SPACE},
    {"cannot map zero-fill pages", RESOURCE_ADDRESS_SPACE},
    /* A thread whose stack does not fit fails as if it were one process too many. */
    {"Resource temporarily unavailable", RESOURCE_ADDRESS_SPACE},
};

static bool says(const Run *run, const char *words)
{
    return strcasestr(run->output, words) || strcasestr(run->errors, words);
}

/* False for a command that is missing, printed too much or was interrupted: no limit is to blame for those. */
static bool failed_by_itself(const Run *run)
{
    return !run_passed(run) && (run->end == RUN_EXITED || run->end == RUN_KILLED || run->end == RUN_TIMED_OUT);
}

static bool shows_a_kill(const Run *run)
{
    return run->end == RUN_KILLED ? run->code == SIGKILL
                                  : run->code == 128 + SIGKILL || says(run, "Killed") || says(run, "signal 9");
}

/* What healthy compilers and launchers do under tight limits, besides failing with no error at all. */
static bool is_vague(const Run *run)
{
    static const char *const words[] = {
        "Failed to preprocess", "Segmentation fault", "thread",      "pipe error", "assert",
        "Out of resource",      "OUT-OF-RESOURCE",    "ERR-IN-ERRNO"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (says(run, words[i]))
            return true;
    return run->end != RUN_EXITED || shows_a_kill(run) || !(says(run, "error") || says(run, "fatal"));
}

static bool blame(Resource resource, Limit limit, Error *error)
{
    return error_set(error, ERROR_SYSTEM, "out of %s: the limit is %s", resources[resource].name, limit.text);
}

/* The limit that binds may be out of sight, such as that of a container's parent group. */
static bool blame_refusal(Arena *arena, int cause, Error *error)
{
    const Resource resource = cause == EAGAIN   ? RESOURCE_PROCESSES
                              : cause == ENOMEM ? RESOURCE_ADDRESS_SPACE
                                                : RESOURCE_FILES;
    const Limit limit = machine_limit(arena, resource);
    if (cause == EMFILE || (cause != ENFILE && limit.room < resources[resource].near))
        return blame(resource, limit, error);
    return error_set(error, ERROR_SYSTEM, "out of %s: %s%s", resources[resource].name, strerror(cause),
                     limit.text ? str_format(arena, "; the tightest limit in sight is %s", limit.text) : "");
}

bool shortage_kept_from_starting(const Run *run)
{
    return run->end == RUN_NOT_STARTED && errno_is_shortage(run->code);
}

bool shortage_ruled_out(Arena *arena, const Run *run, Error *error)
{
    if (shortage_kept_from_starting(run))
        return blame_refusal(arena, run->code, error);
    if (!failed_by_itself(run))
        return true;
    Limit limits[RESOURCE_COUNT];
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
        limits[resource] = machine_limit(arena, resource);
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        const Resource resource = signs[i].resource;
        const uint64_t near = signs[i].at_any_limit ? UINT64_MAX : resources[resource].near;
        if (limits[resource].room < near && says(run, signs[i].words))
            return blame(resource, limits[resource], error);
    }
    const bool vague = is_vague(run);
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
        if (limits[resource].room < (vague ? resources[resource].tight : resources[resource].hopeless))
            return blame(resource, limits[resource], error);
    return true;
}

bool shortage_kill_ruled_out(Arena *arena, const Run *run, uint64_t kills_before, Error *error)
{
    return !failed_by_itself(run) || !shows_a_kill(run) || machine_memory_kills(arena) <= kills_before ||
           blame(RESOURCE_MEMORY, machine_limit(arena, RESOURCE_MEMORY), error);
}

size_t shortage_jobs_that_fit(Arena *arena, size_t jobs)
{
    const uint64_t fit = machine_limit(arena, RESOURCE_PROCESSES).room / resources[RESOURCE_PROCESSES].tight;
    return fit >= jobs ? jobs : fit ? (size_t)fit : 1;
}

bool shortage_suspected(Arena *arena, const Run *run, size_t jobs)
{
    if (!failed_by_itself(run))
        return shortage_kept_from_starting(run);
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (says(run, signs[i].words))
            return true;
    return shows_a_kill(run) || shortage_jobs_that_fit(arena, jobs) < jobs || !shortage_ruled_out(arena, run, NULL);
}

bool shortage_leaves_descriptors(Arena *arena, Error *error)
{
    /* A command takes six to start and keeps three, and none of our reads holds more than three. */
    enum { NEEDED = 8 };
    int descriptors[NEEDED], count = 0;
    while (count < NEEDED && (descriptors[count] = open("/", O_PATH | O_CLOEXEC)) >= 0)
        count++;
    const int cause = count < NEEDED ? errno : 0;
    while (count)
        close(descriptors[--count]);
    return !errno_is_shortage(cause) || blame_refusal(arena, cause, error);
}
