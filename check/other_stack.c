#include "check/other_stack.h"

#include "base/path.h"

static bool same_module(const char *a, const char *b)
{
    return a == b || str_equal(a, b);
}

/* The Role bits of the parts that a stack has in common with another. */
static unsigned parts_kept(Arena *arena, const OfferedStack *offered, const Stack *now, StackParts parts)
{
    const bool same_nvcc =
        path_same_file(stack_program(arena, &offered->stack, ROLE_TOOLKIT), stack_program(arena, now, ROLE_TOOLKIT));
    const bool same_toolkit = same_module(offered->parts.toolkit, parts.toolkit) && (parts.toolkit || same_nvcc);
    return (same_module(offered->parts.compiler, parts.compiler) ? ROLE_COMPILER : 0) |
           (same_toolkit ? ROLE_TOOLKIT : 0) | (same_module(offered->parts.mpi, parts.mpi) ? ROLE_MPI : 0);
}

static int nearness(unsigned kept)
{
    return (kept & ROLE_TOOLKIT ? 4 : 0) + (kept & ROLE_COMPILER ? 2 : 0) + (kept & ROLE_MPI ? 1 : 0);
}

bool stacks_near(const Trial *now, unsigned keep, double deadline, OfferedStacks *stacks, Error *error)
{
    Workspace *workspace = now->examiner->workspace;
    Arena *arena = workspace->arena;
    const Stack *own = &now->stack;
    const StackParts parts = stack_parts(arena, own);
    const StackQuery query = {
        .compilers = STRLIST(arena, own->ccbin),
        .mpis = STRLIST(arena, own->no_mpi ? "none" : own->mpi),
        .mpi = parts.mpi ? MPI_ALWAYS : MPI_IF_REQUIRED,
        .with_modules = !str_is_empty(env_get(own->env, "MODULEPATH")),
        .search = {.only = {keep & ROLE_COMPILER ? parts.compiler : NULL, keep & ROLE_TOOLKIT ? parts.toolkit : NULL,
                            keep & ROLE_MPI ? parts.mpi : NULL},
                   .replaces_modules = true,
                   .deadline = deadline},
        .with_default_compiler = true,
    };
    StackList list;
    *stacks = (OfferedStacks){0};
    if (!query.with_modules && nvcc_list_all(arena, own->env).count < (own->nvcc ? 1 : 2))
        return true;
    if (!stacks_list(now, &query, &list, error))
        return false;
    stacks_sort(workspace, list.stacks);
    for (int wanted = nearness(ALL_ROLES) - 1; wanted >= 0; wanted--) {
        VEC_EACH (offered, list.stacks) {
            const unsigned kept = parts_kept(arena, offered, own, parts);
            if (nearness(kept) == wanted && (kept & keep) == keep)
                VEC_PUSH(arena, stacks, *offered);
        }
    }
    return true;
}

/* The part whose change may cure a finding, or 0. */
static unsigned part_to_blame(const Examination *examination, const Finding *finding)
{
    static const FindingId of_toolkit[] = {FINDING_NVCC_NOT_FOUND, FINDING_LIBRARY_MISSING,
                                           FINDING_CXX_STANDARD_UNSUPPORTED, FINDING_GLIBC_C23_MATH_NOEXCEPT};
    if (finding->severity != SEVERITY_ERROR)
        return 0;
    VEC_EACH (module, examination->observation->facts.modules.dead)
        if (finding->id == FINDING_MODULE_DEAD && str_equal(module->name, finding->subject))
            return module->roles;
    for (size_t i = 0; i < COUNT_OF(of_toolkit); i++)
        if (finding->id == of_toolkit[i])
            return ROLE_TOOLKIT;
    if (finding_rules_toolkit_out(finding))
        return ROLE_TOOLKIT;
    if (finding->id == FINDING_MPI_NOT_FOUND || finding->id == FINDING_MPI_NOT_CUDA_AWARE)
        return ROLE_MPI;
    return finding->cause.kind == CAUSE_HOST_COMPILER || catalogue_rule(finding->id)->depends_on_compiler
               ? ROLE_COMPILER
               : 0;
}

static void name_in_remedy(Finding *finding, const OfferedStack *offered)
{
    const char *advice = str_format(finding->arena, "%s a stack that has just passed this check: %s",
                                    offered->stack.modules.count ? "load" : "use", offered->line);
    if (finding_rules_toolkit_out(finding))
        finding_remedy(finding, "%s", advice);
    else
        finding_remedy(finding, "%s\nor: %s", advice, finding->remedy);
}

const OfferedStack *other_stack_advise(const Trial *now, const Examination *examination)
{
    Arena *arena = now->examiner->workspace->arena;
    const PickRules rules = {.skips_unfit_toolkits = true, .deadline = clock_now() + OTHER_STACK_SECONDS};
    unsigned blamed = 0;
    VEC_EACH (finding, examination->findings.list)
        blamed |= part_to_blame(examination, *finding);
    /* Without modules, `fix` and the remedy itself already name another compiler. */
    if (!blamed || (!(blamed & ROLE_TOOLKIT) && str_is_empty(env_get(now->stack.env, "MODULEPATH"))))
        return NULL;
    Pick pick = {0};
    StrList tried = {0};
    const unsigned keeps[] = {ALL_ROLES & ~blamed, 0};
    for (size_t i = 0; i < COUNT_OF(keeps) && !pick.chosen; i++) {
        OfferedStacks near, untried = {0};
        if (!stacks_near(now, keeps[i], rules.deadline, &near, NULL))
            return NULL;
        VEC_EACH (offered, near)
            if (!strlist_has(tried, offered->line) && (offered->stack.modules.count || (blamed & ROLE_TOOLKIT)))
                VEC_PUSH(arena, &untried, *offered);
        VEC_EACH (offered, untried)
            strlist_push(arena, &tried, offered->line);
        if (!matrix_pick(now, untried, rules, &pick, NULL))
            return NULL;
    }
    VEC_EACH (finding, examination->findings.list)
        if (pick.chosen && part_to_blame(examination, *finding))
            name_in_remedy(*finding, &pick.chosen->offered);
    return pick.chosen ? &pick.chosen->offered : NULL;
}
