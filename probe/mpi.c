/* Finds the MPI's wrappers and launcher, and asks each what it is. */
#include "probe/steps.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/binary.h"
#include "probe/mpi_vendor.h"

#include <string.h>

enum { LINK_LIMIT = 16 };

/* Each list has the usual name first. */
static const char *const usual_names[WRAPPER_COUNT] = {
    [WRAPPER_C] = "mpicc",
    [WRAPPER_CXX] = "mpicxx mpic++ mpiCC",
    [WRAPPER_FORTRAN] = "mpifort mpif90 mpif77",
};

/* ".mpich" of mpicc.mpich */
static const char *suffix_of(const char *path)
{
    return path_name(path) + strcspn(path_name(path), ".-_");
}

static const char *stem_of(Arena *arena, const char *path)
{
    return str_slice(arena, path_name(path), (size_t)(suffix_of(path) - path_name(path)));
}

/* The program of one of these names that was installed with `path`. Links are followed first, since Debian's
 * alternatives choose /usr/bin/mpicc and /usr/bin/mpiexec independently. */
static const char *installed_with(Arena *arena, const char *path, const char *names, int depth)
{
    const char *folder = path_parent(arena, path), *target = depth < LINK_LIMIT ? path_link_target(arena, path) : NULL;
    const char *found =
        target ? installed_with(arena, *target == '/' ? target : path_join(arena, folder, target), names, depth + 1)
               : NULL;
    if (found || (depth > 0 && !str_starts(path_name(path), "mpi")))
        return found;
    const StrList stems = str_split(arena, names, " ");
    VEC_EACH (stem, stems) {
        const char *sibling = str_format(arena, "%s/%s%s", folder, *stem, suffix_of(path));
        if (path_is_program(sibling))
            return path_absolute(arena, sibling);
    }
    return NULL;
}

static const char *first_on_path(const Probe *probe, const char *names)
{
    const StrList list = str_split(probe->arena, names, " ");
    VEC_EACH (name, list) {
        const char *path = env_which(probe->arena, probe->env, *name);
        if (path)
            return path;
    }
    return NULL;
}

/* The vendor whose compiler driver this is, such as Cray's cc; NULL for an ordinary wrapper. */
static const MpiVendor *vendor_of_driver(const Probe *probe, const char *path)
{
    for (const MpiVendor *const *vendor = mpi_vendors; *vendor; vendor++)
        for (WrapperId id = 0; id < WRAPPER_COUNT; id++)
            if (str_equal((*vendor)->drivers.names[id], path_name(path)) &&
                env_get(probe->env, (*vendor)->drivers.site_variable))
                return *vendor;
    return NULL;
}

/* The vendor's wrapper for language `id` that goes with `stem`, as mpiicpx with mpiicx; or NULL. */
static const char *vendor_wrapper_for(Arena *arena, const char *stem, WrapperId id)
{
    for (const MpiVendor *const *vendor = mpi_vendors; *vendor; vendor++) {
        for (WrapperId kind = 0; kind < WRAPPER_COUNT; kind++) {
            const StrList names = str_split(arena, (*vendor)->wrapper_names[kind], " ");
            for (size_t i = 0; i < names.count; i++)
                if (str_equal(names.items[i], stem))
                    return str_split(arena, (*vendor)->wrapper_names[id], " ").items[i];
        }
    }
    return NULL;
}

static const char *named_wrapper(const Probe *probe, const char *named, WrapperId id)
{
    Arena *arena = probe->arena;
    const MpiVendor *vendor = vendor_of_driver(probe, named);
    const char *stem = stem_of(arena, named);
    for (WrapperId kind = 0; kind < WRAPPER_COUNT; kind++)
        if (strlist_has(str_split(arena, usual_names[kind], " "), stem))
            return kind == id ? named : installed_with(arena, named, usual_names[id], 0);
    const char *sibling = vendor ? vendor->drivers.names[id] : vendor_wrapper_for(arena, stem, id);
    if (sibling)
        return installed_with(arena, named, sibling, 0);
    /* A site's own name. Every C++ driver compiles the C canary too. */
    return id == WRAPPER_FORTRAN ? NULL : named;
}

