#include "run/confine/one_core.h"

enum { CALLS_BEFORE_SHARING = 16 };

static void begin(CoreSharing *sharing, pid_t thread)
{
    const int core = sched_getcpu();
    if (core < 0 || sched_getaffinity(thread, sizeof(cpu_set_t), &sharing->its_cores) != 0 ||
        sched_getaffinity(0, sizeof(cpu_set_t), &sharing->tracers_cores) != 0 ||
        !CPU_ISSET((size_t)core, &sharing->its_cores))
        return;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)core, &one);
    sched_setaffinity(0, sizeof one, &one);
    sched_setaffinity(thread, sizeof one, &one);
    sharing->bound = thread;
}

void core_sharing_note_call(CoreSharing *sharing, pid_t thread)
{
    if (thread != sharing->caller)
        core_sharing_end(sharing);
    sharing->caller = thread;
    if (!sharing->bound && ++sharing->calls_in_a_row == CALLS_BEFORE_SHARING)
        begin(sharing, thread);
}

void core_sharing_note_child(CoreSharing *sharing, pid_t parent, pid_t child)
{
    cpu_set_t cores;
    core_sharing_end(sharing);
    if (sched_getaffinity(parent, sizeof cores, &cores) == 0)
        sched_setaffinity(child, sizeof cores, &cores);
}

void core_sharing_end(CoreSharing *sharing)
{
    sharing->calls_in_a_row = 0;
    if (!sharing->bound)
        return;
    sched_setaffinity(sharing->bound, sizeof(cpu_set_t), &sharing->its_cores);
    sched_setaffinity(0, sizeof(cpu_set_t), &sharing->tracers_cores);
    sharing->bound = 0;
}
