/* The cures for faults of an MPI's wrappers and launcher. */
#include "repair/cures/cure.h"

#include "base/path.h"
#include "base/text.h"
#include "probe/mpi_vendor.h"

#include <string.h>

/* Scripts and not links, because a launcher looks for its helpers beside the name that it was started by. */
static void use_own_launcher(Proposal *proposal)
{
    Arena *arena = proposal->arena;
    const char *launcher = proposal->facts->mpi.own_launcher.path;
    if (!launcher)
        return;
    const char *script = str_format(
        arena, "#!/bin/sh\n# Written by cucanary fix: the launcher that fits the MPI wrappers.\nexec %s \"$@\"\n",
        text_shell_word(arena, launcher));
    Fix *fix = propose(proposal, "make mpiexec and mpirun run %s", launcher);
    VEC_PUSH(arena, &fix->entries, {"bin/mpiexec", script, .executable = true});
    VEC_PUSH(arena, &fix->entries, {"bin/mpirun", script, .executable = true});
}

/* The C or Fortran driver that goes with a C++ one, or NULL. */
static const char *driver_beside(Arena *arena, const char *cxx, WrapperId id)
{
    const bool clang = str_contains(path_name(cxx), "clang++");
    const char *driver = id == WRAPPER_FORTRAN ? "gfortran" : clang ? "clang" : "gcc";
    const char *name = str_replace(arena, path_name(cxx), clang ? "clang++" : "g++", driver);
    const char *path = path_join(arena, path_parent(arena, cxx), name);
    return id == WRAPPER_CXX ? cxx : path_is_program(path) && !str_equal(path, cxx) ? path : NULL;
}

static void propose_compilers(Proposal *proposal, const char *cxx)
{
    Arena *arena = proposal->arena;
    const MpiFacts *mpi = &proposal->facts->mpi;
    Fix fix = {0};
    StrList settings = {0};
    for (WrapperId id = 0; id < WRAPPER_COUNT; id++) {
        if (!mpi->wrappers[id].command.count || mpi->wrappers[id].compiler.path)
            continue;
        const char *variable = mpi_compiler_variable(mpi->identity.vendor, id), *driver = driver_beside(arena, cxx, id);
        if (!variable || !driver)
            return;
        VEC_PUSH(arena, &fix.edits, {EDIT_SET, variable, driver});
        strlist_push(arena, &settings, str_format(arena, "%s=%s", variable, driver));
    }
    fix.summary = str_format(arena, "set %s", strlist_join(arena, settings, " and "));
    VEC_PUSH(arena, &proposal->candidates, fix);
}

static void name_compilers(Proposal *proposal)
{
    const char *host = proposal->facts->host.compiler.path,
               *plain = env_which(proposal->arena, proposal->observation->stack.env, "g++");
    if (host)
        propose_compilers(proposal, host);
    if (plain && !path_same_file(plain, host))
        propose_compilers(proposal, plain);
}

static EnvEdit macro_edit(Arena *arena, const MpiFacts *mpi)
{
    const MpiWrapper *wrapper = mpi->wrapper;
    const char *variable = mpi->identity.vendor->cxx_flags_variable;
    if (!variable)
        return (EnvEdit){EDIT_SET, mpi_compiler_variable(mpi->identity.vendor, WRAPPER_CXX),
                         str_format(arena, "%s " MPI_SKIP_BINDINGS, strlist_join(arena, wrapper->command, " "))};
    /* This variable replaces the wrapper's own compiler flags. */
    StrList flags = STRLIST(arena, MPI_SKIP_BINDINGS);
    VEC_EACH (flag, wrapper->flags)
        if (**flag == '-' && !strchr("ILlWX", (*flag)[1]))
            strlist_push(arena, &flags, *flag);
    return (EnvEdit){EDIT_SET, variable, strlist_join(arena, flags, " ")};
}

static void skip_bindings(Proposal *proposal)
{
    Arena *arena = proposal->arena;
    const MpiFacts *mpi = &proposal->facts->mpi;
    if (!mpi_compiler_variable(mpi->identity.vendor, WRAPPER_CXX))
        return;
    Fix *fix = propose(proposal, "make mpi.h leave the C++ bindings out");
    VEC_PUSH(arena, &fix->edits, macro_edit(arena, mpi));
    StrList folders = option_values(arena, mpi->wrapper->flags, "-L");
    strlist_extend(arena, &folders, mpi->wrapper->compiler.library_path);
    VEC_EACH (flag, mpi->wrapper->flags) {
        const char *file = str_format(arena, "lib%s.so", str_after(*flag, "-l") ? str_after(*flag, "-l") : "");
        if (!str_starts(*flag, "-lmpi") || !str_ends(*flag, "cxx") || path_first_holding(arena, folders, file))
            continue;
        VEC_PUSH(arena, &fix->entries,
                 {path_join(arena, "mpi", file), "/* Written by cucanary fix: the wrapper still names the bindings' "
                                                 "library, which is gone. */\nINPUT(-lc)\n"});
        VEC_PUSH(arena, &fix->edits, {EDIT_PREPEND, "LIBRARY_PATH", FOLDER_MARK "/mpi"});
    }
}

static void switch_host_lto_off(Proposal *proposal)
{
    SET_FRAGMENT(proposal, propose(proposal, "keep host link-time optimisation away from CUDA files"),
                 "40-host-lto-fatbin.profile", NULL);
}

static void forward_host_flags(Proposal *proposal)
{
    propose(proposal, "make nvcc hand the MPI wrapper's flags to the host compiler")->nvcc_flag =
        "-forward-unknown-to-host-compiler";
}

const Cure mpi_cures[] = {
    {.propose = use_own_launcher, .cause = CAUSE_MPI_LAUNCHER, .any_finding = true},
    {.propose = name_compilers, .cause = CAUSE_MPI_WRAPPER, .finding = FINDING_MPI_WRAPPER_COMPILER_MISSING},
    {.propose = skip_bindings, .cause = CAUSE_MPI_WRAPPER, .finding = FINDING_MPI_CXX_BINDINGS},
    {.propose = switch_host_lto_off, .cause = CAUSE_MPI_WRAPPER, .finding = FINDING_HOST_LTO_FATBIN},
    {.propose = forward_host_flags, .cause = CAUSE_MPI_WRAPPER, .finding = FINDING_HOST_FLAG_TO_NVCC},
    {0},
};
