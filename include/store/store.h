/* The store: packages that were fetched, kept in entries that runs and nodes share. Nothing here needs a network or a
 * package manager, or fails on a store that is read-only. store/fetch.h adds entries.
 *
 * An entry is whole or absent, and never changes or moves once it is whole. */
#pragma once

#include "base/env.h"
#include "base/error.h"
#include "base/version.h"

#include <jansson.h>
#include <stdint.h>

typedef enum {
    WANT_TOOLKIT,   /* nvcc and the runtime of release `version`, with the libraries in `names` */
    WANT_LIBRARIES, /* the libraries in `names` for release `version`, without any C or C++ runtime */
    WANT_COMPILER,  /* gcc and g++ whose major version is that of `version` */
    WANT_TOOL,      /* the one of "cmake", "ninja" and "meson" in `names`, no older than `version` if that is known */
} WantKind;

/* Among the names of libraries: the libcuda.so that is only for linking. */
#define DRIVER_STUB "stubs"

/* Libraries go by their names in formats/cuda_libraries.h. "cublas_static" asks for the archives too. */
typedef struct {
    WantKind kind;
    Version version;
    StrList names;
    int runtime_gcc; /* for planning: no library may need the libstdc++ of a later gcc; 0 for any */
} Want;

/* "CUDA 12.9 with cublas and nccl", "nccl for CUDA 11.8", "gcc 12", "cmake 3.25 or later". */
const char *want_text(Arena *arena, const Want *want);

typedef enum { SOURCE_CONDA_FORGE, SOURCE_WHEELS } PackageSource;

typedef struct {
    const char *name, *version;
    const char *build;   /* conda's build string; NULL for a wheel */
    const char *sha256;  /* may be NULL */
    const char *licence; /* may be NULL */
    uint64_t bytes;      /* to download; 0 when unknown */
} Package;

/* Exactly what an entry is made of. It holds no URL, so it has no credentials, and holds for any mirror. */
typedef struct {
    Want want;
    PackageSource source;
    VEC(Package) packages;
} Recipe;

/* A recipe as JSON (a new reference), and back. recipe_read takes any JSON, and is false unless it is a valid
 * recipe. */
json_t *recipe_tree(Arena *arena, const Recipe *recipe);
bool recipe_read(Arena *arena, const json_t *tree, Recipe *recipe);

/* Paths are absolute and exist. What an entry lacks is NULL or empty. */
typedef struct {
    const char *name; /* as `cucanary store` lists it */
    const char *path;
    Recipe recipe;
    uint64_t bytes;
    const char *nvcc;
    const char *root;     /* of a toolkit, for CUDA_HOME: it has bin/nvcc, include and lib64 */
    const char *cc, *cxx; /* of WANT_COMPILER */
    const char *bin;      /* for PATH. That of a tool holds the tool's own programs, and no python or openssl */
    StrList includes;     /* for -I */
    StrList libraries;    /* for -L and an rpath. They have libX.so, and only a compiler's have a libstdc++ */
    StrList stubs;        /* for -L alone: libcuda.so, libnvidia-ml.so */
} StoreEntry;
typedef VEC(const StoreEntry *) StoreEntries;

typedef struct {
    Arena *arena;
    Env env;          /* the user's own, in which the package manager is found and run */
    const char *path; /* absolute, and perhaps not made yet. NULL with no home and no CUCANARY_STORE */
    /* Set this to the run's scratch folder before any call of store/fetch.h, which then share one download of the
     * package index. If it is NULL, each call makes its own. */
    const char *scratch;
    bool is_read_only; /* not even the use of an entry is noted, as for a dry run */
} Store;

/* Where the default fix folders and the default store lie. NULL with no home. */
const char *data_folder(Arena *arena, Env env);

/* Touches nothing. */
Store store_of(Arena *arena, Env env);
/* The entries that are complete and for this kind of processor, sorted by name. */
StoreEntries store_entries(const Store *store);
/* The smallest entry that has all that is wanted, or that has exactly this recipe; or NULL. Both record that the entry
 * was used, if they may write. */
const StoreEntry *store_find(const Store *store, const Want *want);
const StoreEntry *store_find_exact(const Store *store, const Recipe *recipe);
/* The entry that a path lies in, or NULL. */
const StoreEntry *store_entry_holding(const Store *store, const char *path);

/* Call this when a fix folder that uses an entry is written, wherever it lies. The entry is then not removed for as
 * long as that folder's manifest.json has the entry's name or path anywhere in it. */
void store_note_user(const Store *store, const StoreEntry *entry, const char *fix_folder);
