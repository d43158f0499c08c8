/* Finds stacks by growing load lines, such as "GCC/12 CUDA/12.4 OpenMPI/4.1", one module at a time.
 *
 * A line takes a compiler, a toolkit and an MPI in that order, so that no set is tried in several orders. The exception
 * is a module in a folder that the line's last module has just opened (added to MODULEPATH), since a hierarchy may have
 * any order. A gate is a module that gives no part and only opens a folder, as 2024a may. units.h explains bundles. */
#include "probe/modules/search.h"

#include "probe/modules.h"
#include "probe/modules/start.h"
#include "probe/modules/units.h"

enum { LINE_LIMIT = 8, LOAD_LIMIT = 16 * STACK_LIMIT };

static ModuleTree *tree_at(StackSearch *search, const char *folder, Env env)
{
    VEC_EACH (tree, search->trees)
        if (str_equal((*tree)->folder, folder))
            return *tree;
    ModuleTree *tree = ARENA_NEW(search->arena, ModuleTree);
    *tree = module_tree_read(search->arena, str_copy(search->arena, folder), env, search->wanted);
    VEC_PUSH(search->arena, &search->trees, tree);
    return tree;
}

/* The roles that may be had in the folders that a module opens. */
static unsigned roles_behind(StackSearch *search, const TreeModule *module, Env env, int depth)
{
    unsigned roles = module->has_unknown_tree || module->is_opaque ? ALL_ROLES : 0;
    VEC_EACH (folder, module->trees) {
        const ModuleTree *tree = tree_at(search, *folder, env);
        VEC_EACH (inner, tree->modules)
            roles |= inner->roles | (depth < 2 ? roles_behind(search, inner, env, depth + 1) : 0);
    }
    return roles;
}

/* Whether the line still lacks the parts that the module gives, and the caller wants them from this module. */
static bool is_wanted(const StackSearch *search, const LoadLine *line, const TreeModule *module)
{
    StackParts only = search->asked->only;
    const unsigned role = role_in_line(module->roles, module->is_bundle),
                   gives = module->is_bundle ? module->roles : role;
    if ((gives & (line->filled | search->asked->left_out)) || (module->roles & line->filled & ROLE_COMPILER))
        return false;
    const char *asked = role && role == gives ? *part_for(&only, role) : NULL;
    return asked ? str_equal(asked, module->name) : !module->is_hidden;
}

/* `is_opened`: the module is in a folder that the line's last module has opened. */
static bool may_follow(StackSearch *search, const LoadLine *line, const TreeModule *module, bool is_opened,
                       bool any_order)
{
    const unsigned role = role_in_line(module->roles, module->is_bundle),
                   open = ~(line->filled | search->asked->left_out);
    if (!is_wanted(search, line, module) || (line->ends_in_gate && !is_opened))
        return false;
    if (role && any_order)
        return true;
    const unsigned last = is_opened && !line->ends_in_gate ? 0 : line->last;
    const unsigned behind = roles_behind(search, module, line->at.stack.env, 0) & open;
    /* Only loading it shows what it is, so it is tried just where any part could come next. */
    if (!role && module->is_opaque && !module->trees.count)
        return is_opened || !line->last;
    /* A gate must lead to a later role than `last`. Each Role bit is twice the one before. */
    if (!role)
        return behind && behind >= 2 * last;
    /* An MPI comes before the toolkit only where it leads to one. */
    return role > last && (role != ROLE_MPI || !(open & ROLE_TOOLKIT) || (behind & ROLE_TOOLKIT));
}

static bool was_tried(const StackSearch *search, const LoadLine *line, const TreeModule *module)
{
    VEC_EACH (attempt, search->done)
        if (attempt->from == line && attempt->module == module)
            return true;
    return false;
}

/* With `retry`, plans only the modules that have not loaded yet, which may need another to come first. */
static void plan_attempts(StackSearch *search, const LoadLine *line, bool retry)
{
    Arena *arena = search->arena;
    const Env env = line->at.stack.env;
    const StrList folders = env_list(arena, env, "MODULEPATH");
    const StrList loaded = env_list(arena, env, "LOADEDMODULES");
    StrList names = {0};
    VEC_EACH (name, loaded)
        STRLIST_ADD(arena, &names, strlist_has(search->sticky, *name) ? NULL : *name);
    ModuleTrees trees = {0};
    VEC_EACH (folder, folders) {
        ModuleTree *tree = tree_at(search, *folder, env);
        VEC_PUSH(arena, &trees, tree);
    }
    module_trees_ask(search->workspace, env, trees);
    VEC_EACH (tree, trees) {
        const char *folder = (*tree)->folder;
        VEC_EACH (module, (*tree)->modules) {
            if (strlist_has(names, module->name))
                continue;
            strlist_push(arena, &names, module->name);
            if (line->at.stack.modules.count < LINE_LIMIT &&
                may_follow(search, line, module, strlist_has(line->opened, folder), retry) &&
                (!retry || (attempt_only_refused(search, module) && !was_tried(search, line, module))))
                VEC_PUSH(arena, &search->round, {line, module, folder});
        }
    }
}

static bool is_out_of_time(const StackSearch *search)
{
    return search->asked->deadline > 0 && clock_now() > search->asked->deadline;
}

