/* The line that configures an older build folder afresh, with all of the user's options. */
#pragma once

#include "repair/build/failure.h"

/* CHANGE_RENEW changes for the failure's older folder, to go with `changes`. They are alternatives, and the first keeps
 * most of the folder's settings. */
Changes renewals_for(Failure *failure, Changes changes);
/* The same into another folder, for CMake. */
Changes renewals_into(Failure *failure, Changes changes, const char *target);
/* Whether that folder remembers a compiler or flags that today's environment would not give. */
bool folder_remembers_otherwise(const Failure *failure);
