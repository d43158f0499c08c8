/* Loading environment modules, with Lmod or Environment Modules. */
#pragma once

#include "probe/loaded_modules.h"
#include "probe/stack.h"
#include "run/workspace.h"

/* Changes `stack->env` as loading each module in turn would, and lists them in `stack->modules` by their full names.
 * Where no module system is set up, the machine's own init file is read first. */
bool modules_load(Workspace *workspace, StrList names, Stack *stack, Error *error);
/* The steps of modules_load. Several loads may run at once, as tasks. A module that the system refuses is an
 * ERROR_INPUT. */
bool modules_set_up(Arena *arena, Env *env, Error *error);
bool modules_load_one(Workspace *workspace, const char *name, Stack *stack, Error *error);
bool modules_unload_one(Workspace *workspace, const char *name, Env *env, Error *error);
/* The modules that `module avail` shows. False if the system gave no answer. */
bool modules_available(Workspace *workspace, Env env, StrList *names);
/* The full name of a loaded module, as GCC/12 for GCC; or NULL. */
const char *modules_loaded_as(Arena *arena, Env env, const char *name);
/* Whether the system that is set up is Lmod. */
bool modules_use_lmod(Arena *arena, Env env);
/* Whether a module system keeps its own state in this variable, as in LOADEDMODULES. */
bool modules_is_own_variable(const char *variable);
/* `env` plus the variables of `from` that set up the module system, without those that say what is loaded. */
Env modules_carry_setup(Arena *arena, Env env, Env from);
