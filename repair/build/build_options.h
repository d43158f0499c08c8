/* The project's own options, such as a makefile's GPU_CC or a CMake option(), and how to give one another value. */
#pragma once

#include "repair/build/failure.h"

typedef enum { HELD_BY_COMMAND, HELD_BY_ENVIRONMENT, HELD_BY_CACHE, HELD_BY_MAKEFILE } OptionHolder;

typedef struct {
    OptionHolder holder;
    const char *name, *value;
    const char *word;   /* of the command, as in -DNAME=value */
    const char *origin; /* FILE:LINE, or NULL */
    bool is_boolean;    /* one of CMake's that the project offers */
    /* For one of a makefile. */
    const Program *make; /* that read it */
    bool is_a_list;      /* it holds flags, or a makefile adds to it */
} BuildOption;
typedef VEC(BuildOption) BuildOptions;

/* In the order of OptionHolder. Of the environment it has the variables that choose architectures. */
BuildOptions build_options_read(const Failure *failure);
/* The change that gives an option this value. These three return NULL if the command has no way to take it, or none
 * that keeps what the build adds to it. */
const Change *build_option_set(const Failure *failure, const BuildOption *option, const char *value);
/* For an option that holds the program `from`, its folder or the folder above: makes it hold that part of `to`. With
 * /old/bin/nvcc and /new/bin/nvcc, CUDA=/old becomes CUDA=/new. NULL for any other option. */
const Change *build_option_redirect(const Failure *failure, const BuildOption *option, const char *from,
                                    const char *to);
/* For a name that may not have been set yet, by whichever of CMake, Meson and make the build uses. */
const Change *build_option_supply(const Failure *failure, const char *name, const char *value);
/* The switch under which a CMake file lists this source, as in `if(NOT DISABLE_PYTHON)`, with the value that leaves the
 * source out. It need not be an option(). The name is NULL if there is none. */
BuildOption build_switch_against(const Failure *failure, const char *source);
/* The makefiles, CMake files, setup scripts and Python's own settings that the failed run read. */
StrList build_files_read(const Failure *failure);
/* FILE:LINE of one of those that has this text; or NULL. */
const char *build_text_origin(const Failure *failure, const char *text);
