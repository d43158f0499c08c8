#include "check/stacks.h"

#include "base/path.h"
#include "base/text.h"

typedef struct {
    const char *wrapper, *launcher; /* NULL: the one on PATH */
    bool is_none;
} MpiOption;
typedef VEC(MpiOption) MpiOptions;

/* A wrapper and the nvcc behind it are one toolkit. Adds the compilers that each toolkit brings. */
static StrList survey_toolkits(const Trial *base, StrList named, StrList *compilers)
{
    static const Workload facts_only = {.depth = DEPTH_FACTS};
    Arena *arena = base->examiner->workspace->arena;
    Stack stack = base->stack;
    StrList toolkits = {0}, homes = {0};
    const StrList candidates = named.count ? named : nvcc_list_all(arena, stack.env);
    stack.no_mpi = true;
    VEC_EACH (candidate, candidates) {
        stack.nvcc = *candidate;
        const NvccFacts *nvcc = &trial_facts(trial_new(base->examiner, stack, &facts_only), DEPTH_FACTS)->nvcc;
        const StrList brought = compilers_installed(arena, stack.env, nvcc->root);
        VEC_EACH (compiler, brought)
            paths_push_distinct(arena, compilers, *compiler);
        if (named.count || !nvcc->here || !paths_have(homes, nvcc->here))
            strlist_push_new(arena, &toolkits, nvcc->place.path ? nvcc->place.path : *candidate);
        STRLIST_ADD(arena, &homes, nvcc->here);
    }
    return toolkits;
}

/* Debian's mpicc.mpich and mpicc.openmpi come before mpicc, which is one of them. */
static StrList mpis_installed(Arena *arena, Env env)
{
    StrList wrappers = {0}, folders = env_list(arena, env, "PATH");
    strlist_extend(arena, &folders, path_glob(arena, "/", "{usr/lib64,usr/local,opt}/*{mpi,mvapich}*/bin"));
    VEC_EACH (folder, folders) {
        StrList found = path_glob(arena, *folder, "mpicc.{openmpi,mpich}*");
        STRLIST_ADD(arena, &found, path_join(arena, *folder, "mpicc"));
        VEC_EACH (wrapper, found)
            if (path_is_program(*wrapper))
                paths_push_distinct(arena, &wrappers, path_absolute(arena, *wrapper));
    }
    return wrappers;
}

/* mpiexec.mpich for mpicc.mpich. With several MPIs, the launcher on PATH can belong to only one. */
static const char *launcher_beside(Arena *arena, Env env, const char *wrapper)
{
    const char *path = env_which(arena, env, wrapper), *suffix = path ? str_after(path_name(path), ".") : NULL;
    const char *launcher =
        path ? path_join(arena, path_parent(arena, path), suffix ? str_format(arena, "mpiexec.%s", suffix) : "mpiexec")
             : NULL;
    return path_is_program(launcher) && !path_same_file(launcher, env_which(arena, env, "mpiexec")) ? launcher : NULL;
}

static bool needs_mpi(const Trial *base, const StackQuery *query)
{
    return !base->stack.no_mpi && (query->mpi == MPI_ALWAYS || workload_requires(&base->workload, CAPABILITY_MPI));
}

/* For the stacks that have no MPI module. */
static MpiOptions mpi_options(const Trial *base, const StackQuery *query, bool site_has_mpi)
{
    Arena *arena = base->examiner->workspace->arena;
    const Env env = base->stack.env;
    const bool needed = needs_mpi(base, query), listed = !site_has_mpi && (needed || query->mpi == MPI_EITHER);
    const StrList wrappers = query->mpis.count ? query->mpis : listed ? mpis_installed(arena, env) : (StrList){0};
    MpiOptions options = {0};
    if (!query->mpis.count && !needed)
        VEC_PUSH(arena, &options, {.is_none = true});
    /* A machine's only MPI is left unnamed. It is then found as `check` finds it, which knows Cray's drivers too. */
    if (!query->mpis.count && needed && !site_has_mpi &&
        (!wrappers.count ||
         (wrappers.count == 1 && path_same_file(wrappers.items[0], env_which(arena, env, "mpicc"))))) {
        VEC_PUSH(arena, &options, {0});
        return options;
    }
    VEC_EACH (wrapper, wrappers) {
        const bool is_none = str_equal(*wrapper, "none"), is_alone = query->mpis.count == 1;
        VEC_PUSH(arena, &options,
                 {is_none ? NULL : *wrapper,
                  is_none || is_alone || base->stack.mpiexec ? NULL : launcher_beside(arena, env, *wrapper), is_none});
    }
    return options;
}