/* Intel MPI has no mpifort, so the first on PATH may be another MPI's. */
static const char *fortran_wrapper(const Probe *probe)
{
    Arena *arena = probe->arena;
    const char *first = first_on_path(probe, usual_names[WRAPPER_FORTRAN]),
               *c = probe->facts.mpi.wrappers[WRAPPER_C].path;
    if (!c || path_same_file(path_parent(arena, first), path_parent(arena, c)))
        return first;
    const char *own = installed_with(arena, c, usual_names[WRAPPER_FORTRAN], 0);
    /* An mpicc with neither a Fortran wrapper nor a launcher beside it is a site's script, in front of an MPI later on
     * PATH. */
    return own || installed_with(arena, c, "mpiexec mpirun", 0) ? own : first;
}

static const char *find_wrapper(const Probe *probe, WrapperId id)
{
    if (probe->stack.mpi) {
        const char *named = env_which(probe->arena, probe->env, probe->stack.mpi);
        return named ? named_wrapper(probe, named, id) : NULL;
    }
    for (const MpiVendor *const *vendor = mpi_vendors; *vendor; vendor++) {
        const MpiDrivers *drivers = &(*vendor)->drivers;
        if (drivers->names[id] && env_get(probe->env, drivers->site_variable) &&
            env_get(probe->env, drivers->mpi_variable))
            return first_on_path(probe, drivers->names[id]);
    }
    return id == WRAPPER_FORTRAN ? fortran_wrapper(probe) : first_on_path(probe, usual_names[id]);
}

static MpiIdentity identify_headers(Arena *arena, const char *include)
{
    const char *text = NULL;
    for (const MpiVendor *const *vendor = mpi_vendors; *vendor && !text; vendor++)
        if ((*vendor)->version_header)
            text = file_text(arena, path_join(arena, include, (*vendor)->version_header));
    return mpi_identity_of_header(arena, text ? text : file_text(arena, path_join(arena, include, "mpi.h")));
}

static StrList searched_folders(Arena *arena, StrList flags, const char *option, StrList compilers_own)
{
    StrList folders = option_values(arena, flags, option);
    strlist_extend(arena, &folders, compilers_own);
    return folders;
}

static void ask_wrapper(Probe *probe, WrapperId id, MpiWrapper *wrapper)
{
    Arena *arena = probe->arena;
    wrapper->path = find_wrapper(probe, id);
    if (!wrapper->path)
        return;
    const MpiVendor *maker = vendor_of_driver(probe, wrapper->path);
    wrapper->run = probe_ask(probe, STRLIST(arena, wrapper->path, maker ? maker->drivers.show_option : "-show"));
    if (!run_passed(wrapper->run))
        return;
    if (maker) {
        wrapper->command = STRLIST(arena, wrapper->path);
        wrapper->flags = text_shell_split(arena, wrapper->run->output);
    } else {
        mpi_read_show(arena, wrapper->run->output, wrapper);
    }
    if (!wrapper->command.count)
        return;
    if (id == WRAPPER_FORTRAN) {
        wrapper->compiler.command = wrapper->command.items[0];
        wrapper->compiler.path = env_which(arena, probe->env, wrapper->compiler.command);
        return;
    }
    wrapper->compiler = probe_compiler(probe, wrapper->command, id == WRAPPER_C ? LANGUAGE_C : LANGUAGE_CXX,
                                       env_get(probe->env, "PATH"));
    const StrList folders =
        searched_folders(arena, wrapper->flags, "-I",
                         searched_folders(arena, wrapper->flags, "-isystem", wrapper->compiler.include_path));
    const char *include = path_first_holding(arena, folders, "mpi.h");
    wrapper->header = path_join(arena, include, "mpi.h");
    wrapper->identity = identify_headers(arena, include);
    if (maker && wrapper->identity.vendor == maker->based_on)
        wrapper->identity = (MpiIdentity){maker};
}

