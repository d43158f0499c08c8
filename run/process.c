#include "run/process.h"

#include "run/child.h"

#include <time.h>

double clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

const Run *process_run(Arena *arena, const Command *command)
{
    Child *child = child_start(arena, command);
    while (!child_run(child))
        children_watch(&child, 1);
    return child_run(child);
}
