/* What one more module makes of a load line. */
#include "probe/modules/search.h"

#include "base/path.h"
#include "probe/modules.h"
#include "probe/modules/start.h"
#include "probe/modules/units.h"

unsigned role_in_line(unsigned roles, bool is_bundle)
{
    return is_bundle && roles == (ROLE_COMPILER | ROLE_MPI) ? ROLE_COMPILER : main_role(roles);
}

/* Whether the parts are those that were asked for, as far as they are known. */
static bool suits(const StackSearch *search, StackParts parts)
{
    StackParts only = search->asked->only;
    for (unsigned role = ROLE_COMPILER; role <= ROLE_MPI; role <<= 1)
        if (*part_for(&only, role) && *part_for(&parts, role) &&
            !str_equal(*part_for(&only, role), *part_for(&parts, role)))
            return false;
    return true;
}

const char *loaded_files_of(Arena *arena, Env env)
{
    StrList files = env_list(arena, env, env_get(env, "_LMFILES_") ? "_LMFILES_" : "LOADEDMODULES");
    strlist_sort(&files);
    return strlist_join(arena, files, ":");
}

/* Names the parts that came as dependencies of the last module, and gives their roles. */
static unsigned take_dependencies(Arena *arena, LoadLine *line, const LoadLine *from, Units units, const char *last)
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
static bool has_mpi_of_another_compiler(Arena *arena, const LoadLine *from, Units units, const char *mpi)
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
static bool undoes_the_line(Arena *arena, const LoadLine *line, const LoadLine *from, unsigned brought)
{
    const Stack *stack = &line->at.stack;
    bool undone = stack->loads.items[stack->loads.count - 1].replaces != NULL;
    for (unsigned role = ROLE_COMPILER; role <= ROLE_MPI; role <<= 1)
        undone |=
            (brought & from->filled & role) && !path_same_file(role_program(arena, stack->env, (Role)role),
                                                               role_program(arena, from->at.stack.env, (Role)role));
    return undone;
}

LoadLine *line_after(StackSearch *search, const LoadAttempt *attempt, Stack stack)
{
    Arena *arena = search->arena;
    const LoadLine *from = attempt->from;
    ModuleLoad *load = &stack.loads.items[stack.loads.count - 1];
    LoadLine *line = ARENA_NEW(arena, LoadLine);
    *line = (LoadLine){
        {stack, from->at.parts}, .opened = load->effect.trees, .identity = loaded_files_of(arena, stack.env)};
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
        line->last = role_in_line(load->roles, module->is_bundle);
    else if (from->ends_in_gate || !strlist_has(from->opened, attempt->folder))
        line->last = from->last;
    return line;
}

bool line_covers(const LoadLine *outer, const LoadLine *inner)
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

bool line_is_a_stack(const StackSearch *search, const LoadLine *line)
{
    return !line->ends_in_gate && !line->is_covered && ((line->filled | search->asked->left_out) & ROLE_TOOLKIT);
}
