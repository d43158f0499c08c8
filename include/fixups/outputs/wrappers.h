/* The folder of `module --site`. A wrapper is a module in it that runs the site's file of the same name. The admin may
 * keep files and lines of their own there, and nothing here changes those. */
#pragma once

#include "fixups/outputs/module.h"

typedef struct {
    ModulePlace place;
    const char *compiler_key;
} Wrapper;
typedef VEC(Wrapper) Wrappers;

/* Refuses a folder that has other modules and never had a wrapper, since that is one of the site's own trees. */
bool wrappers_list(Arena *arena, const char *out, Wrappers *wrappers, Error *error);
/* Refuses a wrapper that was edited. Its fix folder stays, since build folders and programs record that path. */
bool wrapper_remove(Arena *arena, const ModulePlace *place, bool dry_run, Error *error);
/* Marks the default among the modules of a name, unless the admin has. With NULL for `full_name` it only takes an
 * earlier mark away. */
bool wrappers_mark_default(Arena *arena, const ModulePlace *place, const char *full_name, Error *error);
