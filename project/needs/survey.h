/* Gathers a project's needs. The readers of project/source/ show it the commands that they come across, and the other
 * files of this folder draw the needs from those and from the source files. */
#pragma once

#include "project/needs.h"
#include "project/source/scan.h"

#include <jansson.h>

typedef struct {
    const char *path;
    Certainty built;   /* NEED_NOT until the build names it */
    Certainty read_as; /* NEED_NOT until it is read */
    bool lies_aside;
    size_t namesake; /* the file before it that has the same name, counted from 1 */
} CodeFile;

/* A file that the build compiles, or a pattern for several. */
typedef struct {
    const char *path;
    Certainty certainty;
    bool is_pattern, is_recursive;
} NamedFile;

typedef struct CmakeSurvey CmakeSurvey;

struct Survey {
    Arena *arena;
    Env env;
    Project *project;
    Certainty ceiling; /* nothing is surer than this */
    VEC(CodeFile) files;
    json_t *files_by_name; /* each path, and the last with each name, counted from 1 */
    json_t *needs_by_key;  /* their places in the project's list, counted from 1 */
    VEC(NamedFile) named;
    bool compiles_cuda, compiles_cxx;
    StrList for_host, for_nvcc; /* the extensions of the files that each is given */
    bool ccbin_has_path, includes_cuda, mentions_device_link, mentions_lto, mentions_cuda;
    bool is_sure_of_cuda;     /* a file that is likely to be built includes its headers, or CMake enables it */
    bool has_unknown_folders; /* among those given to -I and -L */
    bool leaves_files_out;    /* a switch that is off keeps some target from being built */
    bool met_limit;
    CmakeSurvey *cmake;
};

Certainty certainty_weaker(Certainty a, Certainty b);
Certainty certainty_of_use(Use use);
/* Of equal needs the surest stays. Its texts are copied. */
void survey_add(Survey *survey, Need need);
void survey_need(Survey *survey, NeedKind kind, const char *what, SourcePlace place, Certainty certainty);
/* Any text of the build: a file, a flag or a setting. Accepts NULL. */
void survey_text(Survey *survey, const char *text);
/* `link` is any -l name; those of no interest are dropped. */
void survey_link(Survey *survey, const char *link, SourcePlace place, Certainty certainty);
/* A header or a -l name of CUDA's that a C or C++ compiler must find. Others are dropped. */
void survey_host_need(Survey *survey, NeedKind kind, const char *what, SourcePlace place, Certainty certainty);
/* `year` is as in "17". */
void survey_standard(Survey *survey, const char *year, SourcePlace place, Certainty certainty);
/* A file that the tree has, whether or not it is built. False for one that is not code, or is past the limit. */
bool survey_file(Survey *survey, const char *folder, const char *name, bool lies_aside);
/* A word of the build, which counts if it names a source file. */
void survey_source(Survey *survey, const char *folder, const char *word, Certainty certainty);
bool name_is_source(const char *name);
/* A source file or a header. */
bool name_is_code(const char *name);

/* source.c: source_scan, which also shows all that it reads to the survey, if there is one. */
SourceFacts source_survey(Arena *arena, Env env, const char *folder, const BuildCommand *command, Survey *survey);

/* compile.c: flags, wherever they are written, and whole commands. */
void survey_flags(Survey *survey, StrList words, const char *folder, SourcePlace place, Certainty certainty,
                  bool for_nvcc);
/* Returns whether the command runs nvcc. */
bool survey_compile(Survey *survey, CompileCommand command, SourcePlace place, Certainty certainty);
/* Returns how many commands the compile_commands.json gave. */
size_t survey_compile_database(Survey *survey, const char *path);

/* cmake.c: each command in the order that CMake would run them. `folder` is CMAKE_CURRENT_SOURCE_DIR. */
void survey_cmake_start(Survey *survey, Certainty certainty);
void survey_cmake(Survey *survey, const char *command, StrList values, const char *folder, SourcePlace place);
/* After survey_cmake for the same command, with its arguments as they are written: the reader of the tree does not
 * know a value that was set under a condition. */
void survey_cmake_written(Survey *survey, const char *command, StrList written, SourcePlace place);
/* Whether the command turns on a switch that is named as this folder is: GGML_CUDA for ggml-cuda. */
bool survey_cmake_switches_on(const Survey *survey, const char *folder_name);
bool survey_cmake_wants(const char *command);
void survey_cmake_finish(Survey *survey);

/* plain.c: build files that are only searched, line by line. */
void survey_meson(Survey *survey);
void survey_setup_script(Survey *survey);
/* Whether its setup.py uses PyTorch's builder and not CMake, so that a CMakeLists.txt beside it is another build. */
bool setup_script_stands_alone(Arena *arena, const char *folder);

/* configure.c: the options of ./configure. */
void survey_configure(Survey *survey);

/* home.c: a variable's name, such as CUDA_HOME or CUDAPATH. */
bool name_is_toolkit_home(Arena *arena, const char *name);
/* The word by which a command runs nvcc. */
void survey_nvcc_path(Survey *survey, const char *word, SourcePlace place);
void survey_home_finish(Survey *survey);

/* code.c: reads the source files, the surest first. Returns how many. */
size_t survey_code(Survey *survey);