static const char *command_line(Arena *arena, StrList command, StrList more)
{
    strlist_extend(arena, &command, more);
    return more.count ? text_shell_line(arena, command) : NULL;
}

static void set_options_and_line(Arena *arena, OfferedStack *offered, StrList unloaded)
{
    const Stack *stack = &offered->stack;
    const char *const named[][2] = {
        {"--nvcc", stack->nvcc}, {"--ccbin", stack->ccbin}, {"--mpi", stack->mpi}, {"--mpiexec", stack->mpiexec}};
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (named[i][1])
            STRLIST_ADD(arena, &offered->options, named[i][0], named[i][1]);
    StrList steps = STRLIST(arena, command_line(arena, STRLIST(arena, "module", "unload"), unloaded));
    STRLIST_ADD(arena, &steps, command_line(arena, STRLIST(arena, "module", "load"), stack->modules));
    if (offered->options.count)
        strlist_push(arena, &steps,
                     str_format(arena, "eval \"$(cucanary env %s)\"", text_shell_line(arena, offered->options)));
    offered->line = strlist_join(arena, steps, " && ");
}

/* NULL in a list leaves that part to the stack's environment. */
typedef struct {
    StrList nvccs, compilers;
    MpiOptions mpis;
} Axes;

static void offer_each(Arena *arena, ModuleStack from, const Axes *axes, StrList unloaded, OfferedStacks *stacks)
{
    const MpiOptions own = {(MpiOption[]){{0}}, 1}, mpis = from.parts.mpi && !from.stack.mpi ? own : axes->mpis;
    VEC_EACH (nvcc, axes->nvccs) {
        VEC_EACH (compiler, axes->compilers) {
            VEC_EACH (mpi, mpis) {
                OfferedStack offered = {from.stack, from.parts};
                offered.stack.nvcc = *nvcc;
                offered.stack.ccbin = *compiler ? *compiler : from.compiler;
                offered.stack.mpi = mpi->wrapper;
                offered.stack.mpiexec = mpi->is_none ? NULL : mpi->launcher ? mpi->launcher : from.stack.mpiexec;
                offered.stack.no_mpi = mpi->is_none;
                set_options_and_line(arena, &offered, unloaded);
                if (stacks->count <= STACK_LIMIT)
                    VEC_PUSH(arena, stacks, offered);
            }
        }
    }
}

static StrList or_from_environment(Arena *arena, StrList list)
{
    StrList unnamed = {0};
    strlist_push(arena, &unnamed, NULL);
    return list.count ? list : unnamed;
}

static void offer_installed(const Trial *base, const StackQuery *query, OfferedStacks *stacks)
{
    Arena *arena = base->examiner->workspace->arena;
    StrList installed = {0};
    Axes axes = {query->nvccs, query->compilers, mpi_options(base, query, false)};
    if (!axes.nvccs.count || !axes.compilers.count)
        axes.nvccs = survey_toolkits(base, query->nvccs, &installed);
    if (!axes.compilers.count) {
        axes.compilers = query->with_default_compiler ? or_from_environment(arena, axes.compilers) : axes.compilers;
        strlist_extend(arena, &axes.compilers,
                       installed.count || axes.compilers.count ? installed : STRLIST(arena, "g++"));
    }
    offer_each(arena, (ModuleStack){base->stack}, &axes, (StrList){0}, stacks);
}

static void offer_modules(const Trial *base, const StackQuery *query, const ModuleStacks *found, OfferedStacks *stacks)
{
    Arena *arena = base->examiner->workspace->arena;
    const bool wants_mpi = needs_mpi(base, query) || query->mpi == MPI_EITHER;
    bool has_mpi = false, has_toolkit = false;
    VEC_EACH (listed, found->stacks) {
        has_mpi |= listed->parts.mpi != NULL;
        has_toolkit |= listed->parts.toolkit != NULL;
    }
    Trial *bare = trial_on(base, base->stack);
    bare->stack.env = found->start;
    Axes axes = {query->nvccs, or_from_environment(arena, query->compilers), mpi_options(bare, query, has_mpi)};
    axes.nvccs = axes.nvccs.count || has_toolkit ? or_from_environment(arena, axes.nvccs)
                                                 : survey_toolkits(bare, axes.nvccs, &(StrList){0});
    /* In a search for a stack near the user's own, their compiler module gets no -ccbin that it did not have. */
    const char *own_compiler = query->search.replaces_modules ? stack_parts(arena, &base->stack).compiler : NULL;
    VEC_EACH (listed, found->stacks) {
        const ModuleLoads loads = listed->stack.loads;
        ModuleStack from = *listed;
        from.compiler = str_equal(from.parts.compiler, own_compiler) ? NULL : from.compiler;
        /* An MPI that nobody asked for is left out, unless --module named it or the toolkit comes with it. */
        if (wants_mpi || !loads.count || loads.items[loads.count - 1].roles != ROLE_MPI ||
            strlist_has(base->stack.modules, listed->parts.mpi))
            offer_each(arena, from, &axes, found->unloaded, stacks);
    }
}

