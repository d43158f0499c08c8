/* The stacks that a site's modules give: each line of a compiler, a toolkit and an MPI that really loads, in a flat
 * tree or through a hierarchy. Modules are known by the programs that they give. The others are read, never run.
 * A line names the outermost module, as GCC or gompi, and not those that it loads. */
#pragma once

#include "probe/stack.h"
#include "run/workspace.h"

enum { STACK_LIMIT = 1024, ALL_ROLES = ROLE_COMPILER | ROLE_TOOLKIT | ROLE_MPI };

/* The modules that give each part; NULL where it is the system's, or there is none. */
typedef struct {
    const char *compiler, *toolkit, *mpi;
} StackParts;

typedef struct {
    Stack stack; /* with the modules loaded */
    StackParts parts;
    const char *compiler; /* the program of its compiler module, if nvcc runs that only when told to; else NULL */
} ModuleStack;

typedef struct {
    const char *name, *file, *message;
    unsigned roles; /* Role bits */
} RefusedModule;

typedef struct {
    VEC(ModuleStack) stacks;
    StrList unloaded;           /* what the caller's shell has to unload first */
    Env start;                  /* the environment without those */
    VEC(RefusedModule) refused; /* they give a part, and load in no stack */
    StrList sticky;             /* the shell has them, and the module system does not unload them */
    StrList hidden;             /* they give a part, and are in no stack because the site hides them */
    size_t unread;              /* files that neither their text nor their name explains, too many to load */
} ModuleStacks;

typedef struct {
    unsigned left_out;       /* Role bits for which no module is loaded */
    StackParts only;         /* no other module is tried for these parts */
    StrList libraries;       /* files such as include/nccl.h: a stack that lacks one gets a module that has it */
    const char *mpi_library; /* one more, for the stacks with an MPI module; or NULL */
    bool replaces_modules;   /* those of --module are not kept either */
    double deadline;         /* by clock_now(), after which nothing more is loaded; 0: none */
} ModuleSearch;

/* Starts from `base` without the compiler, toolkit and MPI modules that its shell had loaded. Finds none where there is
 * no module system. Where no module gives a toolkit, the stacks have none. */
bool module_stacks_find(Workspace *workspace, Stack base, const ModuleSearch *search, ModuleStacks *found,
                        Error *error);
/* Only the stack of the modules that `base` names, from the same start. */
bool module_stacks_find_named(Workspace *workspace, Stack base, ModuleStacks *found, Error *error);
/* The modules that give the parts of a stack as it is. */
StackParts stack_parts(Arena *arena, const Stack *stack);

/* Makes each stack what its modules would make of `env`, which is that of an image. */
void module_stacks_move(Arena *arena, ModuleStacks *found, Env env);
/* The paths that the modules put in the environment, their files, and where their programs' links lead. */
StrList module_stacks_paths(Arena *arena, const ModuleStacks *found);
