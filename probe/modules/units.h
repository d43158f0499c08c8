/* Modules by what they load. A bundle gives nothing itself and loads a toolchain, as GCC, gompi and PrgEnv-gnu do. */
#pragma once

#include "probe/module_stacks.h"

/* The Role bits of what a bundle loads; 0 for any other module. */
unsigned bundle_roles(Arena *arena, const char *name, const ModuleText *module, Env env);

/* A module that is loaded. */
typedef struct {
    const char *name;
    unsigned roles;
    bool is_bundle;
    bool holds_wanted;
    StrList folders; /* of its programs */
    StrList loads;   /* the loaded modules that its file asks for, by their full names */
} Unit;
typedef VEC(Unit) Units;

/* In the order of loading. `wanted` are files for module_holds(), or NULL. */
Units units_loaded(Arena *arena, Env env, const StrList *wanted);
/* A module with all that it loads, at any depth. */
StrList units_below(Arena *arena, Units units, const char *name);
/* The names of the modules that give a part and are no bundles, as one text that does not depend on their order. */
const char *units_giving_parts(Arena *arena, Units units);
/* The parts that go by its name: GCC is the compiler, while gompi leaves that to GCC and OpenMPI. */
unsigned unit_named_roles(const Unit *unit);

const char **part_for(StackParts *parts, unsigned role);
void name_parts(StackParts *parts, unsigned roles, const char *name);
