/* The MPI in use: its wrappers, header, library and launcher, each identified on its own, because they need not belong
 * together. */
#pragma once

#include "formats/nvcc_flags.h"
#include "probe/compiler.h"

#include <stdint.h>

typedef struct MpiVendor MpiVendor; /* see probe/mpi_vendor.h */
typedef enum { WRAPPER_C, WRAPPER_CXX, WRAPPER_FORTRAN, WRAPPER_COUNT } WrapperId;

typedef struct {
    const MpiVendor *vendor; /* NULL: unknown */
    Version version;
} MpiIdentity;

typedef struct {
    const char *path;   /* links unresolved, since Open MPI goes by the name; NULL: there is none */
    const Run *run;     /* asking it for its command line */
    StrList command;    /* the compiler that it runs; empty when it would not say */
    StrList flags;      /* for compiling and linking */
    Compiler compiler;  /* for Fortran, only the command and the path */
    const char *header; /* the mpi.h that it finds */
    MpiIdentity identity;
} MpiWrapper;

typedef struct {
    const char *path;
    bool is_alternative;  /* chosen by Debian's update-alternatives */
    const Run *run;       /* its --version */
    MpiIdentity identity; /* MPICH for MVAPICH's launcher, which is MPICH's unchanged */
} MpiLauncher;

typedef struct {
    Answer built, enabled;
    const char *built_evidence;
    const char *switched_off_by;
    const char *variable; /* setting this variable to 1 switches CUDA support on */
} MpiCudaFacts;

/* The variable that tells a wrapper where it is installed, and what it should be. */
typedef struct {
    const char *variable, *folder;
} MpiRoot;

typedef enum { CHANGE_SETTING, CHANGE_TRANSPORT, CHANGE_SHARED_MEMORY, CHANGE_PERMISSION } MpiChangeKind;

/* A change to the environment of a launch. It has `set` or `unset`. */
typedef struct {
    MpiChangeKind kind;
    const char *set;     /* NAME=VALUE; a permission may have several, between spaces */
    const char *trouble; /* what is wrong when `set` is needed */
    const char *unset;   /* a variable of the user's */
} MpiChange;
typedef VEC(MpiChange) MpiChanges;

/* What the canary mpi-run learnt. */
typedef struct {
    MpiChanges permissions;      /* the launcher refused to start without them */
    MpiChanges needed;           /* the launch failed, and passed with these */
    bool on_login_node;          /* jobs can be submitted here, and we are not inside a job */
    bool shared_memory_measured; /* there is a /dev/shm, and ranks were launched */
    uint64_t shared_memory_free; /* bytes in /dev/shm */
} MpiLaunchFacts;

typedef struct {
    MpiWrapper wrappers[WRAPPER_COUNT]; /* Fortran's only when it is required */
    const MpiWrapper *wrapper;          /* the C++ wrapper, else the C wrapper; NULL: there is no MPI */
    MpiIdentity identity;
    const char *library, *soname; /* the shared library that the wrapper links */
    const MpiVendor *library_family;
    const char *home; /* its include/mpi.h and lib are this MPI's; NULL: no folder has both, as with Debian's MPICH */
    MpiRoot root;     /* only when the wrapper finds no mpi.h because that variable is wrong */
    const char *nvcc_link_flag; /* a flag without which nvcc could not link this MPI, or NULL */
    bool loader_answered;       /* about the C canary */
    const char *loaded_library; /* the file that the loader takes for `soname`; NULL: it finds none */
    bool loaded_has_same_bytes; /* as `library`: a wheel holds copies in place of links */
    MpiLauncher launcher;
    MpiLauncher mpirun;       /* only when it is another program than the launcher */
    MpiLauncher own_launcher; /* fits the wrapper; looked for only when `launcher` is in doubt */
    MpiLaunchFacts launch;
    MpiCudaFacts cuda;
} MpiFacts;

/* Reading what an MPI says of itself. */

/* Splits the answer to -show into the compiler and its flags. */
void mpi_read_show(Arena *arena, const char *output, MpiWrapper *wrapper);
MpiIdentity mpi_identity_of_header(Arena *arena, const char *text);
/* From a launcher's --version, mpichversion or MPI_Get_library_version. */
MpiIdentity mpi_identity_of_banner(Arena *arena, const char *text);
/* Whether a launcher is known not to start programs of this MPI as one job. */
bool mpi_launcher_is_foreign(MpiIdentity launcher, MpiIdentity mpi);
/* "Open MPI 4.1.4" */
const char *mpi_label(Arena *arena, MpiIdentity identity);
/* The variable that replaces a wrapper's compiler, or NULL. */
const char *mpi_compiler_variable(const MpiVendor *vendor, WrapperId id);
/* `configuration` is the output of the vendor's configuration tool, or NULL. */
MpiCudaFacts mpi_read_cuda(Arena *arena, Env env, const MpiFacts *mpi, const char *configuration);
bool mpi_wrapper_has_flag(const MpiWrapper *wrapper, const char *part);
/* Whether a link failed because conda's linker does not find the system's libraries that libmpi needs. Accepts NULL. */
bool mpi_conda_linker_failed(Arena *arena, const Run *link);

/* What the ranks of probe/canary/programs/mpi_ranks.c printed. */
typedef struct {
    int alone;    /* processes that ran as rank 0 of 1 */
    int together; /* processes that ran as one of two ranks, with the right sum */
    MpiIdentity library;
} MpiRanks;

MpiRanks mpi_read_ranks(Arena *arena, const char *output);
