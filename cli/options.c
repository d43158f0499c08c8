#include "cli/options.h"

#include <getopt.h>
#include <string.h>

#define FLAG(field) OPTION_FLAG, offsetof(Options, field)
#define TEXT(field) OPTION_TEXT, offsetof(Options, field)
#define LIST(field) OPTION_LIST, offsetof(Options, field)

const OptionSpec option_specs[] = {
    {"out", 0, TEXT(out), OPTIONS_OUT, "DIR", "the folder to write"},
    {"apply", 0, FLAG(apply), OPTIONS_FIX, NULL, "change the real nvcc.profile, for every user"},
    {"refresh", 0, TEXT(refresh), OPTIONS_FIX, "DIR", "prove a fix folder again with its recorded options"},
    {"dry-run", 0, FLAG(dry_run), OPTIONS_DRY_RUN, NULL, "change nothing; show a diff, or rehearse the build"},
    {"fetch", 0, FLAG(fetch), OPTIONS_FETCH, NULL,
     "download a missing toolkit, library, compiler or CMake, and use it"},
    {"no-fix", 0, FLAG(no_fix), OPTIONS_EXEC, NULL, "only check; run the command if there is no error"},
    {"no-retry", 0, FLAG(no_retry), OPTIONS_BUILD, NULL, "run the command once, with no trials"},
    {"budget", 0, TEXT(budget), OPTIONS_BUILD, "SECONDS", "the longest search after a failure; default: 300"},
    {"confirm", 0, FLAG(confirm), OPTIONS_EXPLAIN, NULL, "check this machine to settle the cause"},
    {"status", 0, TEXT(status), OPTIONS_EXPLAIN, "N", "the exit status of the command that wrote the log"},
    {"list", 0, FLAG(list), OPTIONS_EXPLAIN, NULL, "list every finding id"},
    {"name", 0, TEXT(name), OPTIONS_MODULE, "NAME[/VERSION]", "default: cuda and nvcc's version"},
    {"syntax", 0, TEXT(syntax), OPTIONS_MODULE, "lua|tcl", "Lua for Lmod (default), Tcl for Environment Modules"},
    {"snippet", 0, FLAG(snippet), OPTIONS_MODULE, NULL, "write the fixes alone, to append to an existing module"},
    {"modulepath", 0, TEXT(modulepath), OPTIONS_MODULE, "DIR", "a folder that the module adds to MODULEPATH"},
    {"family", 0, TEXT(family), OPTIONS_MODULE, "NAME", "only one module of this family loads at a time"},
    {"site", 0, FLAG(site), OPTIONS_MATRIX | OPTIONS_MODULE, NULL, "all that the modules on MODULEPATH give"},
    {"baseline", 0, TEXT(baseline), OPTIONS_MATRIX, "REPORT",
     "exit 1 only if a stack that passed there fails or is gone"},
    {"as", 0, TEXT(as), OPTIONS_ENV, "sh|csh|cmake|cmake-presets|meson|spack", "default: sh, for eval"},
    {"via", 0, TEXT(via), OPTIONS_FLEET, "slurm|clush", "what reaches the nodes"},
    {"nodes", 0, TEXT(nodes), OPTIONS_FLEET, "NODESET", "the nodes to check, as in n[001-128]"},
    {"capture", 0, TEXT(capture), OPTIONS_CAPTURE, "FILE", "save what was seen, redacted, for a bug report"},
    {"replay", 0, TEXT(replay), OPTIONS_CAPTURE, "FILE", "judge such a capture, and not this machine"},
    {"remove", 0, TEXT(remove), OPTIONS_STORE, "NAME", "remove this entry or fix folder"},
    {"ignore", 0, LIST(ignore), OPTIONS_DIFF, "KEY", "leave a key, such as facts.gpus, out; repeatable"},
    {"group-by", 0, LIST(group_by), OPTIONS_DIFF, "KEY", "group machines by this key alone; repeatable"},
    {"nvcc", 0, LIST(nvcc), OPTIONS_TOOLCHAIN, "PATH", "an nvcc or a toolkit folder; default: the first on PATH",
     "an nvcc or a toolkit folder; repeatable; default: each one found"},
    {"ccbin", 0, LIST(ccbin), OPTIONS_TOOLCHAIN, "CXX", "the host compiler; default: the one that nvcc runs",
     "a host compiler; repeatable; default: each one found"},
    {"mpi", 0, LIST(mpi), OPTIONS_TOOLCHAIN, "WRAPPER|none", "the MPI that must work; default: the one on PATH",
     "an MPI that must work; repeatable; default: each one found, if MPI is required or with --site"},
    {"mpiexec", 0, TEXT(mpiexec), OPTIONS_TOOLCHAIN, "PATH", "the MPI launcher"},
    {"module", 0, LIST(modules), OPTIONS_TOOLCHAIN, "NAME", "load this module first; repeatable"},
    {"arch", 0, LIST(arch), OPTIONS_GPUS, "LIST",
     "the GPUs: sm_80,sm_90a or 80;90 or 9.0+PTX or H100 or native or all"},
    {"against", 0, LIST(against), OPTIONS_GPUS, "REPORT", "code must run on this saved node, or a folder of them"},
    {"require", 0, LIST(require), OPTIONS_TOOLCHAIN, "LIST",
     "what else must work: mpi, gpu, lto, torch, c++20, cublas..."},
    {"python", 0, TEXT(python), OPTIONS_TOOLCHAIN | OPTIONS_PYTHON, "PATH", "the Python whose PyTorch is meant"},
    {"source", 0, TEXT(source), OPTIONS_TOOLCHAIN, "DIR", "also examine the source tree that is to be built"},
    {"policy", 0, TEXT(policy), OPTIONS_TOOLCHAIN, "FILE", "default: $CUCANARY_POLICY, /etc/cucanary/policy.yaml"},
    {"root", 0, TEXT(root), OPTIONS_ROOT, "DIR|IMAGE", "examine this root folder or image, read-only"},
    {"bind", 0, LIST(binds), OPTIONS_ROOT, "HOST[:PATH]", "show a host folder inside the root; repeatable"},
    {"env", 0, LIST(env), OPTIONS_ROOT, "NAME=VALUE", "set a variable inside the root; repeatable"},
    {"no-run", 0, FLAG(no_run), OPTIONS_RUN, NULL, "start no MPI ranks and open no GPU context"},
    {"quick", 0, FLAG(quick), OPTIONS_RUN, NULL, "--no-run, and compile no C++ unless a requirement needs it"},
    {"strict", 0, FLAG(strict), OPTIONS_STRICT, NULL, "warnings fail too",
     "for matrix, every stack must pass; for pick, a warning rejects one"},
    {"jobs", 'j', TEXT(jobs), OPTIONS_RUN, "N", "programs to run at once; default: the CPUs allowed"},
    {"timeout", 0, TEXT(timeout), OPTIONS_RUN, "SECONDS", "the deadline for each program; default: 60"},
    {"keep", 0, TEXT(keep), OPTIONS_RUN, "DIR", "keep the canaries' sources, commands and output"},
    {"format", 0, TEXT(format), OPTIONS_OUTPUT, "text|json|yaml|junit|markdown|html|prometheus", "default: text"},
    {"output", 'o', TEXT(output), OPTIONS_OUTPUT, "FILE", "write the report there"},
    {"redact", 0, FLAG(redact), OPTIONS_OUTPUT, NULL, "leave out user names, host names and home paths"},
    {"color", 0, TEXT(color), OPTIONS_OUTPUT, "auto|always|never", "default: auto, which honours NO_COLOR"},
    {"verbose", 'v', FLAG(verbose), OPTIONS_OUTPUT, NULL, "more detail: facts, commands, the critical path"},
    {"quiet", 'q', FLAG(quiet), OPTIONS_OUTPUT, NULL, "only errors and warnings"},
    {"help", 'h', FLAG(help), OPTIONS_OUTPUT, NULL, "show this help"},
    {"version", 0, FLAG(version), OPTIONS_OUTPUT, NULL, "show the version"},
    {0},
};

