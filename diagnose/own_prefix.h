/* Shell lines that install from conda-forge into a new folder under HOME, which needs no root and changes no toolkit.
 */
#pragma once

#include "probe/observation.h"

typedef struct {
    bool top;    /* include and lib, as for NCCL */
    bool target; /* the same under targets/, as for the toolkit's own libraries */
    bool stubs, cccl;
} PrefixFolders;

const char *own_prefix_client(Arena *arena, const Facts *facts);
/* Makes compilers, CMake and the loader find what is in the folder $p. */
const char *own_prefix_exports(Arena *arena, PrefixFolders folders);
/* `then` runs after the install, with the folder in $p. A second line says so if this machine has no conda. */
const char *own_prefix_line(Arena *arena, const Facts *facts, const char *folder, StrList packages, const char *then);
/* VARIABLE="FOLDERS${VARIABLE:+:$VARIABLE}", since an empty entry would name the current folder. */
const char *own_prefix_prepend(Arena *arena, const char *variable, const char *folders);
