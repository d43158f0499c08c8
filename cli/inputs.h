/* Keeps what a command writes off the files that it was given to read. */
#pragma once

#include "cli/subcommand.h"

/* Refuses an --output or --capture that is such a file under any name. It then forgets --output, so that the error does
 * not go there either. A policy names more files, so this is asked before and after one is read. */
bool inputs_are_spared(Invocation *invocation);
