/* The modules of one folder of MODULEPATH that may matter to a stack, found by reading their files and running none. */
#pragma once

#include "probe/modules/roles.h"
#include "run/workspace.h"

/* Of the files whose text does not show what they give, this many in a folder are loaded to see. */
enum { OPAQUE_LOAD_LIMIT = 64 };

typedef struct {
    const char *name, *file;
    unsigned roles; /* given, or claimed by one whose folder is gone */
    bool is_opaque; /* only loading it tells */
    StrList trees;  /* that it adds to MODULEPATH */
    bool has_unknown_tree;
    bool is_bundle; /* its roles are those of the modules that it loads */
    bool is_hidden;
    StrList holds; /* of the wanted files; only for one without a role */
} TreeModule;

typedef struct {
    const char *folder;
    VEC(TreeModule) modules;
    size_t unread; /* opaque ones past the limit */
    bool was_asked;
    StrList virtuals; /* names that the module system lists, and that have no file */
} ModuleTree;
typedef VEC(ModuleTree *) ModuleTrees;

/* `wanted` are files for module_holds(). */
ModuleTree module_tree_read(Arena *arena, const char *folder, Env env, StrList wanted);
/* Asks the module system, once for each of the trees of `env`, which modules it hides and which have no file. A site
 * may say so in an rc file anywhere, or in a hook. */
void module_trees_ask(Workspace *workspace, Env env, ModuleTrees trees);
