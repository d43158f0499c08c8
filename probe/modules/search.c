/* Finds stacks by growing load lines, such as "GCC/12 CUDA/12.4 OpenMPI/4.1", one module at a time.
 *
 * A line takes a compiler, a toolkit and an MPI in that order, so that no set is tried in several orders. The exception
 * is a module in a folder that the line's last module has just opened (added to MODULEPATH), since a hierarchy may have
 * any order. A gate is a module that gives no part and only opens a folder, as 2024a may. units.h explains bundles. */
#include "probe/module_stacks.h"

#include "base/path.h"
#include "probe/modules.h"
#include "probe/modules/libraries.h"
#include "probe/modules/start.h"
#include "probe/modules/units.h"

enum { LINE_LIMIT = 8, LOAD_LIMIT = 16 * STACK_LIMIT };

typedef struct {
    ModuleStack at;
    unsigned filled; /* Role bits of the parts that it has */
    unsigned last;   /* the Role of its last module; the next module needs a greater one */
    StrList opened;  /* the folders that its last module added */
    bool ends_in_gate;
    const char *identity; /* all the files that it has loaded */
    const char *givers;   /* the modules among those that really give the parts */
    bool names_a_bundle;
    bool is_covered; /* by a line that names a bundle in place of its modules */
} Line;

typedef struct {
    const Line *from;
    TreeModule *module;
    const char *folder;
    Line *line; /* NULL: it gives no new stack */
    const char *refusal;
} LoadAttempt;

typedef VEC(Line *) Lines;
typedef VEC(LoadAttempt) LoadAttempts;

typedef struct {
    Workspace *workspace;
    Arena *arena;
    const ModuleSearch *asked;
    StrList wanted; /* the files of libraries */
    StrList sticky;
    ModuleTrees trees;
    Lines lines;
    LoadAttempts done, round;
    Error shortage;
} Search;

static ModuleTree *tree_at(Search *search, const char *folder, Env env)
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
static unsigned roles_behind(Search *search, const TreeModule *module, Env env, int depth)
{
    unsigned roles = module->has_unknown_tree || module->is_opaque ? ALL_ROLES : 0;
    VEC_EACH (folder, module->trees) {
        const ModuleTree *tree = tree_at(search, *folder, env);
        VEC_EACH (inner, tree->modules)
            roles |= inner->roles | (depth < 2 ? roles_behind(search, inner, env, depth + 1) : 0);
    }
    return roles;
}

/* The role that decides a module's place in a line. A toolchain such as gompi comes where its compiler would. */
static unsigned leading_role(unsigned roles, bool is_bundle)
{
    return is_bundle && roles == (ROLE_COMPILER | ROLE_MPI) ? ROLE_COMPILER : main_role(roles);
}

/* Whether the parts are those that were asked for, as far as they are known. */
static bool suits(const Search *search, StackParts parts)
{
    StackParts only = search->asked->only;
    for (unsigned role = ROLE_COMPILER; role <= ROLE_MPI; role <<= 1)
        if (*part_for(&only, role) && *part_for(&parts, role) &&
            !str_equal(*part_for(&only, role), *part_for(&parts, role)))
            return false;
    return true;
}

/* Whether the line still lacks the parts that the module gives, and the caller wants them from this module. */
static bool is_wanted(const Search *search, const Line *line, const TreeModule *module)
{
    StackParts only = search->asked->only;
    const unsigned role = leading_role(module->roles, module->is_bundle),
                   gives = module->is_bundle ? module->roles : role;
    if ((gives & (line->filled | search->asked->left_out)) || (module->roles & line->filled & ROLE_COMPILER))
        return false;
    const char *asked = role && role == gives ? *part_for(&only, role) : NULL;
    return asked ? str_equal(asked, module->name) : !module->is_hidden;
}

