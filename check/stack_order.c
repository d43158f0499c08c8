/* Orders stacks by the versions that their programs give, since the names of modules need not tell. */
#include "check/stacks.h"

#include "base/path.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    OfferedStack offered;
    Version toolkit, compiler;
    size_t place;
} Ranked;

typedef struct {
    Workspace *workspace;
    Ranked *ranked;
} Ranking;

const char *stack_program(Arena *arena, const Stack *stack, Role role)
{
    if (role == ROLE_TOOLKIT)
        return nvcc_locate(arena, stack->env, stack->nvcc).path;
    if (role == ROLE_MPI)
        return stack->no_mpi ? NULL : env_which(arena, stack->env, stack->mpi ? stack->mpi : "mpicc");
    return env_which(arena, stack->env, stack->ccbin ? stack->ccbin : "g++");
}

static const char *ask_version(Workspace *workspace, const Stack *stack, Role role)
{
    Arena *arena = workspace->arena;
    const char *program = stack_program(arena, stack, role);
    if (!program)
        return NULL;
    const Command command = {STRLIST(arena, program, "--version"), env_without_prefix(arena, stack->env, "NVCC_"),
                             .timeout = workspace->timeout};
    return scheduler_ask(workspace->scheduler, str_format(arena, "version of %s", program), &command)->output;
}

static void ask_versions(void *context, size_t index)
{
    const Ranking *ranking = context;
    Arena *arena = ranking->workspace->arena;
    Ranked *ranked = &ranking->ranked[index];
    const Stack *stack = &ranked->offered.stack;
    const char *toolkit = ask_version(ranking->workspace, stack, ROLE_TOOLKIT);
    const char *compiler = ask_version(ranking->workspace, stack, ROLE_COMPILER);
    ranked->toolkit = toolkit ? nvcc_version_in(arena, toolkit) : (Version){0};
    /* gcc before clang, since CUDA's libraries are built with it. */
    if (compiler && !str_contains(compiler, "clang"))
        ranked->compiler = version_parse(str_capture(arena, compiler, "\\) ([0-9]+\\.[0-9.]+)"));
}

static int newer_first(Version a, Version b)
{
    return version_is_known(a) && version_is_known(b) ? version_compare(b, a)
                                                      : version_is_known(b) - version_is_known(a);
}

/* A missing name comes first. */
static int later_name_first(const char *a, const char *b)
{
    return a && b ? strverscmp(b, a) : !!a - !!b;
}

/* A compiler module comes first, since the site's libraries were built with it. Then comes the system's compiler, and
 * last a compiler that needs -ccbin. */
static int compiler_rank(const OfferedStack *offered)
{
    return offered->stack.ccbin ? 2 : offered->parts.compiler ? 0 : 1;
}

static int compare_ranked(const void *first, const void *second)
{
    const Ranked *a = first, *b = second;
    const OfferedStack *x = &a->offered, *y = &b->offered;
    const int orders[] = {
        newer_first(a->toolkit, b->toolkit),
        later_name_first(x->parts.toolkit, y->parts.toolkit),
        later_name_first(x->stack.nvcc, y->stack.nvcc),
        compiler_rank(x) - compiler_rank(y),
        newer_first(a->compiler, b->compiler),
        later_name_first(x->parts.compiler, y->parts.compiler),
        later_name_first(x->stack.ccbin, y->stack.ccbin),
        y->stack.no_mpi - x->stack.no_mpi,
        later_name_first(x->parts.mpi, y->parts.mpi),
        later_name_first(x->stack.mpi, y->stack.mpi),
    };
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return (a->place > b->place) - (a->place < b->place);
}

void stacks_sort(Workspace *workspace, OfferedStacks stacks)
{
    Ranking ranking = {workspace, arena_alloc(workspace->arena, (stacks.count + 1) * sizeof(Ranked))};
    for (size_t i = 0; i < stacks.count; i++)
        ranking.ranked[i] = (Ranked){stacks.items[i], .place = i};
    workspace_each(workspace, stacks.count, ask_versions, &ranking);
    qsort(ranking.ranked, stacks.count, sizeof(Ranked), compare_ranked);
    for (size_t i = 0; i < stacks.count; i++)
        stacks.items[i] = ranking.ranked[i].offered;
}
