/* Watches running commands, any number at once: reads their output, stops them when their time is up, and kills
 * what they started. This is what process_run and the scheduler are made of. */
#pragma once

#include "run/process.h"

typedef struct Child Child;

/* Never NULL. A command that does not start has its Run at once. */
Child *child_start(Arena *arena, const Command *command);
/* NULL until the child is over. It must be watched until then. */
const Run *child_run(const Child *child);
/* Waits until one of these unfinished children prints or ends, or for a short time, and then attends to them all. */
void children_watch(Child *const *children, size_t count);
