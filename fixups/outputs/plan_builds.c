/* What a fix folder gives to builds beside nvcc. */
#include "fixups/outputs/plan.h"

#include "base/path.h"
#include "base/text.h"

/* Scripts and not links, since clang, ccache and MPI's wrappers go by the name that they were started by. */
static const char *script_for(Arena *arena, const char *what, StrList command)
{
    return str_format(arena,
                      "#!/bin/sh\n# Written by cucanary fix: %s that was proven with this toolkit.\nexec %s \"$@\"\n",
                      what, text_shell_line(arena, command));
}

static void add_driver(const FixSet *set, const char *driver, StrList names, const char *variable,
                       const BuildCompiler *now, FolderPlan *plan)
{
    Arena *arena = set->arena;
    const BuildTools *tools = &set->toolkit->facts.build;
    /* CXX="ccache g++" keeps its cache by itself. A ccache that poses as g++ on PATH would now be passed over, so the
     * script starts it. */
    const char *cache = tools->cxx.command.count == 1 ? tools->cache : NULL;
    const char *script =
        script_for(arena, "the compiler", cache ? STRLIST(arena, cache, driver) : STRLIST(arena, driver));
    VEC_EACH (name, names)
        VEC_PUSH(arena, &plan->entries, {path_join(arena, "bin", *name), script, .executable = true});
    if (!now->from_variable)
        VEC_PUSH(arena, &plan->edits,
                 {EDIT_SET, variable, cache ? path_join(arena, FOLDER_MARK "/bin", names.items[0]) : driver});
}

void plan_compiler_family(const FixSet *set, const char *cxx, FolderPlan *plan)
{
    Arena *arena = set->arena;
    const BuildTools *tools = &set->toolkit->facts.build;
    const char *cc = compiler_c_driver(arena, cxx);
    add_driver(set, cxx, STRLIST(arena, "c++", "g++"), "CXX", &tools->cxx, plan);
    if (cc)
        add_driver(set, cc, STRLIST(arena, "cc", "gcc"), "CC", &tools->cc, plan);
}

static void set_if_unset(Arena *arena, Env env, const char *variable, const char *value, EnvEdits *edits)
{
    if (!str_is_empty(value) && str_is_empty(env_get(env, variable)))
        VEC_PUSH(arena, edits, {EDIT_SET, variable, value});
}

void plan_mpi_home(Arena *arena, const Observation *toolkit, EnvEdits *edits)
{
    set_if_unset(arena, toolkit->stack.env, "MPI_HOME", toolkit->facts.mpi.home, edits);
}

void plan_made_mpi_home(Arena *arena, const Observation *toolkit, FolderPlan *plan)
{
    const MpiFacts *mpi = &toolkit->facts.mpi;
    if (mpi->home || !mpi->wrapper || !mpi->wrapper->header || !mpi->library)
        return;
    entries_add_link(arena, &plan->entries, "mpi/include", path_parent(arena, mpi->wrapper->header));
    entries_add_link(arena, &plan->entries, "mpi/lib/libmpi.so", mpi->library);
    entries_add_link(arena, &plan->entries, path_join(arena, "mpi/lib", path_name(mpi->library)), mpi->library);
    entries_add_link(arena, &plan->entries, "mpi/lib64", "lib");
    for (const MpiWrapper *wrapper = mpi->wrappers; wrapper < mpi->wrappers + WRAPPER_FORTRAN; wrapper++)
        if (wrapper->path)
            VEC_PUSH(arena, &plan->entries,
                     {wrapper == &mpi->wrappers[WRAPPER_C] ? "mpi/bin/mpicc" : "mpi/bin/mpicxx",
                      script_for(arena, "the MPI", STRLIST(arena, wrapper->path)), .executable = true});
    set_if_unset(arena, toolkit->stack.env, "MPI_HOME", FOLDER_MARK "/mpi", &plan->edits);
}

void plan_build_variables(Arena *arena, const Observation *toolkit, EnvEdits *edits)
{
    const Facts *facts = &toolkit->facts;
    const Env env = toolkit->stack.env;
    set_if_unset(arena, env, CMAKE_ARCH_VARIABLE,
                 arch_list_for_cmake(arena, facts->archs.wanted, facts->build.cmake.version), edits);
    set_if_unset(arena, env, TORCH_ARCH_VARIABLE,
                 arch_list_for_torch(arena, facts->archs.wanted, &facts->torch.dialect), edits);
}
