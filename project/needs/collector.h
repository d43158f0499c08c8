/* Collects a project's needs. The readers of project/source/ hand it the commands that they meet, and the other files
 * of this folder draw the needs from those and from the source files. */
#pragma once

#include "project/needs.h"
#include "project/source/makefile.h"
#include "project/source/shell.h"

#include <jansson.h>

typedef struct {
    const char *path;
    Certainty built;   /* NEED_NOT until the build names it */
    Certainty read_as; /* NEED_NOT until it is read */
    bool is_auxiliary;
    size_t same_name; /* the file before it that has the same name, counted from 1 */
} CodeFile;

/* A file that the build compiles, or a pattern for several. */
typedef struct {
    const char *path;
    Certainty certainty;
    bool is_pattern, is_recursive;
} NamedFile;

#define CMAKE_ARCHS "CMAKE_CUDA_ARCHITECTURES"

typedef struct {
    const char *name;
    StrList values;     /* with variables expanded and lists split; never empty */
    StrList written;    /* as they stand in the file */
    const char *folder; /* CMAKE_CURRENT_SOURCE_DIR */
    SourcePlace place;
    Certainty certainty;
    const char *replaced_by; /* see Need */
} CmakeCommand;

typedef struct CmakeNeeds CmakeNeeds;

struct Collector {
    Arena *arena;
    Env env;
    Project *project;
    Certainty at_most; /* caps every need and fault: NEED_LIKELY in a tree with two builds */
    VEC(CodeFile) files;
    json_t *files_by_name; /* from a path to its file, and from a name to its last file; counted from 1 */
    json_t *needs_by_key;  /* each need's place in the project's list, counted from 1 */
    VEC(NamedFile) named;
    bool compiles_cuda, compiles_cxx;
    StrList for_host, for_nvcc; /* the extensions that the host compiler and nvcc are given, as ".cpp" */
    bool ccbin_has_path, includes_cuda, mentions_device_link, mentions_lto, mentions_cuda;
    bool is_sure_of_cuda;     /* a likely source includes CUDA's headers, or CMake enables CUDA */
    bool has_unknown_folders; /* among those given to -I and -L */
    bool leaves_files_out;    /* a switch that is off keeps some target from being built */
    bool met_limit;
    CmakeNeeds *cmake; /* NULL until a CMake project is read */
};

Collector collector_new(Arena *arena, Env env, Project *project, Certainty at_most);
/* Adds a need, and copies its texts. Of equal needs only the most certain is kept. */
void collect(Collector *collector, Need need);
void collect_need(Collector *collector, NeedKind kind, const char *what, SourcePlace place, Certainty certainty);
void collect_archs(Collector *collector, ArchList archs, SourcePlace place, Certainty certainty);
/* Searches a file, a flag or a setting for words such as "cuda" and "-dlink". Accepts NULL. */
void collect_text(Collector *collector, const char *text);
/* `link` is any -l name; those of no interest are dropped. */
void collect_link(Collector *collector, const char *link, SourcePlace place, Certainty certainty);
/* A header or a -l name of CUDA's that a C or C++ compiler must find. Others are dropped. */
void collect_host_need(Collector *collector, NeedKind kind, const char *what, SourcePlace place, Certainty certainty);
/* `year` is as in "17". */
void collect_standard(Collector *collector, const char *year, SourcePlace place, Certainty certainty);
/* A file that the tree has, whether or not it is built. False for one that is not code, or is past the limit. */
bool collect_file(Collector *collector, const char *folder, const char *name, bool is_auxiliary);
/* A word of the build, which counts if it names a source file. */
void collect_source(Collector *collector, const char *folder, const char *word, Certainty certainty);
bool name_is_source(const char *name);
/* A source file or a header. */
bool name_is_code(const char *name);

/* compile.c: flags, wherever they are written, and whole commands. */
void collect_flags(Collector *collector, StrList words, const char *folder, SourcePlace place, Certainty certainty,
                   bool for_nvcc);
/* Returns whether the command runs nvcc. */
bool collect_compile(Collector *collector, CompileCommand command, SourcePlace place, Certainty certainty);
/* Returns how many commands the compile_commands.json gave. */
size_t collect_compile_database(Collector *collector, const char *path);

/* cmake.c: start, then each command in the order in which CMake would run them, then finish. */
void collect_cmake_start(Collector *collector);
void collect_cmake(Collector *collector, const CmakeCommand *command);
void collect_cmake_finish(Collector *collector);
/* NEED_CERTAIN for ON, NEED_NOT for OFF, and NEED_LIKELY for a value that is not known. */
Certainty cmake_truth(const char *value);
bool cmake_adds_sources(const char *command);

/* make.c: each command of a recipe or of a $(shell), and then the makefile's source files and variables. */
void collect_make_command(Collector *collector, const ShellCommand *command, SourcePlace place, Certainty certainty);
void collect_makefile(Collector *collector, const Makefile *makefile, Certainty of_folder);

/* quoted_words.c: meson.build and setup.py, which are only searched line by line. */
void collect_meson(Collector *collector);
void collect_setup_script(Collector *collector);
/* Whether its setup.py uses PyTorch's builder and not CMake, so that a CMakeLists.txt beside it is another build. */
bool setup_script_stands_alone(Arena *arena, const char *folder);

/* configure.c: the options of ./configure. */
void collect_configure(Collector *collector);

/* home.c: a variable's name, such as CUDA_HOME or CUDAPATH. */
bool name_is_toolkit_home(Arena *arena, const char *name);
/* The word by which a command runs nvcc. */
void collect_nvcc_path(Collector *collector, const char *word, SourcePlace place);
void finish_toolkit_home(Collector *collector);

/* code.c: reads the source files, the surest first. Returns how many. */
size_t collect_code(Collector *collector);
