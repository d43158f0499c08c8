#include "probe/steps.h"

#include "base/path.h"
#include "base/text.h"
#include "probe/caches.h"

#include <string.h>

static BuildCompiler identify(Probe *probe, const char *variable, const char *usual, Language language)
{
    Arena *arena = probe->arena;
    const char *value = variable ? env_get(probe->env, variable) : NULL;
    BuildCompiler build = {str_contains(value, "/") && path_is_program(value) ? STRLIST(arena, value)
                                                                              : text_shell_split(arena, value)};
    build.from_variable = build.command.count > 0;
    if (!build.from_variable)
        build.command = STRLIST(arena, usual);
    build.compiler = probe_compiler(probe, build.command, language, env_get(probe->env, "PATH"));
    const bool starts_with_cache = build.command.count > 1 && program_is_cache(build.command.items[0]);
    const char *name = build.command.items[starts_with_cache ? 1 : 0];
    build.chosen_by = strlist_has(STRLIST(arena, "cc", "c++", "gcc", "g++"), name)
                          ? module_behind_compiler(arena, probe->env, build.compiler.path)
                          : variable;
    return build;
}

/* The cache of CXX="ccache g++", or of a link to ccache that is named g++. */
static const char *cache_before(const Probe *probe, const BuildCompiler *cxx)
{
    const char *program = path_real(probe->arena, env_which(probe->arena, probe->env, cxx->command.items[0]));
    return program_is_cache(program) ? program : cxx->compiler.cache;
}

static BuildTool ask_version(Probe *probe, const char *path)
{
    const char *output = path ? probe_ask(probe, STRLIST(probe->arena, path, "--version"))->output : NULL;
    /* "GNU ld (GNU Binutils for Debian) 2.40", "mold 2.4.0 (...)" or "cmake version 3.25.1". */
    return (BuildTool){path, version_parse(str_capture(probe->arena, output, " ([0-9]+\\.[0-9.]+)"))};
}

/* gcc looks in its own folders first, and then on PATH. */
static const char *tool_of_compiler(const Probe *probe, const Compiler *compiler, const char *name)
{
    Arena *arena = probe->arena;
    const char *own = compiler->run ? str_capture(arena, compiler->run->output, "^COMPILER_PATH=(.*)") : NULL;
    const char *path = own ? path_which(arena, name, own) : NULL;
    return path ? path : env_which(arena, probe->env, name);
}

static void predict_cmake_nvcc(Probe *probe, BuildTools *tools)
{
    Arena *arena = probe->arena;
    const NvccFacts *nvcc = &probe->facts.nvcc;
    const char *beside =
        path_join(arena, path_parent(arena, env_which(arena, probe->env, tools->cxx.command.items[0])), "nvcc");
    if (str_is_empty(env_get(probe->env, "CUDACXX")) && nvcc->is_on_path && path_is_program(beside) &&
        !path_same_file(beside, nvcc->place.path))
        tools->cmake_nvcc = (BuildTool){beside, probe_tool_version(probe, beside)};
}

bool folder_is_complete_toolkit(Arena *arena, const char *folder)
{
    return !str_is_empty(folder) && path_is_file(path_join(arena, folder, "include/cuda_runtime.h")) &&
           path_exists(path_join(arena, folder, "lib64/libcudart_static.a"));
}

static void find_compilers(Probe *probe, BuildTools *tools)
{
    Arena *arena = probe->arena;
    const char *gxx = env_which(arena, probe->env, "g++"), *cxx = env_which(arena, probe->env, "c++");
    tools->cc = identify(probe, "CC", env_which(arena, probe->env, "cc") ? "cc" : "gcc", LANGUAGE_C);
    tools->cxx = identify(probe, "CXX", cxx ? "c++" : "g++", LANGUAGE_CXX);
    const Compiler *host = &probe_need(probe, STEP_HOST)->host.compiler, *own = &tools->cxx.compiler;
    const char *bare = probe->workload.project.bare_ccbin;
    /* Debian's profile puts a g++ of its own first. */
    const char *search = env_get(probe->facts.nvcc.dryrun.variables, "PATH");
    const char *of_nvcc = search ? path_which(arena, bare, search) : NULL;
    if (bare)
        tools->gxx = identify(probe, NULL, of_nvcc ? of_nvcc : bare, LANGUAGE_CXX);
    else if (!tools->cxx.from_variable && cxx && gxx && !path_same_file(gxx, cxx))
        tools->gxx = identify(probe, NULL, "g++", LANGUAGE_CXX);
    tools->cxx_is_host =
        own->vendor && compilers_are_alike(own, host) &&
        str_equal(strlist_join(arena, own->include_path, ":"), strlist_join(arena, host->include_path, ":"));
    if (tools->cxx_is_host) {
        tools->cxx.compiler.accepted = host->accepted;
        tools->cxx.compiler.acceptance_run = host->acceptance_run;
    } else {
        probe_ask_acceptance(probe, &tools->cxx.compiler);
    }
    probe_ask_acceptance(probe, &tools->gxx.compiler);
}

/* A step of its own, since the cmake of pip is a Python script and the slowest of all to answer. */
void probe_cmake(Probe *probe)
{
    probe->facts.build.cmake = ask_version(probe, env_which(probe->arena, probe->env, "cmake"));
}

void probe_build_tools(Probe *probe)
{
    Arena *arena = probe->arena;
    BuildTools *tools = &probe->facts.build;
    find_compilers(probe, tools);
    tools->cache = cache_before(probe, &tools->cxx);
    tools->linker = ask_version(probe, tool_of_compiler(probe, &tools->cxx.compiler, "ld"));
    tools->assembler = ask_version(probe, tool_of_compiler(probe, &tools->cxx.compiler, "as"));
    predict_cmake_nvcc(probe, tools);
    tools->home_is_complete = folder_is_complete_toolkit(arena, env_get(probe->env, "CUDA_HOME"));
    tools->root_is_complete = folder_is_complete_toolkit(arena, probe->facts.nvcc.root);
}
