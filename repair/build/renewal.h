/* The line that configures an older build folder afresh, with all of the user's options. */
#pragma once

#include "repair/build/failure.h"

/* CHANGE_RUN_FIRST changes for the failure's older folder, to go with `changes`. The first forgets least. */
Changes renewals_for(Failure *failure, Changes changes);
/* Whether that folder remembers a compiler or flags that today's environment would not give. */
bool folder_remembers_otherwise(const Failure *failure);