/* `is_opened`: the module is in a folder that the line's last module has opened. */
static bool may_follow(Search *search, const Line *line, const TreeModule *module, bool is_opened, bool any_order)
{
    const unsigned role = leading_role(module->roles, module->is_bundle),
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

static bool was_tried(const Search *search, const Line *line, const TreeModule *module)
{
    VEC_EACH (attempt, search->done)
        if (attempt->from == line && attempt->module == module)
            return true;
    return false;
}

/* The first attempt with this module, if the module system has refused every one. */
static const LoadAttempt *only_refused(const Search *search, const TreeModule *module)
{
    const LoadAttempt *first = NULL;
    VEC_EACH (attempt, search->done) {
        if (attempt->module == module && !attempt->refusal)
            return NULL;
        first = !first && attempt->module == module ? attempt : first;
    }
    return first;
}

/* With `retry`, plans only the modules that have not loaded yet, which may need another to come first. */
static void plan_attempts(Search *search, const Line *line, bool retry)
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
                (!retry || (only_refused(search, module) && !was_tried(search, line, module))))
                VEC_PUSH(arena, &search->round, {line, module, folder});
        }
    }
}

static const char *identity_of(Arena *arena, Env env)
{
    StrList files = env_list(arena, env, env_get(env, "_LMFILES_") ? "_LMFILES_" : "LOADEDMODULES");
    strlist_sort(&files);
    return strlist_join(arena, files, ":");
}

/* Names the parts that came as dependencies of the last module, and gives their roles. */
static unsigned take_dependencies(Arena *arena, Line *line, const Line *from, Units units, const char *last)
{
    const StrList before = env_list(arena, from->at.stack.env, "LOADEDMODULES");
    unsigned roles = 0;
    VEC_EACH (unit, units) {
        if (strlist_has(before, unit->name) || str_equal(unit->name, last))
            continue;
        name_parts(&line->at.parts, unit_named_roles(unit) & ~from->filled, unit->name);
        roles |= unit->roles;
    }
    return roles;
}

/* Intel's compiler loads GCC's core, so an Open MPI of that GCC loads beside it without complaint. */
static bool has_mpi_of_another_compiler(Arena *arena, const Line *from, Units units, const char *mpi)
{
    const StrList before = env_list(arena, from->at.stack.env, "LOADEDMODULES"), own = units_below(arena, units, mpi);
    bool has_own = false, differs = false;
    VEC_EACH (unit, units) {
        if (unit->is_bundle || unit->roles != ROLE_COMPILER)
            continue;
        has_own |= strlist_has(own, unit->name);
        differs |= strlist_has(own, unit->name) != strlist_has(before, unit->name);
    }
    return (from->filled & ROLE_COMPILER) && has_own && differs;
}

/* As when an MPI loads the compiler that it was built with, in place of the line's. */
static bool undoes_the_line(Arena *arena, const Line *line, const Line *from, unsigned brought)
{
    const Stack *stack = &line->at.stack;
    bool undone = stack->loads.items[stack->loads.count - 1].replaces != NULL;
    for (unsigned role = ROLE_COMPILER; role <= ROLE_MPI; role <<= 1)
        undone |=
            (brought & from->filled & role) && !path_same_file(role_program(arena, stack->env, (Role)role),
                                                               role_program(arena, from->at.stack.env, (Role)role));
    return undone;
}

/* The line that a load has made, or NULL if the load added nothing of use, or clashes with a part that the line had. */
static Line *line_after(Search *search, const LoadAttempt *attempt, Stack stack)
{
    Arena *arena = search->arena;
    const Line *from = attempt->from;
    ModuleLoad *load = &stack.loads.items[stack.loads.count - 1];
    Line *line = ARENA_NEW(arena, Line);
    *line = (Line){{stack, from->at.parts}, .opened = load->effect.trees, .identity = identity_of(arena, stack.env)};
    const Units units = units_loaded(arena, stack.env, NULL);
    const unsigned brought = take_dependencies(arena, line, from, units, load->name);
    TreeModule *module = attempt->module;
    line->givers = units_giving_parts(arena, units);
    line->names_a_bundle = from->names_a_bundle || module->is_bundle;
    /* What the load showed it to be. A module that only loads a compiler and opens a folder counts as that compiler. */
    const unsigned seen = module->is_opaque ? load->roles & ~brought : line->opened.count ? brought & ROLE_COMPILER : 0;
    load->roles = module->roles ? module->roles : seen;
    /* Its text did not say what it is. If loading it has brought an nvcc, it counts as a toolkit from now on. */
    if (module->is_opaque && !module->roles) {
        module->roles = seen;
        module->is_opaque = false;
        module->has_unknown_tree = line->opened.count > 0;
    }
    if (undoes_the_line(arena, line, from, brought) ||
        (main_role(load->roles) & (from->filled | search->asked->left_out)) || (!load->roles && !line->opened.count) ||
        ((load->roles & ROLE_MPI) && has_mpi_of_another_compiler(arena, from, units, load->name)))
        return NULL;
    name_parts(&line->at.parts, unit_named_roles(&(Unit){.roles = load->roles, .is_bundle = module->is_bundle}),
               load->name);
    if (module->is_bundle && !suits(search, line->at.parts))
        return NULL;
    line->filled = from->filled | load->roles | brought;
    line->ends_in_gate = !load->roles;
    if (load->roles)
        line->last = leading_role(load->roles, module->is_bundle);
    else if (from->ends_in_gate || !strlist_has(from->opened, attempt->folder))
        line->last = from->last;
    return line;
}

