#include "run/process.h"

#include "run/child.h"

#include <time.h>

double clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

const Run *process_run_ticking(Arena *arena, const Command *command, void (*tick)(void *context), void *context)
{
    Child *child = child_start(arena, command);
    double last_tick = clock_now();
    while (!child_run(child)) {
        if (tick && clock_now() - last_tick >= 1) {
            tick(context);
            last_tick = clock_now();
        }
        children_watch(&child, 1);
    }
    return child_run(child);
}

const Run *process_run(Arena *arena, const Command *command)
{
    return process_run_ticking(arena, command, NULL, NULL);
}
