/* Which part of a stack a module gives. */
#pragma once

#include "formats/module_file.h"
#include "probe/stack.h"

/* The Role bits for the programs that a module's folders hold, or that it names in a variable such as CXX. */
unsigned module_roles_given(Arena *arena, const char *name, const ModuleText *module);
/* The roles that its name, its family and its variables suggest, as cuda/12.4 or MPI_HOME do. */
unsigned module_roles_claimed(Arena *arena, const char *name, const ModuleText *module);
/* The roles that it gives. Its claimed roles count only if it has no programs to show, as when its folder is gone. */
unsigned module_roles(Arena *arena, const char *name, const ModuleText *module);
/* The role that a module of several is known by: toolkit before MPI before compiler. */
unsigned main_role(unsigned roles);
/* Whether a file such as include/nccl.h is in a prefix that it names, or nccl.h in a folder that it names. */
bool module_holds(Arena *arena, const ModuleText *module, const char *file);
/* The compiler that modules gave, if nvcc would pass it over, as it does icpx; otherwise NULL. `folders` are
 * those of the compiler's own module, where they are known. */
const char *compiler_to_name(Arena *arena, StrList folders, Env before, Env after);
/* The folder that should have held its programs, when it gives none because they are gone; otherwise NULL. */
const char *module_gone_folder(Arena *arena, const char *name, const ModuleText *module);
/* The program on PATH by which a stack uses this role, or NULL. */
const char *role_program(Arena *arena, Env env, Role role);
/* What a load added to the environment. */
ModuleText module_effect(Arena *arena, Env before, Env after);
