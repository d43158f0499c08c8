#include "probe/modules/libraries.h"

#include "probe/modules.h"
#include "probe/modules/units.h"

typedef struct {
    const ModuleStack *from;
    const char *name;
    ModuleStack with;
    bool suits;
} Addition;

typedef struct {
    Workspace *workspace;
    double deadline;
    VEC(Addition) additions;
    Error shortage;
} Round;

static bool has_library(Env env, const char *file)
{
    Arena *arena = arena_new();
    const StrList wanted = STRLIST(arena, file);
    const Units units = units_loaded(arena, env, &wanted);
    bool found = false;
    VEC_EACH (unit, units)
        found |= unit->holds_wanted;
    arena_free(arena);
    return found;
}

static void plan_additions(Round *round, const ModuleStack *from, ModuleTrees trees, const char *file)
{
    Arena *arena = round->workspace->arena;
    const StrList folders = env_list(arena, from->stack.env, "MODULEPATH");
    StrList names = {0};
    VEC_EACH (tree, trees)
        VEC_EACH (module, (*tree)->modules)
            if (!module->is_hidden && strlist_has(module->holds, file) && strlist_has(folders, (*tree)->folder))
                strlist_push_new(arena, &names, module->name);
    strlist_sort(&names);
    for (size_t i = names.count; i-- > 0;)
        VEC_PUSH(arena, &round->additions, {from, names.items[i], *from});
}

/* Whether a load left the parts as they were. An NCCL that was built for another toolkit loads that toolkit too. */
static bool keeps_the_stack(Env before, Env after)
{
    Arena *arena = arena_new();
    const StrList was = env_list(arena, before, "LOADEDMODULES"), is = env_list(arena, after, "LOADEDMODULES");
    bool keeps = str_equal(units_giving_parts(arena, units_loaded(arena, before, NULL)),
                           units_giving_parts(arena, units_loaded(arena, after, NULL)));
    VEC_EACH (name, was)
        keeps &= strlist_has(is, *name);
    arena_free(arena);
    return keeps;
}

static void try_addition(void *context, size_t index)
{
    Round *round = context;
    Addition *addition = &round->additions.items[index];
    Stack *stack = &addition->with.stack;
    Error error = {0};
    if (round->deadline > 0 && clock_now() > round->deadline)
        return;
    if (modules_load_one(round->workspace, addition->name, stack, &error))
        addition->suits = keeps_the_stack(addition->from->stack.env, stack->env);
    else if (error.kind != ERROR_INPUT)
        round->shortage = error;
}

static bool add_library(Round round, ModuleTrees trees, const char *file, bool is_for_mpi, ModuleStacks *found,
                        Error *error)
{
    Arena *arena = round.workspace->arena;
    const ModuleStacks before = *found;
    VEC_EACH (listed, before.stacks)
        if ((!is_for_mpi || listed->parts.mpi) && !has_library(listed->stack.env, file))
            plan_additions(&round, listed, trees, file);
    workspace_each(round.workspace, round.additions.count, try_addition, &round);
    if (round.shortage.kind)
        return error_set(error, round.shortage.kind, "%s", round.shortage.message);
    found->stacks = (ModuleStacks){0}.stacks;
    VEC_EACH (listed, before.stacks) {
        const size_t count = found->stacks.count;
        VEC_EACH (addition, round.additions)
            if (addition->from == listed && addition->suits)
                VEC_PUSH(arena, &found->stacks, addition->with);
        if (found->stacks.count == count)
            VEC_PUSH(arena, &found->stacks, *listed);
    }
    return workspace_is_sound(round.workspace, error);
}

bool libraries_add(Workspace *workspace, const ModuleSearch *asked, ModuleTrees trees, ModuleStacks *found,
                   Error *error)
{
    const Round round = {workspace, asked->deadline};
    /* The caller refuses more stacks than the limit. */
    VEC_EACH (file, asked->libraries)
        if (found->stacks.count <= STACK_LIMIT && !add_library(round, trees, *file, false, found, error))
            return false;
    return !asked->mpi_library || add_library(round, trees, asked->mpi_library, true, found, error);
}
