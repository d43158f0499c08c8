/* A set of fixes rendered as the contents of a fix folder: an overlay nvcc whose profile is the original plus the
 * fragments, a toolkit-shaped tree of links around it, and the edits that put it to use. Nothing here writes. */
#pragma once

#include "fixups/fix.h"
#include "formats/manifest.h"

/* In a fix folder for wheels: only the libX.so names that they lack, so that -L for it cannot hide another fault. */
#define LINK_NAMES "real/link-names"

/* Runs its arguments with the folder in effect, and with what --module added. A module's folder has none. */
#define FOLDER_RUNNER "real/run"
/* For sh: prints the variable that its argument names, as env.sh would leave it. */
#define FOLDER_ENV_VALUE "real/env-value"
/* The MPI's flags, under the names that Meson asks pkg-config for. Only a native file puts it on the search path. */
#define MESON_PKG_CONFIG "pkgconfig/meson"

/* What a folder holds even when no fault was found. It is part of the proof, and a fix overrides it. */
typedef struct {
    const char *ccbin; /* the host compiler for builds that name none */
    EnvEdits edits;
    Entries entries;
    bool is_a_module;    /* whose users may load any compiler and MPI */
    bool joins_a_module; /* which sets the variables for builds itself */
} FolderExtras;

typedef struct {
    Arena *arena;
    const Observation *toolkit; /* the unfixed toolchain */
    const char *profile_text;   /* what the fragments are added to */
    Fragments site_fragments;
    Fixes fixes;
    FolderExtras extras;
} FixSet;

typedef struct {
    const char *folder;
    Entries entries;
    EnvEdits edits;
} FolderPlan;

/* Fails, naming it, for a path that could not stay text in a profile or a script. */
bool plan_accepts_path(const char *path, Error *error);
bool plan_accepts_toolkit(const Observation *toolkit, Error *error);

/* Whether nvcc is behind a wrapper that the overlay cannot keep in front of it. */
bool plan_bypasses_wrapper(Arena *arena, const Observation *toolkit);

/* The site's and the fixes', in name order. */
Fragments fix_set_fragments(const FixSet *set);
/* Everything but the manifest, for a folder that will be at the absolute path `folder`. */
FolderPlan plan_folder(const FixSet *set, const char *folder);
/* A checksum of all that the set would put in a folder, wherever that is. */
const char *plan_digest(const FixSet *set);
/* The stack with a planned folder in effect. */
Stack plan_put_in_effect(Arena *arena, const FolderPlan *plan, Stack stack);
/* The toolkit-shaped links alone. Sets *makes_lib64 when lib64 had to be a folder of our own. */
void plan_toolkit_links(Arena *arena, const Observation *toolkit, Entries *entries, bool *makes_lib64);
/* Makes CC, CXX and the bare names of compilers give one family. `cxx` is its C++ driver. */
void plan_compiler_family(const FixSet *set, const char *cxx, FolderPlan *plan);
/* Sets the variables that builds read and that the user has left unset: those for --arch, and MPI_HOME. */
void plan_build_variables(Arena *arena, const Observation *toolkit, EnvEdits *edits);
void plan_mpi_home(Arena *arena, const Observation *toolkit, EnvEdits *edits);
/* For an MPI whose header and library share no prefix, as Debian's MPICH: makes one of links, for MPI_HOME. */
void plan_made_mpi_home(Arena *arena, const Observation *toolkit, FolderPlan *plan);
/* What every fix folder offers for an MPI, whether or not anything was wrong. */
void plan_mpi_pkg_config(Arena *arena, const MpiFacts *mpi, Entries *entries, EnvEdits *edits);
void plan_mpi_for_meson(Arena *arena, const MpiFacts *mpi, Entries *entries);
/* Makes the usual names of the wrappers and the launcher give the MPI of --mpi, where they give another. */
void plan_named_mpi(Arena *arena, const Observation *toolkit, Entries *entries);
void plan_runner(Arena *arena, const Observation *toolkit, Entries *entries);
/* What the stack's --module options added, without secrets and the module system's own records. */
EnvEdits plan_module_edits(Arena *arena, const Stack *stack);