enum { FIRST_LONG_CODE = 256 };

const OptionSpec *option_find(const char *name, unsigned groups)
{
    for (const OptionSpec *spec = option_specs; spec->name; spec++)
        if ((spec->group & groups) && str_equal(spec->name, name))
            return spec;
    return NULL;
}

StrList option_names(Arena *arena, unsigned groups)
{
    StrList names = {0};
    for (const OptionSpec *spec = option_specs; spec->name; spec++)
        if (spec->group & groups)
            strlist_push(arena, &names, spec->name);
    return names;
}

StrList option_values_of(Arena *arena, const Options *options, const OptionSpec *spec)
{
    const char *field = (const char *)options + spec->offset;
    switch (spec->kind) {
    case OPTION_FLAG:
        return STRLIST(arena, *(const bool *)field ? "" : NULL);
    case OPTION_TEXT:
        return STRLIST(arena, *(const char *const *)field);
    case OPTION_LIST:
        break;
    }
    return *(const StrList *)field;
}

bool option_is_set(const Options *options, const OptionSpec *spec)
{
    Arena *arena = arena_new();
    const bool set = option_values_of(arena, options, spec).count > 0;
    arena_free(arena);
    return set;
}

void option_set(Arena *arena, Options *options, const OptionSpec *spec, const char *value)
{
    char *field = (char *)options + spec->offset;
    if (spec->kind == OPTION_FLAG)
        *(bool *)field = true;
    else if (spec->kind == OPTION_TEXT)
        *(const char **)field = value;
    else
        strlist_push(arena, (StrList *)field, value);
}