static bool is_out_of_time(const Search *search)
{
    return search->asked->deadline > 0 && clock_now() > search->asked->deadline;
}

static void try_load(void *context, size_t index)
{
    Search *search = context;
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
static bool keep_line(Search *search, Line *line)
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

/* GCC covers GCCcore, and gompi covers GCC with OpenMPI. foss loads gompi, and yet people load either. */
static bool covers(const Line *outer, const Line *inner)
{
    const size_t outer_count = outer->at.stack.modules.count, inner_count = inner->at.stack.modules.count;
    if (!outer->names_a_bundle || !str_equal(outer->givers, inner->givers) ||
        (inner->names_a_bundle && inner_count <= outer_count))
        return false;
    Arena *arena = arena_new();
    const StrList all = str_split(arena, outer->identity, ":"), some = str_split(arena, inner->identity, ":");
    bool has_all = true;
    VEC_EACH (file, some)
        has_all &= strlist_has(all, *file);
    arena_free(arena);
    return has_all;
}

static bool is_a_stack(const Search *search, const Line *line)
{
    return !line->ends_in_gate && !line->is_covered && ((line->filled | search->asked->left_out) & ROLE_TOOLKIT);
}

static bool within_limits(const Search *search, Error *error)
{
    size_t stacks = 0;
    VEC_EACH (line, search->lines)
        stacks += is_a_stack(search, *line);
    return (stacks <= STACK_LIMIT && search->done.count + search->round.count <= LOAD_LIMIT) ||
           error_set(error, ERROR_INPUT,
                     "the modules give more than %d stacks: keep one part with --module, or add --mpi none",
                     STACK_LIMIT);
}

static bool grow_lines(Search *search, Line *start, Error *error)
{
    Lines newest = {0};
    search->lines = (Lines){0};
    search->done = (LoadAttempts){0};
    VEC_PUSH(search->arena, &search->lines, start);
    VEC_PUSH(search->arena, &newest, start);
    for (bool retried = false; newest.count || !retried;) {
        const bool retry = !newest.count;
        const Lines growing = retry ? search->lines : newest;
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
        newest = (Lines){0};
        VEC_EACH (attempt, search->round) {
            VEC_PUSH(search->arena, &search->done, *attempt);
            if (attempt->line && keep_line(search, attempt->line))
                VEC_PUSH(search->arena, &newest, attempt->line);
        }
        VEC_EACH (line, newest) {
            VEC_EACH (other, search->lines) {
                (*line)->is_covered = (*line)->is_covered || covers(*other, *line);
                (*other)->is_covered = (*other)->is_covered || covers(*line, *other);
            }
        }
    }
    return workspace_is_sound(search->workspace, error);
}

static bool make_start(Search *search, Stack base, Line *start, ModuleStacks *found, Error *error)
{
    Stack stack;
    if (!start_without_parts(search->workspace, base, search->asked, search->wanted, &stack, found, error))
        return false;
    *start = (Line){{stack, stack_parts(search->arena, &stack)}, .identity = identity_of(search->arena, stack.env)};
    /* Another version may still load in a sticky module's place. */
    for (unsigned role = ROLE_COMPILER; role <= ROLE_MPI; role <<= 1) {
        const char *part = *part_for(&start->at.parts, role);
        start->filled |= part && (!strlist_has(found->sticky, part) || strlist_has(stack.modules, part)) ? role : 0;
    }
    search->sticky = found->sticky;
    return true;
}

static void collect_stack(Search *search, const Line *line, ModuleStacks *found)
{
    Arena *arena = search->arena;
    ModuleStack listed = line->at;
    if (listed.parts.compiler) {
        Arena *reading = arena_new();
        const Units units = units_loaded(reading, listed.stack.env, NULL);
        StrList folders = {0};
        VEC_EACH (unit, units)
            folders = (unit->roles & ROLE_COMPILER) && !unit->is_bundle ? unit->folders : folders;
        const char *compiler = compiler_to_name(reading, folders, found->start, listed.stack.env);
        listed.compiler = compiler ? str_copy(arena, compiler) : NULL;
        arena_free(reading);
    }
    VEC_PUSH(arena, &found->stacks, listed);
}

static void collect_hidden(const Search *search, const ModuleTree *tree, ModuleStacks *found)
{
    VEC_EACH (module, tree->modules) {
        bool is_unused = module->is_hidden && (module->roles & ~search->asked->left_out);
        VEC_EACH (line, search->lines)
            is_unused = is_unused && !str_contains((*line)->identity, module->file);
        if (is_unused)
            strlist_push_new(search->arena, &found->hidden, module->name);
    }
}

static void collect(Search *search, const Line *start, ModuleStacks *found)
{
    VEC_EACH (line, search->lines)
        if (is_a_stack(search, *line))
            collect_stack(search, *line, found);
    VEC_EACH (tree, search->trees) {
        found->unread += (*tree)->unread;
        collect_hidden(search, *tree, found);
    }
    /* With a part fixed or left out, a module may have been refused only for lack of the one that it needs. */
    if (start->filled || search->sticky.count || (search->asked->left_out & ROLE_COMPILER))
        return;
    VEC_EACH (attempt, search->done) {
        const TreeModule *module = attempt->module;
        const unsigned roles = module->roles || !attempt->refusal
                                   ? module->roles
                                   : module_roles_claimed(search->arena, module->name, &(ModuleText){0}) & ROLE_TOOLKIT;
        bool is_new = attempt->refusal && roles && only_refused(search, module);
        VEC_EACH (known, found->refused)
            is_new = is_new && !str_equal(known->file, module->file);
        if (is_new)
            VEC_PUSH(search->arena, &found->refused, {module->name, module->file, attempt->refusal, roles});
    }
}

bool module_stacks_find(Workspace *workspace, Stack base, const ModuleSearch *asked, ModuleStacks *found, Error *error)
{
    ModuleSearch without_toolkit = *asked;
    Search search = {workspace, workspace->arena, asked, strlist_copy(workspace->arena, asked->libraries)};
    STRLIST_ADD(search.arena, &search.wanted, asked->mpi_library);
    Line *start = ARENA_NEW(workspace->arena, Line);
    *found = (ModuleStacks){0};
    if (!modules_set_up(workspace->arena, &(Env){base.env.entries}, NULL))
        return true;
    if (!make_start(&search, base, start, found, error) || !grow_lines(&search, start, error))
        return false;
    bool has_toolkit = false;
    VEC_EACH (line, search.lines)
        has_toolkit |= is_a_stack(&search, *line);
    /* Where no module gives a toolkit, search again for lines of a compiler and an MPI alone. */
    if (!has_toolkit && !asked->only.toolkit && !is_out_of_time(&search)) {
        ModuleStacks first = {0};
        collect(&search, start, &first);
        VEC_EACH (module, first.refused)
            VEC_PUSH(search.arena, &found->refused, *module);
        without_toolkit.left_out |= ROLE_TOOLKIT;
        search.asked = &without_toolkit;
        if (!grow_lines(&search, start, error))
            return false;
    }
    collect(&search, start, found);
    return libraries_add(workspace, asked, search.trees, found, error);
}

bool module_stacks_find_named(Workspace *workspace, Stack base, ModuleStacks *found, Error *error)
{
    Search search = {workspace, workspace->arena, &(ModuleSearch){0}};
    Line start;
    *found = (ModuleStacks){0};
    if (!make_start(&search, base, &start, found, error))
        return false;
    VEC_PUSH(search.arena, &found->stacks, start.at);
    return true;
}
