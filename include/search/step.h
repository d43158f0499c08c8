/* The steps of a build: the programs of a recording that compile, link, configure or test. */
#pragma once

#include "run/recording.h"

typedef enum {
    STEP_OTHER,
    STEP_COMPILATION,
    STEP_LINK,
    STEP_CONFIGURATION, /* by CMake, Meson or a configure script, which run compilers that are meant to fail */
} StepKind;

StepKind step_kind(const Program *program);
/* Wrappers such as mpicc and ccache count too. */
bool program_is_compiler(const char *path);
/* By its suffix. An option such as -DFILE=a.c is none. */
bool word_is_source(const char *word);
/* Whether any copy of this program does the same job, as with ld or ninja, and unlike python or nvcc. */
bool program_is_interchangeable(const char *path);
bool program_is_make(const Program *program);
/* As cp and mkdir do, where its words say. */
bool program_places_files(const Program *program);
/* Whether a step started it, however indirectly, as gcc starts cc1 and CMake starts its probes. */
bool program_is_part_of_a_step(const Program *program);
/* Whether it is a step that the same build would have to run again: no part of another, and no throw-away probe. */
bool step_counts(Arena *arena, const Program *program);
/* The same for one step in two runs, whatever its flags and its temporary folders. */
const char *step_key(Arena *arena, const Program *step);
/* "the link of libsolver.so" */
const char *step_label(Arena *arena, const Program *step);
/* As its words give them; NULL if they do not. */
const char *step_source(const Program *step);
const char *step_output(Arena *arena, const Program *step);
/* The place in its words of the compiler itself: 1 behind ccache or sccache, and else 0. */
size_t step_compiler_place(const Program *step);
/* Whether all the sources and objects that it names are there, or among the `files` that a trial left. */
bool step_has_its_inputs(Arena *arena, const Program *step, const char *files);

/* The step that made a failed run fail. It is the command itself if nothing that it started did. */
const Program *step_that_failed(Arena *arena, const Recording *recording, const char *output);
/* What make or Ninja says that it failed to make. */
StrList log_failed_targets(Arena *arena, const char *log);
/* The compiler's command that a log echoes for what failed, or NULL. `folders` are those that it may have run in. */
const Program *step_in_log(Arena *arena, const char *log, StrList folders, Env env);