StrList options_as_arguments(Arena *arena, const Options *options, unsigned groups)
{
    StrList arguments = {0};
    for (const OptionSpec *spec = option_specs; spec->name; spec++) {
        const StrList values = spec->group & groups ? option_values_of(arena, options, spec) : (StrList){0};
        VEC_EACH (value, values)
            STRLIST_ADD(arena, &arguments, str_format(arena, "--%s", spec->name),
                        spec->kind == OPTION_FLAG ? NULL : *value);
    }
    return arguments;
}

static const OptionSpec *spec_of_code(int code)
{
    for (const OptionSpec *spec = option_specs; spec->name; spec++)
        if (code == FIRST_LONG_CODE + (spec - option_specs) || (code && code == spec->letter))
            return spec;
    return NULL;
}

static bool refuse_unknown(Arena *arena, const char *argument, unsigned groups, Error *error)
{
    const OptionSpec *flag = spec_of_code(optopt);
    if (flag)
        return error_set(error, ERROR_INPUT, "option '--%s' takes no value", flag->name);
    if (optopt)
        return error_set(error, ERROR_INPUT, "unknown option '-%c'", optopt);
    const char *name = str_slice(arena, argument + 2, strcspn(argument + 2, "="));
    return error_set(error, ERROR_INPUT, "unknown option '--%s'; did you mean '--%s'?", name,
                     str_nearest(name, option_names(arena, groups)));
}

bool options_parse(Arena *arena, StrList arguments, unsigned groups, bool operands_end_options, Options *options,
                   Error *error)
{
    struct option table[COUNT_OF(option_specs)] = {{0}};
    Buf letters = {.arena = arena};
    buf_add(&letters, operands_end_options ? "+:" : "-:");
    for (int i = 0; option_specs[i].name; i++) {
        const bool valued = option_specs[i].kind != OPTION_FLAG;
        table[i] = (struct option){option_specs[i].name, valued, NULL, FIRST_LONG_CODE + i};
        if (option_specs[i].letter)
            buf_format(&letters, "%c%s", option_specs[i].letter, valued ? ":" : "");
    }
    const int count = (int)arguments.count + 1;
    char **argv = arena_alloc(arena, (arguments.count + 2) * sizeof *argv);
    argv[0] = (char *)"cucanary";
    for (size_t i = 0; i < arguments.count; i++)
        argv[i + 1] = (char *)arguments.items[i];

    /* The first problem is reported, but the rest is still read, so that --format applies to the error. */
    bool good = true;
    optind = 0;
    for (int code; (code = getopt_long(count, argv, buf_text(&letters), table, NULL)) != -1;) {
        const OptionSpec *spec = spec_of_code(code);
        Error *first = good ? error : NULL;
        if (code == 1)
            strlist_push(arena, &options->operands, optarg);
        else if (code == ':')
            good = error_set(first, ERROR_INPUT, "option '%s' needs a value", argv[optind - 1]);
        else if (!spec)
            good = refuse_unknown(arena, argv[optind - 1], groups, first);
        else if (!(spec->group & groups))
            good = error_set(first, ERROR_INPUT, "option '--%s' does not apply to this command", spec->name);
        else if (spec->kind != OPTION_FLAG && str_is_empty(optarg))
            good = error_set(first, ERROR_INPUT, "option '--%s' has an empty value", spec->name);
        else
            option_set(arena, options, spec, optarg);
    }
    for (int i = optind; i < count; i++)
        strlist_push(arena, &options->operands, argv[i]);
    return good;
}
