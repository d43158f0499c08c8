/* The needs in CMake's commands, which source/cmake.c has evaluated. */
#include "project/needs/collector.h"

#include "base/version.h"
#include "formats/cuda_libraries.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* What is known only at the end, since a later command can still change it. */
struct CmakeNeeds {
    Need native; /* of CMAKE_CUDA_ARCHITECTURES=native */
    bool has_cuda_language, sets_standard, standard_is_required;
    bool removes_files;  /* from some list, perhaps one that file(GLOB) made */
    bool has_own_thrust; /* from a package or a folder of its choice */
};

Certainty cmake_truth(const char *value)
{
    static const char *const untrue[] = {"", "0", "OFF", "NO", "FALSE", "N"};
    for (size_t i = 0; i < COUNT_OF(untrue); i++)
        if (strcasecmp(value, untrue[i]) == 0)
            return NEED_NOT;
    return text_is_known(value) ? NEED_CERTAIN : NEED_LIKELY;
}

bool cmake_adds_sources(const char *command)
{
    return text_has_word("add_executable add_library cuda_add_executable cuda_add_library target_sources", command);
}

static void read_architectures(Collector *collector, const CmakeCommand *command, const char *value)
{
    Need *native = &collector->cmake->native;
    const bool cached = strlist_has(command->values, "CACHE") && !strlist_has(command->values, "FORCE");
    const SourcePlace place = {str_copy(collector->arena, command->place.file), command->place.line};
    if (str_equal(value, "native"))
        *native = (Need){NEED_GPU, GPU_BY_CMAKE, place, command->certainty,
                         .replaced_by = cached ? CMAKE_ARCHS : command->replaced_by};
    else
        native->certainty =
            certainty_weaker(native->certainty, command->certainty == NEED_CERTAIN ? NEED_NOT : NEED_LIKELY);
}

static void use_cxx_as_ccbin(Collector *collector, Certainty certainty)
{
    ProjectHabits *habits = &collector->project->habits;
    habits->cxx_as_ccbin |= certainty == NEED_CERTAIN;
    habits->may_use_cxx_as_ccbin |= certainty == NEED_LIKELY;
    collector->ccbin_has_path = true;
}

static void read_set(Collector *collector, const CmakeCommand *command)
{
    Arena *arena = collector->arena;
    CmakeNeeds *cmake = collector->cmake;
    const char *name = command->values.items[0], *value = command->values.count > 1 ? command->values.items[1] : "";
    if (str_equal(name, CMAKE_ARCHS)) {
        read_architectures(collector, command, value);
    } else if (str_equal(name, "CMAKE_CUDA_STANDARD")) {
        cmake->sets_standard = true;
        collect_standard(collector, value, command->place, command->certainty);
    } else if (str_equal(name, "CMAKE_CUDA_STANDARD_REQUIRED")) {
        cmake->standard_is_required = cmake_truth(value) == NEED_CERTAIN && command->certainty == NEED_CERTAIN;
    } else if (text_has_word("CMAKE_CUDA_FLAGS CUDA_NVCC_FLAGS", name)) {
        collect_flags(collector, str_split(arena, strlist_join(arena, command->values, " "), " ;\t\n"), command->folder,
                      command->place, command->certainty, true);
    } else if (str_equal(name, "CMAKE_CUDA_HOST_COMPILER") && !cmake->has_cuda_language &&
               str_contains(strlist_join(arena, command->written, " "), "{CMAKE_CXX_COMPILER}") &&
               str_is_empty(env_get(collector->env, "CUDAHOSTCXX"))) {
        /* CMake ignores it once CUDA is enabled, and when CUDAHOSTCXX is set. */
        use_cxx_as_ccbin(collector, command->certainty);
    }
}

static void read_package(Collector *collector, StrList values, SourcePlace place, Certainty certainty)
{
    Arena *arena = collector->arena;
    const char *name = values.items[0];
    certainty = certainty_weaker(certainty, strlist_has(values, "REQUIRED") ? NEED_CERTAIN : NEED_OPTIONAL);
    if (text_has_word("CUDAToolkit CUDA", name) && values.count > 1 && isdigit((unsigned char)*values.items[1]))
        collect_need(collector, NEED_RELEASE, version_text(arena, version_parse(values.items[1])), place, certainty);
    else if (str_equal(name, "MPI") || str_equal(name, "OpenMP"))
        collect_need(collector, str_equal(name, "MPI") ? NEED_MPI : NEED_OPENMP, NULL, place, certainty);
    else if (strcasecmp(name, "nccl") == 0 || strcasecmp(name, "cudnn") == 0)
        collect_need(collector, NEED_HEADER, cuda_library_named(str_lower(arena, name))->header, place, certainty);
}

static void read_links(Collector *collector, StrList values, SourcePlace place, Certainty certainty)
{
    for (size_t i = 1; i < values.count; i++) {
        const char *value = values.items[i], *target = str_starts(value, "CUDA::") ? value + strlen("CUDA::") : NULL;
        if (str_equal(target, "nvtx3"))
            collect_need(collector, NEED_HEADER, cuda_library_named("nvtx")->header, place, certainty);
        else if (str_equal(target, "cuda_driver"))
            collect_link(collector, "cuda", place, certainty);
        else if (target || str_starts(value, "-l"))
            collect_link(collector, target ? cuda_link_of_cmake_target(target) : value + 2, place, certainty);
        else /* A bare `cublas` may be a target of the project's own. */
            collect_link(collector, value, place, certainty_weaker(certainty, NEED_LIKELY));
    }
}

