/* The tools that a build picks beside nvcc: its C and C++ compilers, their linker and assembler, and CMake. */
#pragma once

#include "probe/compiler.h"

typedef struct {
    StrList command; /* $CC or $CXX as words, or else the usual name */
    Compiler compiler;
    bool from_variable;
    /* The variable or module that chose the compiler. NULL for a usual name found on PATH, even with CXX=g++. */
    const char *chosen_by;
} BuildCompiler;

typedef struct {
    const char *path; /* NULL: there is none */
    Version version;
} BuildTool;

typedef struct {
    BuildCompiler cc, cxx;
    /* The compiler that the project names without a path, as in `-ccbin g++`, found as nvcc finds it. Without such a
     * -ccbin, the g++ that make picks by default; that has no command if CXX is set, or `cxx` is the same program. */
    BuildCompiler gxx;
    bool cxx_is_host; /* `cxx` is the very compiler that nvcc runs */
    BuildTool linker, assembler, cmake;
    const char *cache; /* the ccache or sccache in front of `cxx` */
    /* The nvcc beside the C++ compiler, which CMake takes before PATH's. Set only when the two differ. */
    BuildTool cmake_nvcc;
    /* Whether include/cuda_runtime.h and lib64/libcudart are there, as makefiles and Meson expect. */
    bool home_is_complete, root_is_complete;
} BuildTools;