static void note_unused_modules(const ModuleStacks *found, Findings *findings)
{
    VEC_EACH (module, found->refused) {
        Finding *finding = finding_add(findings, FINDING_MODULE_UNLOADABLE, SEVERITY_WARNING,
                                       "the module %s does not load", module->name);
        const StrList said = str_split(findings->arena, str_after(module->message, "\n"), "\n");
        finding_evidence(finding, "%s", module->file);
        strlist_extend(findings->arena, &finding->evidence, said);
    }
    VEC_EACH (name, found->sticky)
        finding_evidence(
            finding_add(findings, FINDING_MODULE_STICKY, SEVERITY_NOTE, "the module %s stays loaded", *name),
            "the module system does not unload it, so a module that conflicts with it is in no stack");
    if (found->hidden.count)
        finding_evidence(finding_add(findings, FINDING_MODULES_HIDDEN, SEVERITY_NOTE, "hidden modules are in no stack"),
                         "%s", strlist_join(findings->arena, found->hidden, " "));
    if (found->unread)
        finding_evidence(finding_add(findings, FINDING_MODULES_NOT_READ, SEVERITY_NOTE,
                                     "%zu module files do not show what they give", found->unread),
                         "they were not loaded, so a compiler, a toolkit or an MPI among them is in no stack");
}

bool stacks_load_modules(const Trial *base, const StackQuery *query, ModuleStacks *found, Error *error)
{
    ModuleSearch search = query->search;
    const bool wants_mpi = !query->mpis.count && (needs_mpi(base, query) || query->mpi == MPI_EITHER);
    search.left_out = (query->nvccs.count ? ROLE_TOOLKIT : 0) | (query->compilers.count ? ROLE_COMPILER : 0) |
                      (wants_mpi ? 0 : ROLE_MPI);
    Arena *arena = base->examiner->workspace->arena;
    VEC_EACH (name, base->workload.libraries)
        strlist_push(arena, &search.libraries, path_join(arena, "include", cuda_library_named(*name)->header));
    /* EasyBuild keeps UCX's CUDA transports in a module of their own. */
    search.mpi_library = workload_requires(&base->workload, CAPABILITY_CUDA_AWARE_MPI) ? "ucx/libuct_cuda.so" : NULL;
    return module_stacks_find(base->examiner->workspace, base->stack, &search, found, error);
}

static bool has_parts(const ModuleStacks *found)
{
    VEC_EACH (listed, found->stacks)
        if (listed->parts.compiler || listed->parts.toolkit || listed->parts.mpi)
            return true;
    return false;
}

bool stacks_list(const Trial *base, const StackQuery *query, StackList *list, Error *error)
{
    Workspace *workspace = base->examiner->workspace;
    ModuleStacks found = query->loaded ? *query->loaded : (ModuleStacks){0};
    *list = (StackList){.findings = {.arena = workspace->arena}};
    if (query->with_modules && !query->loaded && !stacks_load_modules(base, query, &found, error))
        return false;
    note_unused_modules(&found, &list->findings);
    if (has_parts(&found))
        offer_modules(base, query, &found, &list->stacks);
    else
        offer_installed(base, query, &list->stacks);
    return list->stacks.count <= STACK_LIMIT
               ? workspace_is_sound(workspace, error)
               : error_set(error, ERROR_INPUT,
                           "the toolkits, compilers and MPIs are over the limit of %d cells: name fewer", STACK_LIMIT);
}

/* The question is which stacks build, so ranks and kernels are run only if the workload requires MPI or a GPU. */
Depth stacks_depth(const Workload *workload)
{
    return workload->depth == DEPTH_RUN && !workload_requires(workload, CAPABILITY_GPU | CAPABILITY_MPI)
               ? DEPTH_COMPILE
               : workload->depth;
}

Trial *stacks_trial(const Trial *base, const OfferedStack *offered)
{
    Trial *trial = trial_on(base, offered->stack);
    Workload *workload = &trial->workload;
    if (offered->stack.no_mpi)
        workload->required &= ~(unsigned)CAPABILITY_MPI;
    workload->depth = stacks_depth(workload);
    if (!offered->stack.no_mpi && !workload_requires(workload, CAPABILITY_MPI)) {
        workload->required |= CAPABILITY_MPI;
        workload->only_built |= CAPABILITY_MPI;
    }
    return trial;
}
