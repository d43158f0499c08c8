/* The machine's processes, as /proc tells of them. */
#pragma once

#include "base/str.h"

#include <sys/types.h>

typedef struct {
    pid_t id, parent, session;
    const char *name; /* at most 15 bytes */
    char state;       /* R runs, S sleeps, Z has ended, ... */
    long started;     /* clock ticks since boot */
} Running;
typedef VEC(Running) RunningList;

/* Empty without a /proc of this PID namespace. */
RunningList running_list(Arena *arena);

/* What counts against a user's `ulimit -u`, as far as this PID namespace shows it. */
size_t running_threads_of(uid_t user);

/* Names the youngest process of a session in which every process sleeps. Otherwise the name is empty. */
void running_name_of_hung(pid_t session, char *name, size_t size);
