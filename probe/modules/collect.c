/* The results of a search: its stacks, and the modules that were hidden or refused. */
#include "probe/modules/search.h"

#include "probe/modules.h"
#include "probe/modules/start.h"
#include "probe/modules/units.h"

const LoadAttempt *attempt_only_refused(const StackSearch *search, const TreeModule *module)
{
    const LoadAttempt *first = NULL;
    VEC_EACH (attempt, search->done) {
        if (attempt->module == module && !attempt->refusal)
            return NULL;
        first = !first && attempt->module == module ? attempt : first;
    }
    return first;
}

static void collect_stack(StackSearch *search, const LoadLine *line, ModuleStacks *found)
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

static void collect_hidden(const StackSearch *search, const ModuleTree *tree, ModuleStacks *found)
{
    VEC_EACH (module, tree->modules) {
        bool is_unused = module->is_hidden && (module->roles & ~search->asked->left_out);
        VEC_EACH (line, search->lines)
            is_unused = is_unused && !str_contains((*line)->identity, module->file);
        if (is_unused)
            strlist_push_new(search->arena, &found->hidden, module->name);
    }
}

void stacks_collect(StackSearch *search, const LoadLine *start, ModuleStacks *found)
{
    VEC_EACH (line, search->lines)
        if (line_is_a_stack(search, *line))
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
        bool is_new = attempt->refusal && roles && attempt_only_refused(search, module);
        VEC_EACH (known, found->refused)
            is_new = is_new && !str_equal(known->file, module->file);
        if (is_new)
            VEC_PUSH(search->arena, &found->refused, {module->name, module->file, attempt->refusal, roles});
    }
}
