/* Finding nvcc, asking it what it would run, and working out where its toolkit's own files are. */
#pragma once

#include "base/version.h"
#include "formats/dryrun.h"
#include "formats/profile.h"
#include "run/process.h"

typedef enum { ORIGIN_NAMED, ORIGIN_PATH, ORIGIN_VARIABLE, ORIGIN_USUAL_PLACE, ORIGIN_TORCH } NvccOrigin;
typedef enum { LAYOUT_UNKNOWN, LAYOUT_NVIDIA, LAYOUT_DEBIAN, LAYOUT_CONDA, LAYOUT_PIP, LAYOUT_HPC_SDK } Layout;

typedef struct {
    const char *path; /* NULL: none was found. It may lack the permission to run */
    NvccOrigin origin;
    const char *variable; /* that named it */
    StrList tried;        /* where it was looked for */
    /* A ccache or sccache that poses as this nvcc, and the link by which it does. */
    const char *cache, *cache_link;
} NvccPlace;

typedef struct {
    NvccPlace place;
    bool runnable;
    bool is_on_path;   /* a plain `nvcc` would start this one */
    const char *ccbin; /* what canaries pass as -ccbin: the stack's, PyTorch's $CC or CMake's $CUDAHOSTCXX; or NULL */
    Version version;
    const Run *run;            /* its dry run, in the user's environment as it is */
    bool flags_break_it;       /* the dry run passes only without NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS */
    bool needs_other_compiler; /* it fails for the host compiler that it finds */
    /* From the first dry run that passed, if need be without those flags or with another compiler. No commands if none
     * passed. */
    Dryrun dryrun;
    const char *here;      /* the folder of the real program, behind any wrapper; NULL when unknown */
    const char *program;   /* that program; a wrapper may have taken its name */
    const char *root;      /* the toolkit's top folder; /usr for Debian's */
    const char *link_here; /* nvcc was started through a link in this folder, where it has no profile */
    Layout layout;
    int default_arch;
} NvccFacts;

typedef struct {
    const char *path; /* with links resolved */
    const char *text; /* NULL: absent or unreadable */
    bool exists;
    bool closed_to_others; /* other users can run this nvcc, but cannot read its profile */
    Profile parsed;
    StrList libraries, includes; /* the folders in the effective LIBRARIES and INCLUDES */
} ProfileFacts;

/* `named` is an nvcc, a toolkit's folder or NULL. */
NvccPlace nvcc_locate(Arena *arena, Env env, const char *named);
/* Every nvcc on PATH, in the toolkit variables and in the usual places, each once. */
StrList nvcc_list_all(Arena *arena, Env env);
/* Reads "release 12.4, V12.4.131", as every tool of a toolkit prints it. */
Version nvcc_version_in(Arena *arena, const char *output);
/* The toolkit's own files that match a name, in the likely folders and then a few levels below its root. */
StrList toolkit_search(Arena *arena, const NvccFacts *nvcc, const char *name);
/* Whether the toolkit shares its folders with the system's other software. */
bool toolkit_is_system_wide(const NvccFacts *nvcc);
/* A compiled program, as opposed to a script. */
bool file_is_elf(Arena *arena, const char *path);
/* Older releases ignore NVCC_CCBIN. */
bool nvcc_reads_ccbin_variable(Version nvcc);
const char *layout_name(Layout layout);
