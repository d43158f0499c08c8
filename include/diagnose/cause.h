/* The one thing whose change would end a fault. Cures act on this value, and never on a finding's words. */
#pragma once

#include <stdbool.h>

typedef enum {
    CAUSE_NONE,           /* nothing that a cure could change, as with a package that is not installed */
    CAUSE_VARIABLE,       /* `variable` should be `replacement`, or unset when that is NULL */
    CAUSE_ENTRY,          /* the colon-separated list `variable` should not have `entry` */
    CAUSE_MISSING_ENTRY,  /* it should have `entry` */
    CAUSE_FLAG,           /* the flags in `variable` should not have `entry`, spelled as it is there */
    CAUSE_TOOLKIT_PLACE,  /* PATH, or `variable` such as CUDA_HOME, does not lead to this toolkit as it should */
    CAUSE_TOOLKIT_FOLDER, /* the list `variable` should have this folder of a toolkit: `entry`, such as lib64 */
    CAUSE_PROFILE,        /* a setting of nvcc.profile, or its absence */
    CAUSE_TOOLKIT_HEADER,
    CAUSE_HOST_COMPILER,
    CAUSE_BUILD_COMPILER, /* the build's own C++ compiler and nvcc's do not go together */
    CAUSE_COMPILER_CACHE,
    CAUSE_HOST_FLAGS, /* flags for the host compiler reach nvcc */
    CAUSE_MPI_WRAPPER,
    CAUSE_MPI_LAUNCHER,
} CauseKind;

typedef enum { FILES_NONE, FILES_TOOLS, FILES_HEADERS, FILES_LIBRARIES } ToolkitFiles;

typedef struct {
    CauseKind kind;
    const char *variable, *entry, *replacement;
    ToolkitFiles displaced; /* the toolkit's own files that another toolkit's come before */
    bool chosen_by_user;    /* as with --ccbin. No cure overrules that */
    bool this_node_only; /* other nodes may need what fails here, such as a fabric, so the cure is tied to this one */
} Cause;
