#include "cli/stacks.h"

#include "base/path.h"
#include "report/tree.h"

static StrList program_options(Arena *arena, StrList values)
{
    StrList programs = {0};
    VEC_EACH (value, values)
        strlist_push_new(arena, &programs, str_contains(*value, "/") ? path_absolute(arena, *value) : *value);
    return programs;
}

StackQuery stack_query_of(const Invocation *invocation, bool with_modules, MpiChoice mpi)
{
    const Options *options = &invocation->options;
    return (StackQuery){.nvccs = program_options(invocation->arena, options->nvcc),
                        .compilers = program_options(invocation->arena, options->ccbin),
                        .mpis = program_options(invocation->arena, options->mpi),
                        .mpi = mpi,
                        .with_modules = with_modules,
                        .loaded = invocation->host_modules};
}

bool stacks_before_root(Invocation *invocation, MpiChoice mpi)
{
    const StackQuery query = stack_query_of(invocation, true, mpi);
    ModuleStacks *found = ARENA_NEW(invocation->arena, ModuleStacks);
    Session session;
    if (!session_open(&session, invocation))
        return false;
    stacks_load_modules(session.trial, &query, found, &invocation->error);
    if (session_close(&session, STATUS_OK) != STATUS_OK)
        return false;
    invocation->host_modules = found;
    invocation->options.modules = (StrList){0};
    return true;
}

ModuleStacks *stacks_named_before_root(Invocation *invocation)
{
    ModuleStacks *found = ARENA_NEW(invocation->arena, ModuleStacks);
    Session session;
    if (!session_open(&session, invocation))
        return NULL;
    module_stacks_find_named(&session.workspace, session.trial->stack, found, &invocation->error);
    if (session_close(&session, STATUS_OK) != STATUS_OK)
        return NULL;
    invocation->host_stack = &found->stacks.items[0].stack;
    return found;
}

void stacks_report_findings(Session *session, const StackList *list)
{
    json_t *findings = tree_findings(&list->findings);
    if (!list->stacks.count) {
        json_t *own = tree_findings(&session_examine_at(session, DEPTH_FACTS)->findings);
        json_array_extend(own, findings);
        json_decref(findings);
        findings = own;
    }
    json_object_set_new(session->invocation->report, "findings", findings);
}
