/* Where a fix folder goes when the user names none. */
#pragma once

#include "probe/observation.h"
#include "run/workspace.h"

/* Under $XDG_DATA_HOME/cucanary, named for the toolkit, the system and the host compiler, as unlike nodes share homes.
 * With no home, or with `temporary`, it is below the temporary folder. */
const char *fix_folder_default(const Workspace *workspace, const Observation *toolkit, bool temporary, Error *error);
