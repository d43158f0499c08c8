#include "probe/modules/start.h"

#include "probe/modules.h"
#include "probe/modules/units.h"

static bool is_loaded(Arena *arena, Env env, const char *name)
{
    return strlist_has(env_list(arena, env, "LOADEDMODULES"), name);
}

static unsigned roles_among(Units units, StrList names)
{
    unsigned roles = 0;
    VEC_EACH (unit, units)
        roles |= strlist_has(names, unit->name) ? unit->roles : 0;
    return roles;
}

/* Lmod keeps a sticky module and does not fail, while Environment Modules refuses. Both leave it loaded. */
static bool try_to_unload(Workspace *workspace, const char *name, Env *env, ModuleStacks *found, Error *error)
{
    Error refusal = {0};
    Env after = *env;
    if (!modules_unload_one(workspace, name, &after, &refusal) && refusal.kind != ERROR_INPUT)
        return error_set(error, refusal.kind, "%s", refusal.message);
    if (!is_loaded(workspace->arena, after, name)) {
        strlist_push(workspace->arena, &found->unloaded, name);
        *env = after;
    }
    return true;
}

/* Goes backwards, since a module is listed after those that it loads. The dependencies of an unloaded module go too,
 * unless a module that stays needs them: one GCC's binutils would keep another GCC from loading. */
static bool unload_parts(Workspace *workspace, unsigned roles, StrList wanted, Env *env, ModuleStacks *found,
                         Error *error)
{
    Arena *arena = workspace->arena;
    const Units units = units_loaded(arena, *env, &wanted);
    StrList left_behind = {0}, needed = {0}, held = {0};
    for (size_t i = units.count; i-- > 0;) {
        const Unit *unit = &units.items[i];
        const StrList below = units_below(arena, units, unit->name);
        /* An MPI or a library is of no use without the compiler that it was built with. */
        const bool follows = unit->roles == ROLE_MPI || (unit->holds_wanted && !unit->roles);
        const bool is_part = (follows ? roles_among(units, below) : unit->roles) & roles;
        const bool goes =
            is_part || (!unit->roles && strlist_has(left_behind, unit->name) && !strlist_has(needed, unit->name));
        if (goes && !strlist_has(held, unit->name) && is_loaded(arena, *env, unit->name) &&
            !try_to_unload(workspace, unit->name, env, found, error))
            return false;
        if (!is_loaded(arena, *env, unit->name)) {
            strlist_extend(arena, &left_behind, below);
        } else if (is_part) {
            strlist_extend(arena, &held, below);
            strlist_push(arena, &found->sticky, unit->name);
        } else {
            strlist_extend(arena, &needed, below);
        }
    }
    return true;
}

bool start_without_parts(Workspace *workspace, Stack base, const ModuleSearch *asked, StrList wanted, Stack *stack,
                         ModuleStacks *found, Error *error)
{
    Arena *arena = workspace->arena;
    const Units units = units_loaded(arena, base.env, NULL);
    const StackParts parts = stack_parts(arena, &base);
    *stack = base;
    stack->env = base.before_modules;
    stack->modules = (StrList){0};
    stack->loads = (ModuleLoads){0};
    if (!modules_set_up(arena, &stack->env, error) ||
        !unload_parts(workspace, ~asked->left_out, wanted, &stack->env, found, error))
        return false;
    found->start = stack->before_modules = stack->env;
    VEC_EACH (name, base.modules) {
        const bool is_part = roles_among(units, STRLIST(arena, *name)) || str_equal(*name, parts.compiler) ||
                             str_equal(*name, parts.toolkit) || str_equal(*name, parts.mpi);
        Error refusal = {0};
        if (is_part && asked->replaces_modules)
            continue;
        /* A module from the folder of a replaced compiler no longer loads, and is dropped. */
        if (!modules_load_one(workspace, *name, stack, &refusal) && !asked->replaces_modules)
            return error_set(error, refusal.kind, "%s", refusal.message);
    }
    return true;
}
