/* All that is particular to one MPI. The file probe/mpi/vendors/NAME.c defines `const MpiVendor mpi_vendor_NAME`, and
 * the build lists it. Lists of words are separated by spaces, and any field but the first two may be left out. */
#pragma once

#include "probe/mpi.h"

/* What a vendor's read_cuda gets, and fills in. */
typedef struct {
    Arena *arena;
    Env env;
    const MpiFacts *mpi;
    const char *configuration; /* what `configuration_tool` printed, or NULL */
    MpiCudaFacts cuda;
} MpiCudaReading;

/* Compiler drivers that add MPI by themselves, in place of wrappers. */
typedef struct {
    const char *names[WRAPPER_COUNT];
    const char *site_variable; /* set wherever those names are the drivers */
    const char *mpi_variable;  /* set as well when the drivers add MPI */
    const char *show_option;   /* prints the flags, without a compiler before them */
} MpiDrivers;

/* A setting that cucanary tries when a launch has failed. */
typedef struct {
    MpiChange change;
    const char *refusal; /* for a permission: the words with which the launcher asks for it */
    int from, before;    /* the launcher's major versions that have it; 0: no bound */
} MpiAid;

/* What a vendor's stay_local gets. */
typedef struct {
    Arena *arena;
    const MpiLauncher *launcher;
    Env env;     /* the user's, with the job's variables */
    bool in_job; /* the user's own launch would get its nodes and slots from a batch system */
} MpiLaunchSite;

struct MpiVendor {
    const char *name;  /* in reports */
    const char *title; /* for people */
    /* The MPI whose binary interface it shares, as MPICH for MVAPICH. Its mpi.h defines that MPI's macros too, so when
     * both match, the derived MPI wins. */
    const MpiVendor *based_on;

    /* Identifying it. */
    const char *version_macros;      /* in mpi.h; any of them holds the whole version */
    const char *version_parts[3];    /* or one macro each for major, minor and patch */
    const char *version_header;      /* a file beside mpi.h that has the macros instead */
    const char *banners[4];          /* what precedes the version in --version or MPI_Get_library_version */
    unsigned exports;                /* the Exports bit of its library */
    const char *configuration_tool;  /* beside the wrapper; prints a banner and the options of configure */
    bool library_has_header_version; /* so two versions that differ prove a mix of installations */

    /* Building with it. */
    const char *wrapper_names[WRAPPER_COUNT]; /* besides mpicc and the like; the Nth of each list belong together */
    MpiDrivers drivers;
    const char *compiler_variables[WRAPPER_COUNT];
    const char *root_variable;      /* tells the wrappers where they are installed */
    const char *cxx_flags_variable; /* replaces the C++ wrapper's own compiler flags */
    void (*read_cuda)(MpiCudaReading *reading);
    /* With gpu_link_variable set to 1, programs abort unless they were linked with gpu_link_flag. */
    const char *gpu_link_variable, *gpu_link_flag;

    /* Launching it. */
    const char *launcher_title;
    bool needs_batch_system;
    int newer_runtime_from;     /* launchers from this major version on cannot start programs of earlier ones */
    const char *job_variables;  /* prefixes of the variables by which its launcher joins a job, or finds other nodes */
    const char *site_variables; /* prefixes of the job variables that are only site settings, and are kept */
    /* Adds the fewest options that keep every rank on this machine. */
    void (*stay_local)(const MpiLaunchSite *site, Command *command);
    const char *launch_settings; /* NAME=VALUE for every launch; none may hide a fault */
    /* Prefixes of the variables that may be at fault when a launch fails, and of those that choose a transport. */
    const char *tuning_variables, *transport_variables;
    const MpiAid *aids; /* the least drastic first; ends with a zero row. Those of `based_on` follow */
};

#define LISTED(name) extern const MpiVendor mpi_vendor_##name;
#include "mpi_vendor_list.h"
#undef LISTED

/* Ends with NULL. */
extern const MpiVendor *const mpi_vendors[];

/* NULL for an unknown name. */
const MpiVendor *mpi_vendor_named(const char *name);
/* The MPI that the vendor is based on, or else the vendor itself. Accepts NULL. */
const MpiVendor *mpi_family(const MpiVendor *vendor);

/* For read_cuda. */

void mpi_cuda_set_built(MpiCudaReading *reading, bool built, const char *evidence);
/* Records the variable that switches CUDA support, and whether its value leaves the support off. */
void mpi_cuda_read_switch(MpiCudaReading *reading, const char *variable, bool on_by_default);
/* Whether it was built with CUDA, from the options of configure and from what the library links. */
void mpi_cuda_read_configuration(MpiCudaReading *reading);
bool mpi_setting_means_off(Arena *arena, const char *value);