/* A wheel cannot hold links, so its libmpi.so is a copy of the libmpi.so.12 that programs load. */
static const char *original_of(Arena *arena, const char *library, const char *soname)
{
    const char *loaded = soname ? path_join(arena, path_parent(arena, library), soname) : NULL;
    return loaded && !path_link_target(arena, library) && file_size(loaded) == file_size(library) ? loaded : library;
}

/* Cray's drivers write -Wl,--as-needed,-lmpi_gnu_123,--no-as-needed. */
static StrList linker_words(Arena *arena, StrList flags)
{
    StrList words = {0};
    VEC_EACH (flag, flags)
        strlist_extend(arena, &words, str_starts(*flag, "-Wl,") ? str_split(arena, *flag, ",") : STRLIST(arena, *flag));
    return words;
}

static void find_library(Arena *arena, MpiFacts *mpi)
{
    const MpiWrapper *wrapper = mpi->wrapper;
    const StrList words = linker_words(arena, wrapper->flags), names = option_values(arena, words, "-l"),
                  folders = searched_folders(arena, words, "-L", wrapper->compiler.library_path);
    VEC_EACH (name, names) {
        const char *file = str_format(arena, "lib%s.so", *name);
        const char *path =
            str_starts(*name, "mpi") ? path_join(arena, path_first_holding(arena, folders, file), file) : NULL;
        const Binary binary = path ? binary_read_to(arena, path, READ_LINKAGE) : (Binary){0};
        if (binary.exports & EXPORTS_MPI) {
            mpi->library = original_of(arena, path, binary.soname);
            mpi->soname = binary.soname;
            for (const MpiVendor *const *vendor = mpi_vendors; *vendor; vendor++)
                if (binary.exports & (*vendor)->exports)
                    mpi->library_family = *vendor;
            return;
        }
    }
}

/* What MPI_HOME should be. The library may lie deeper, as in Intel's lib/release. */
static const char *find_home(Arena *arena, const MpiFacts *mpi)
{
    const char *header = mpi->wrapper->header;
    if (!header || !mpi->library)
        return NULL;
    const StrList parts = STRLIST(arena, header, mpi->library, path_real(arena, mpi->wrapper->path));
    VEC_EACH (part, parts) {
        const char *home = path_absolute(arena, path_parent(arena, path_parent(arena, *part)));
        const char *lib = path_join(arena, home, "lib");
        if (path_same_file(path_join(arena, home, "include/mpi.h"), header) &&
            (path_same_file(path_join(arena, lib, path_name(mpi->library)), mpi->library) ||
             path_same_file(lib, path_parent(arena, path_parent(arena, mpi->library)))))
            return home;
    }
    return NULL;
}

/* The wrappers in Intel's wheels have a placeholder where an installer would have written their folder. */
static MpiRoot find_root(const Probe *probe, const MpiWrapper *wrapper)
{
    Arena *arena = probe->arena;
    if (wrapper->header)
        return (MpiRoot){0};
    const char *folder = path_parent(arena, path_parent(arena, path_real(arena, wrapper->path)));
    const MpiVendor *vendor = identify_headers(arena, path_join(arena, folder, "include")).vendor;
    return vendor && vendor->root_variable && !path_same_file(env_get(probe->env, vendor->root_variable), folder)
               ? (MpiRoot){vendor->root_variable, folder}
               : (MpiRoot){0};
}

