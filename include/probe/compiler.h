/* C and C++ compilers, identified by their predefined macros, since a program named gcc may be clang. */
#pragma once

#include "base/version.h"
#include "run/process.h"

typedef enum {
    VENDOR_UNKNOWN,
    VENDOR_GCC,
    VENDOR_CLANG,
    VENDOR_NVHPC,
    VENDOR_INTEL,
    VENDOR_INTEL_LLVM,
    VENDOR_IBM,
    VENDOR_CRAY,
    VENDOR_AOCC,
} Vendor;

typedef enum { LANGUAGE_C, LANGUAGE_CXX } Language;
typedef enum { ANSWER_UNKNOWN, ANSWER_NO, ANSWER_YES } Answer;

typedef struct {
    const char *command; /* its first word, as given; NULL: nvcc failed before naming its compiler */
    const char *path;    /* what really runs, behind any shim; NULL: not found */
    const Run *run;      /* NULL when not found */
    Vendor vendor;       /* unknown when it did not run */
    Version version;
    Version glibc;                      /* of the headers that it uses */
    StrList include_path, library_path; /* its own search lists, CPATH and LIBRARY_PATH included */
    const char *cxx_library; /* the libstdc++ that it links, with links resolved; NULL when it does not say */
    Answer accepted;         /* by the toolkit's crt/host_config.h */
    const Run *acceptance_run;
    const char *cache; /* the ccache or sccache that poses as it */
    Answer gets_past;  /* for `others`: whether a command that failed passes with this -ccbin */
} Compiler;
typedef VEC(Compiler) CompilerList;

typedef struct {
    Compiler compiler;
    const char *chosen_by;        /* the option, variable or module that chose it; NULL for nvcc's default */
    const char *missing_linker;   /* the driver that nvcc links with, when that does not exist */
    bool check_disabled;          /* the user passes -allow-unsupported-compiler */
    int newest_gcc, newest_clang; /* that the toolkit accepts; 0 when unknown */
    Compiler on_path;             /* plain gcc, asked only when a shim in front of it fails */
    Compiler for_cmake;           /* $CUDAHOSTCXX, when that is set */
    Compiler loaded;              /* the g++ of a loaded module, asked only when nvcc runs another program */
    const char *loaded_by;        /* "the module NAME" */
    CompilerList others;          /* best first; searched only when something is wrong */
} HostFacts;

/* Reads the output of preprocessing probe/canary/programs/identify.h with -v. */
void compiler_read_identity(Arena *arena, const char *output, Compiler *compiler);
/* Paths of the C++ compilers on PATH, in conda environments and in gcc-toolset, each once. */
StrList compilers_installed(Arena *arena, Env env, const char *toolkit_root);
/* The C driver that goes with a C++ one, such as gcc-12 for g++-12; or NULL. */
const char *compiler_c_driver(Arena *arena, const char *cxx);
/* The same vendor and version. */
bool compilers_are_alike(const Compiler *a, const Compiler *b);
const char *vendor_name(Vendor vendor);
/* "gcc 12.2.0" */
const char *compiler_label(Arena *arena, const Compiler *compiler);
