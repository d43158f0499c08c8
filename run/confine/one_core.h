/* Waking a thread on a core that has gone idle takes longer than all else in a traced call. So while one thread makes
 * call after call, as a compiler does for its headers, it shares one core with the tracer. */
#pragma once

#include <sched.h>
#include <sys/types.h>

typedef struct {
    pid_t caller; /* of the latest calls */
    int calls_in_a_row;
    pid_t bound; /* the thread that shares the core, or 0 */
    cpu_set_t its_cores, tracers_cores;
} CoreSharing;

void core_sharing_note_call(CoreSharing *sharing, pid_t thread);
/* The child, which is still stopped, may have inherited the one core. */
void core_sharing_note_child(CoreSharing *sharing, pid_t parent, pid_t child);
/* Gives both their cores back. */
void core_sharing_end(CoreSharing *sharing);
