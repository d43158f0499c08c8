/* The options of every command, as the text that was given. One table serves parsing, --help, policy files and the
 * options that a fix folder records. */
#pragma once

#include "base/error.h"
#include "base/str.h"

typedef enum {
    OPTIONS_OUTPUT = 1 << 0,
    OPTIONS_TOOLCHAIN = 1 << 1, /* which tools are examined, and for what */
    OPTIONS_GPUS = 1 << 2,      /* --arch, --against */
    OPTIONS_RUN = 1 << 3,       /* how the examination is run */
    OPTIONS_ROOT = 1 << 4,
    OPTIONS_STRICT = 1 << 5,
    OPTIONS_OUT = 1 << 6,
    OPTIONS_DRY_RUN = 1 << 7,
    OPTIONS_FIX = 1 << 8,
    OPTIONS_EXEC = 1 << 9,
    OPTIONS_EXPLAIN = 1 << 10,
    OPTIONS_MODULE = 1 << 11,
    OPTIONS_DIFF = 1 << 12,
    OPTIONS_FLEET = 1 << 13,
    OPTIONS_MATRIX = 1 << 14,
    OPTIONS_ENV = 1 << 15,
    OPTIONS_BUILD = 1 << 16,
    OPTIONS_FETCH = 1 << 17,
    OPTIONS_CAPTURE = 1 << 18,
    OPTIONS_STORE = 1 << 19,
    OPTIONS_PYTHON = 1 << 20, /* --python, without the rest of OPTIONS_TOOLCHAIN */
    OPTIONS_EXAMINE = OPTIONS_OUTPUT | OPTIONS_TOOLCHAIN | OPTIONS_GPUS | OPTIONS_RUN | OPTIONS_ROOT | OPTIONS_STRICT,
    OPTIONS_RECORDED = OPTIONS_TOOLCHAIN | OPTIONS_GPUS, /* in a fix folder, for --refresh */
} OptionGroup;

typedef struct {
    StrList nvcc, ccbin, mpi, modules, require, arch, against, binds, env, ignore, group_by;
    const char *mpiexec, *python, *source, *policy, *root, *jobs, *timeout, *keep, *format, *output, *color;
    const char *out, *refresh, *name, *syntax, *modulepath, *family, *via, *nodes;
    const char *status, *budget, *as, *baseline, *capture, *replay, *remove;
    bool no_run, quick, strict, redact, verbose, quiet, help, version;
    bool dry_run, apply, no_fix, no_retry, confirm, list, snippet, site, fetch;
    StrList operands;
} Options;

typedef enum { OPTION_FLAG, OPTION_TEXT, OPTION_LIST } OptionKind;

typedef struct {
    const char *name;
    char letter;
    OptionKind kind;
    size_t offset; /* in Options */
    OptionGroup group;
    const char *value_name;
    const char *help;
    const char *help_for_stacks; /* for a command that tries every stack; NULL: the same */
} OptionSpec;

/* Ends with a NULL name. */
extern const OptionSpec option_specs[];

/* Adds `arguments` to `options`. With `operands_end_options`, the first operand and all after it are operands. */
bool options_parse(Arena *arena, StrList arguments, unsigned groups, bool operands_end_options, Options *options,
                   Error *error);
const OptionSpec *option_find(const char *name, unsigned groups);
StrList option_names(Arena *arena, unsigned groups);
/* A flag that is set has one empty value. */
StrList option_values_of(Arena *arena, const Options *options, const OptionSpec *spec);
bool option_is_set(const Options *options, const OptionSpec *spec);
/* A flag ignores `value`. */
void option_set(Arena *arena, Options *options, const OptionSpec *spec, const char *value);
/* The options of these groups, as arguments that parse back to them. */
StrList options_as_arguments(Arena *arena, const Options *options, unsigned groups);
