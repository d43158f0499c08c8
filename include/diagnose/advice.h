/* Commands that advice names, and that must work when typed. */
#pragma once

#include "probe/observation.h"

/* `fix --apply` under sudo, for the observed stack and with these further options. sudo drops PATH, the module system
 * and what modules have set, so the line names what it needs of them. */
const char *advice_apply_as_root(Arena *arena, const Observation *observation, const char *nvcc, StrList options);
