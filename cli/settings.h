/* Settles an invocation's options: the command line first, then what a fix folder recorded, then the policy. */
#pragma once

#include "cli/subcommand.h"

bool settings_resolve(Invocation *invocation);
/* After that, adds an --arch, --against or --require that the command line lacks, as if it had been there. */
bool settings_add_demands(Invocation *invocation, StrList arguments);
