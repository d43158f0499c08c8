/* What a fix folder holds for the tools that `env` hands it to. */
#include "fixups/outputs/plan.h"

#include "base/path.h"
#include "base/text.h"
#include "formats/secrets.h"
#include "probe/modules.h"

EnvEdits plan_module_edits(Arena *arena, const Stack *stack)
{
    const EnvEdits all =
        stack->modules.count ? edits_that_add(arena, stack->before_modules, stack->env) : (EnvEdits){0};
    EnvEdits edits = {0};
    VEC_EACH (edit, all)
        if (!modules_is_own_variable(edit->variable) && !env_is_secret(stack->env, edit->variable) &&
            !text_holds_secret(arena, edit->value))
            VEC_PUSH(arena, &edits, *edit);
    return edits;
}

void plan_runner(Arena *arena, const Observation *toolkit, Entries *entries)
{
    const EnvEdits edits = plan_module_edits(arena, &toolkit->stack);
    if (edits.count)
        VEC_PUSH(arena, entries, {"real/modules.sh", edits_as_sh(arena, edits)});
    VEC_PUSH(arena, entries,
             {FOLDER_RUNNER,
              str_format(arena,
                         "#!/bin/sh\n# Written by cucanary fix: runs a command with this folder in effect.\n"
                         "%s. '" FOLDER_MARK "/env.sh'\nexec \"$@\"\n",
                         edits.count ? ". '" FOLDER_MARK "/real/modules.sh'\n" : ""),
              .executable = true});
}

/* Scripts and not links, because these programs go by the name that they were started by. */
static void add_names(Arena *arena, const char *program, StrList names, Entries *entries)
{
    if (!path_is_program(program))
        return;
    const char *script =
        str_format(arena, "#!/bin/sh\n# Written by cucanary fix: the MPI that was named.\nexec %s \"$@\"\n",
                   text_shell_word(arena, program));
    VEC_EACH (name, names)
        VEC_PUSH(arena, entries, {path_join(arena, "bin", *name), script, .executable = true});
}

void plan_named_mpi(Arena *arena, const Observation *toolkit, Entries *entries)
{
    const MpiFacts *mpi = &toolkit->facts.mpi;
    const char *c = mpi->wrappers[WRAPPER_C].path, *fortran = mpi->wrappers[WRAPPER_FORTRAN].path;
    if (!toolkit->stack.mpi || !c || path_same_file(c, env_which(arena, toolkit->stack.env, "mpicc")))
        return;
    if (!fortran && str_starts(path_name(c), "mpicc"))
        fortran = str_format(arena, "%s/mpif90%s", path_parent(arena, c), str_after(path_name(c), "mpicc"));
    add_names(arena, c, STRLIST(arena, "mpicc"), entries);
    add_names(arena, mpi->wrappers[WRAPPER_CXX].path, STRLIST(arena, "mpicxx", "mpic++"), entries);
    add_names(arena, fortran, STRLIST(arena, "mpifort", "mpif90"), entries);
    add_names(arena, mpi->launcher.path, STRLIST(arena, "mpiexec", "mpirun"), entries);
}
