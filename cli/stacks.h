/* What the commands that choose among stacks share. */
#pragma once

#include "check/stacks.h"
#include "cli/session.h"

/* The parts that the options name, and the modules that stacks_before_root loaded. */
StackQuery stack_query_of(const Invocation *invocation, bool with_modules, MpiChoice mpi);
/* For --root: loads the host's modules, so that the image needs no module system. */
bool stacks_before_root(Invocation *invocation, MpiChoice mpi);
/* The same for the one stack of --module, which becomes the invocation's `host_stack`. NULL after an error. */
ModuleStacks *stacks_named_before_root(Invocation *invocation);
/* Sets the report's "findings": those about modules in no stack, and why there is no stack at all. */
void stacks_report_findings(Session *session, const StackList *list);