static void try_load(void *context, size_t index)
{
    StackSearch *search = context;
    LoadAttempt *attempt = &search->round.items[index];
    Stack stack = attempt->from->at.stack;
    Error error = {0};
    if (is_out_of_time(search))
        return;
    if (modules_load_one(search->workspace, attempt->module->name, &stack, &error))
        attempt->line = line_after(search, attempt, stack);
    else if (error.kind == ERROR_INPUT)
        attempt->refusal = str_copy(search->arena, error.message);
    else
        search->shortage = error;
}

/* Of two lines that load the same files, the one that names more of them is kept. Returns whether it is new. */
static bool keep_line(StackSearch *search, LoadLine *line)
{
    VEC_EACH (known, search->lines) {
        if (!str_equal((*known)->identity, line->identity))
            continue;
        if (line->at.stack.modules.count <= (*known)->at.stack.modules.count)
            return false;
        *known = line;
        return true;
    }
    VEC_PUSH(search->arena, &search->lines, line);
    return true;
}

static bool within_limits(const StackSearch *search, Error *error)
{
    size_t stacks = 0;
    VEC_EACH (line, search->lines)
        stacks += line_is_a_stack(search, *line);
    return (stacks <= STACK_LIMIT && search->done.count + search->round.count <= LOAD_LIMIT) ||
           error_set(error, ERROR_INPUT,
                     "the modules give more than %d stacks: keep one part with --module, or add --mpi none",
                     STACK_LIMIT);
}

static bool grow_lines(StackSearch *search, LoadLine *start, Error *error)
{
    LoadLines newest = {0};
    search->lines = (LoadLines){0};
    search->done = (LoadAttempts){0};
    VEC_PUSH(search->arena, &search->lines, start);
    VEC_PUSH(search->arena, &newest, start);
    for (bool retried = false; newest.count || !retried;) {
        const bool retry = !newest.count;
        const LoadLines growing = retry ? search->lines : newest;
        retried |= retry;
        search->round = (LoadAttempts){0};
        VEC_EACH (line, growing)
            if (!(*line)->is_covered)
                plan_attempts(search, *line, retry);
        if (!within_limits(search, error))
            return false;
        workspace_each(search->workspace, search->round.count, try_load, search);
        if (search->shortage.kind)
            return error_set(error, search->shortage.kind, "%s", search->shortage.message);
        newest = (LoadLines){0};
        VEC_EACH (attempt, search->round) {
            VEC_PUSH(search->arena, &search->done, *attempt);
            if (attempt->line && keep_line(search, attempt->line))
                VEC_PUSH(search->arena, &newest, attempt->line);
        }
        VEC_EACH (line, newest) {
            VEC_EACH (other, search->lines) {
                (*line)->is_covered = (*line)->is_covered || line_covers(*other, *line);
                (*other)->is_covered = (*other)->is_covered || line_covers(*line, *other);
            }
        }
    }
    return workspace_is_sound(search->workspace, error);
}

static bool make_start(StackSearch *search, Stack base, LoadLine *start, ModuleStacks *found, Error *error)
{
    Stack stack;
    if (!start_without_parts(search->workspace, base, search->asked, search->wanted, &stack, found, error))
        return false;
    *start =
        (LoadLine){{stack, stack_parts(search->arena, &stack)}, .identity = loaded_files_of(search->arena, stack.env)};
    /* Another version may still load in a sticky module's place. */
    for (unsigned role = ROLE_COMPILER; role <= ROLE_MPI; role <<= 1) {
        const char *part = *part_for(&start->at.parts, role);
        start->filled |= part && (!strlist_has(found->sticky, part) || strlist_has(stack.modules, part)) ? role : 0;
    }
    search->sticky = found->sticky;
    return true;
}

bool module_stacks_find(Workspace *workspace, Stack base, const ModuleSearch *asked, ModuleStacks *found, Error *error)
{
    ModuleSearch without_toolkit = *asked;
    StackSearch search = {workspace, workspace->arena, asked, strlist_copy(workspace->arena, asked->libraries)};
    STRLIST_ADD(search.arena, &search.wanted, asked->mpi_library);
    LoadLine *start = ARENA_NEW(workspace->arena, LoadLine);
    *found = (ModuleStacks){0};
    if (!modules_set_up(workspace->arena, &(Env){base.env.entries}, NULL))
        return true;
    if (!make_start(&search, base, start, found, error) || !grow_lines(&search, start, error))
        return false;
    bool has_toolkit = false;
    VEC_EACH (line, search.lines)
        has_toolkit |= line_is_a_stack(&search, *line);
    /* Where no module gives a toolkit, search again for lines of a compiler and an MPI alone. */
    if (!has_toolkit && !asked->only.toolkit && !is_out_of_time(&search)) {
        ModuleStacks first = {0};
        stacks_collect(&search, start, &first);
        VEC_EACH (module, first.refused)
            VEC_PUSH(search.arena, &found->refused, *module);
        without_toolkit.left_out |= ROLE_TOOLKIT;
        search.asked = &without_toolkit;
        if (!grow_lines(&search, start, error))
            return false;
    }
    stacks_collect(&search, start, found);
    return libraries_add(workspace, asked, search.trees, found, error);
}

bool module_stacks_find_named(Workspace *workspace, Stack base, ModuleStacks *found, Error *error)
{
    StackSearch search = {workspace, workspace->arena, &(ModuleSearch){0}};
    LoadLine start;
    *found = (ModuleStacks){0};
    if (!make_start(&search, base, &start, found, error))
        return false;
    VEC_PUSH(search.arena, &found->stacks, start.at);
    return true;
}
