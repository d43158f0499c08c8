/* What a command such as `make -C src ARCH=sm_80` says about the build that it starts. Nothing is run. */
#pragma once

#include "base/env.h"

typedef enum {
    BUILD_NONE,
    BUILD_MAKE,
    BUILD_AUTOTOOLS,
    BUILD_CMAKE,
    BUILD_MESON,
    BUILD_PYTHON,
    BUILD_COMPILER, /* the command is itself a compiler's */
} BuildSystem;

typedef struct {
    const char *folder;
    StrList words;
} CompileCommand;

typedef struct {
    BuildSystem system;       /* BUILD_NONE: no command was given, or it is no build */
    const char *folder;       /* the top of the source tree; NULL when there is none */
    const char *build_folder; /* NULL when unknown */
    Env environment;          /* what the command sets, as in `CUDAARCHS=80 cmake .` */
    Env settings;             /* make's NAME=VALUE, and -DNAME=VALUE over the build folder's CMakeCache.txt */
    StrList configure_options;
    const char *python; /* the Python that the command names, or NULL */
    const char *pip;    /* the pip or pip3 of PATH that it runs, with --no-build-isolation */
    /* A command that is no build may run a Python program, which may compile through PyTorch's load(). */
    bool runs_python, names_torch, names_torch_builder;
    BuildSystem implied; /* by an option, for a tree that has several builds and no command */
    bool configures;     /* it configures, so an earlier compile_commands.json is out of date */
    /* The command may differ from a plain build with this toolchain: it names a goal or a preset, or loads a module. */
    bool is_unusual;
    bool in_home; /* the tree is a home folder or /, whose subfolders are no part of it */
    VEC(CompileCommand) compiles;
} BuildCommand;

/* `folder` is where the command starts. It looks inside `sh -c` and a shell script, and the first build counts. */
BuildCommand build_command_read(Arena *arena, Env env, StrList argv, const char *folder);
/* As the report spells it; NULL for BUILD_NONE. */
const char *build_system_name(BuildSystem system);
