/* Which part of a stack a module gives. */
#pragma once

#include "formats/module_file.h"
#include "probe/stack.h"

/* The Role bits for the programs that its folders hold, or that it names in CXX and its kin. */
unsigned module_roles_given(Arena *arena, const char *name, const ModuleText *module);
/* Those that its name, its family and its variables suggest. They count only where it has nothing to show. */
unsigned module_roles_claimed(Arena *arena, const char *name, const ModuleText *module);
/* Those that it gives, or else those that it claims if its text cannot show them. */
unsigned module_roles(Arena *arena, const char *name, const ModuleText *module);
/* The one that a module of several roles is known by. */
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