static void read_properties(Collector *collector, const CmakeCommand *command)
{
    for (size_t i = 1; i < command->values.count; i++) {
        const char *before = command->values.items[i - 1], *value = command->values.items[i];
        const bool is_feature = str_starts(value, "cuda_std_");
        collector->cmake->standard_is_required |= is_feature || str_equal(value, "CUDA_STANDARD_REQUIRED");
        if (is_feature || str_equal(before, "CUDA_STANDARD"))
            collect_standard(collector, is_feature ? value + strlen("cuda_std_") : value, command->place,
                             command->certainty);
        else if (str_equal(before, "CUDA_ARCHITECTURES"))
            read_architectures(collector, command, value);
    }
}

static void read_sources(Collector *collector, const CmakeCommand *command)
{
    const char *first = command->values.items[0];
    const bool globs = str_equal(command->name, "file") && str_starts(first, "GLOB");
    /* A file that is only put into a variable, as in list(APPEND SOURCES a.cu), is probably built. */
    const bool lists = str_equal(command->name, "set") || str_equal(first, "APPEND");
    const Certainty at_most = lists                                              ? NEED_LIKELY
                              : !cmake_adds_sources(command->name)               ? NEED_NOT
                              : strlist_has(command->values, "EXCLUDE_FROM_ALL") ? NEED_OPTIONAL
                                                                                 : NEED_CERTAIN;
    VEC_EACH (value, command->values) {
        const char *pattern =
            globs && strchr(*value, '*') ? scan_resolve(collector->arena, command->folder, *value) : NULL;
        if (pattern)
            VEC_PUSH(collector->arena, &collector->named,
                     (NamedFile){pattern, command->certainty, true, str_equal(first, "GLOB_RECURSE")});
        else if (at_most != NEED_NOT)
            collect_source(collector, command->folder, *value, certainty_weaker(command->certainty, at_most));
    }
}

void collect_cmake(Collector *collector, const CmakeCommand *command)
{
    const char *name = command->name;
    const StrList values = command->values;
    CmakeNeeds *cmake = collector->cmake;
    read_sources(collector, command);
    VEC_EACH (value, values)
        cmake->has_own_thrust |= strcasestr(*value, "cccl") || (strcasestr(*value, "thrust") && !name_is_code(*value));
    if (str_equal(name, "set")) {
        read_set(collector, command);
    } else if (str_equal(name, "find_package")) {
        read_package(collector, values, command->place, command->certainty);
    } else if (str_equal(name, "target_link_libraries")) {
        read_links(collector, values, command->place, command->certainty);
    } else if (text_has_word("set_target_properties set_property target_compile_features", name)) {
        read_properties(collector, command);
    } else if (text_has_word("project enable_language", name) && strlist_has(values, "CUDA")) {
        collector->is_sure_of_cuda = cmake->has_cuda_language = true;
    } else if (str_equal(name, "list")) {
        cmake->removes_files |= text_has_word("REMOVE_ITEM FILTER", values.items[0]);
    } else if (str_equal(name, GPU_BY_SELECT) && (values.count == 1 || str_equal(values.items[1], "Auto"))) {
        collect_need(collector, NEED_GPU, GPU_BY_SELECT, command->place, command->certainty);
    } else if (str_equal(name, "set_source_files_properties")) {
        /* LANGUAGE CUDA gives a C++ file to nvcc, which has CUDA's folders. */
        collector->project->host.guesses_includes = true;
    } else if (str_ends(name, "include_directories") || str_ends(name, "link_directories")) {
        /* Their values mostly come from find_path and the like, which are not followed. */
        collector->has_unknown_folders = true;
    } else if (str_starts(name, "add_custom")) {
        const char *line = strlist_join(collector->arena, values, " ");
        collector->project->habits.runs_nvcc |= text_has_word(line, "nvcc") || text_has_word(line, "-ccbin");
        if (str_contains(line, "-ccbin " UNKNOWN) || str_contains(line, "-ccbin=" UNKNOWN))
            use_cxx_as_ccbin(collector, command->certainty);
    }
}

void collect_cmake_start(Collector *collector)
{
    const Env given = collector->project->command.settings;
    const char *required = env_get(given, "CMAKE_CUDA_STANDARD_REQUIRED");
    collector->cmake = ARENA_NEW(collector->arena, CmakeNeeds);
    collector->cmake->native =
        (Need){NEED_GPU, GPU_BY_CMAKE, .replaced_by = CMAKE_ARCHS,
               .certainty = str_equal(env_get(given, CMAKE_ARCHS), "native") ? NEED_CERTAIN : NEED_NOT};
    collector->cmake->standard_is_required = required && cmake_truth(required) == NEED_CERTAIN;
}

void collect_cmake_finish(Collector *collector)
{
    const CmakeNeeds *cmake = collector->cmake;
    const char *given_standard = env_get(collector->project->command.settings, "CMAKE_CUDA_STANDARD");
    collect(collector, cmake->native);
    /* CUDA::cudart gives C++ files the toolkit's headers, but not Thrust's, which CUDA 13 moved to include/cccl. */
    if (!cmake->has_own_thrust)
        STRLIST_ADD(collector->arena, &collector->for_host, ".cc", ".cpp", ".cxx");
    collector->project->host.guesses_includes |= collector->has_unknown_folders;
    if (given_standard && !cmake->sets_standard)
        collect_standard(collector, given_standard, (SourcePlace){0}, NEED_CERTAIN);
    /* Unless the standard is required, CMake falls back from one that nvcc lacks. */
    VEC_EACH (need, collector->project->needs)
        if (need->kind == NEED_STANDARD && strcmp(need->what, "c++20") >= 0 && !cmake->standard_is_required)
            need->certainty = certainty_weaker(need->certainty, NEED_LIKELY);
    VEC_EACH (named, collector->named)
        if (named->is_pattern && cmake->removes_files)
            named->certainty = certainty_weaker(named->certainty, NEED_LIKELY);
}
