/* The facts about built files that `inspect` judges. No file is executed. */
#pragma once

#include "formats/closure.h"
#include "probe/python.h"

enum { INSPECTION_DEPTH_LIMIT = 64 };

typedef struct {
    const char *path;
    const char *stub; /* the stub that the loader would take there for libcuda.so.1, or NULL */
} StubsFolder;

/* The PyTorch that a file is loaded into. */
typedef struct {
    const char *package, *version;
    Version cuda;
    LoadedLibraries libraries; /* that `import torch` loads */
} HostTorch;

typedef struct {
    const char *path; /* for a file in a wheel, as "dist/a.whl/a/_C.so" */
    Binary binary;
    LoadedLibraries libraries;      /* empty unless it is linked, and for this processor */
    VEC(StubsFolder) stubs_folders; /* in its RPATH or RUNPATH */
    bool is_extension;              /* of Python or PyTorch, which load libraries before it */
    const HostTorch *torch;         /* may be NULL */
    bool lacks_its_torch;           /* it needs PyTorch and none was found, so its loading cannot be judged */
    StrList undefined;              /* the symbols of a program or an extension that nothing defines */
    const char *unlinked;           /* a PyTorch library that defines the first of `undefined`, but is not linked */
} InspectedFile;

typedef struct {
    const char *path, *reason;
} SkippedFile;

typedef struct {
    VEC(InspectedFile) files;
    VEC(SkippedFile) skipped; /* inside folders: what may hold code but could not be read */
} Inspection;

typedef struct {
    Env env;
    const char *python_name; /* as for python_ask, which runs only for a wheel or to find PyTorch */
    const Python *python;    /* python_ask's answer, if that is known already */
    const char *torch;       /* the package that the files were built with, if that is known */
    StrList library_folders; /* whose libraries count as found, since they are yet to be installed */
    bool skips_bad_files;    /* a named file that cannot be read is no error */
} InspectionJob;

/* Each path is a file, a wheel or a folder. A named file that is no binary or is damaged, and a folder with no binary,
 * are errors. In a folder, other files and links to folders are passed over, and a file with several names is read
 * once. */
bool inspection_read(Arena *arena, const InspectionJob *job, StrList paths, Inspection *inspection, Error *error);
