/* What a module file would do, read from its text without running it. Module files are programs in Lua or Tcl, so this
 * follows only what nearly all of them do: variables, joined strings, the module's own name, and the environment. */
#pragma once

#include "base/env.h"

typedef struct {
    StrList program_folders; /* added to PATH, and the bin of CUDA_HOME and its kin */
    StrList other_paths;     /* every other absolute path that it puts in the environment */
    StrList trees;           /* added to MODULEPATH */
    StrList variables;       /* the names that it sets */
    StrList prefixes;        /* absolute paths in its own variables, which a file that it includes may use */
    StrList loads;           /* the modules that it loads or depends on, as it names them */
    const char *family;
    bool is_opaque;        /* it may add something to PATH that could not be worked out, as by including another file */
    bool has_unknown_tree; /* the same for MODULEPATH */
} ModuleText;

/* `name` is the full one, as in GCC/12.2.0. A file whose path ends in .lua is Lua, and any other Tcl. */
ModuleText module_text_read(Arena *arena, const char *name, const char *path, const char *text, Env env);
/* Records that a module adds `entries` to `variable`. Also for changes that were seen in a real `module load`. */
void module_text_add(Arena *arena, ModuleText *module, const char *variable, const char *entries);