/* mpi.h may not tell the whole story: MVAPICH 4's looks like MPICH's, and some do not mention CUDA. */
static const char *ask_configuration(Probe *probe, MpiFacts *mpi)
{
    Arena *arena = probe->arena;
    const MpiVendor *vendor = mpi->identity.vendor;
    if (!vendor || !vendor->configuration_tool)
        return NULL;
    const char *tool =
        path_join(arena, path_parent(arena, path_real(arena, mpi->wrapper->path)), vendor->configuration_tool);
    const char *output = path_is_program(tool) ? probe_ask(probe, STRLIST(arena, tool))->output : NULL;
    const MpiIdentity told = mpi_identity_of_banner(arena, output);
    if (told.vendor && told.vendor->based_on)
        mpi->identity = told;
    return output;
}

static MpiLauncher ask_launcher(Probe *probe, const char *path)
{
    MpiLauncher launcher = {.path = path,
                            .is_alternative = str_starts(path_link_target(probe->arena, path), "/etc/alternatives/")};
    if (path && !str_equal(path_name(path), "srun")) {
        launcher.run = probe_ask(probe, STRLIST(probe->arena, path, "--version"));
        launcher.identity = mpi_identity_of_banner(probe->arena, launcher.run->output);
    }
    return launcher;
}

static void find_own_launcher(Probe *probe, MpiFacts *mpi, const char *sibling, bool search_path)
{
    Arena *arena = probe->arena;
    StrList candidates = STRLIST(arena, sibling);
    const StrList folders = search_path ? env_list(arena, probe->env, "PATH") : (StrList){0};
    VEC_EACH (folder, folders)
        strlist_extend(arena, &candidates, path_glob(arena, *folder, "mpiexec{,.openmpi,.mpich,.hydra}"));
    VEC_EACH (candidate, candidates) {
        const MpiLauncher launcher = ask_launcher(probe, *candidate);
        if (launcher.identity.vendor && !mpi_launcher_is_foreign(launcher.identity, mpi->identity)) {
            mpi->own_launcher = launcher;
            return;
        }
    }
}

static void find_launchers(Probe *probe, MpiFacts *mpi)
{
    Arena *arena = probe->arena;
    const char *named = probe->stack.mpiexec, *sibling = installed_with(arena, mpi->wrapper->path, "mpiexec mpirun", 0);
    const char *path = named ? env_which(arena, probe->env, named) : first_on_path(probe, "mpiexec mpirun");
    mpi->launcher = ask_launcher(probe, path || named ? path : sibling);
    const char *mpirun = named ? NULL : first_on_path(probe, "mpirun");
    if (mpirun && !path_same_file(mpirun, path))
        mpi->mpirun = ask_launcher(probe, mpirun);
    const bool foreign = mpi_launcher_is_foreign(mpi->launcher.identity, mpi->identity) ||
                         mpi_launcher_is_foreign(mpi->mpirun.identity, mpi->identity);
    if (foreign || !path_same_file(sibling, mpi->launcher.path))
        find_own_launcher(probe, mpi, sibling, foreign);
}

void probe_mpi(Probe *probe)
{
    MpiFacts *mpi = &probe->facts.mpi;
    if (probe->stack.no_mpi)
        return;
    for (WrapperId id = 0; id < WRAPPER_COUNT; id++)
        if (id != WRAPPER_FORTRAN || workload_requires(&probe->workload, CAPABILITY_MPI_FORTRAN))
            ask_wrapper(probe, id, &mpi->wrappers[id]);
    const MpiWrapper *wrapper = &mpi->wrappers[mpi->wrappers[WRAPPER_CXX].path ? WRAPPER_CXX : WRAPPER_C];
    if (!wrapper->path)
        return;
    mpi->wrapper = wrapper;
    mpi->identity = wrapper->identity;
    find_library(probe->arena, mpi);
    mpi->root = find_root(probe, wrapper);
    mpi->home = find_home(probe->arena, mpi);
    mpi->cuda = mpi_read_cuda(probe->arena, probe->env, mpi, ask_configuration(probe, mpi));
    find_launchers(probe, mpi);
}
