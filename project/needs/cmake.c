/* The needs in CMake's commands. Of its conditions only switches are decided, as in if(WITH_CUDA AND NOT WIN32). */
#include "project/needs/survey.h"

#include "base/path.h"
#include "base/version.h"
#include "formats/arch.h"
#include "formats/cuda_libraries.h"
#include "project/source/variables.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>
#include <strings.h>

static const char architectures[] = "CMAKE_CUDA_ARCHITECTURES";

/* A condition is as certain as what it guards: NEED_CERTAIN is true, and NEED_NOT false. */
typedef struct {
    Certainty live;          /* this branch, and all around it */
    Certainty rest;          /* the branches after it */
    const char *replaced_by; /* the variable whose absence leads here */
} Block;

struct CmakeSurvey {
    Variables switches;
    Variables lists; /* of architectures, each as it was last set; is_default marks one that may not have been */
    VEC(Block) blocks;
    StrList left_early;  /* the files that may have returned */
    StrList presumed_on; /* options for CUDA that are off by default */
    Need native;
    bool standard_is_required, drops_files, list_is_behind_switch;
    bool brings_thrust; /* from a package or a folder of its own choice */
};

void survey_cmake_start(Survey *survey, Certainty certainty)
{
    Arena *arena = survey->arena;
    survey->cmake = ARENA_NEW(arena, CmakeSurvey);
    *survey->cmake =
        (CmakeSurvey){.switches = {.arena = arena}, .lists = {.arena = arena}, .native = {.certainty = NEED_NOT}};
    variables_set_given(&survey->cmake->switches, (Env){STRLIST(arena, "UNIX=1", "WIN32=0", "MSVC=0", "APPLE=0")});
    variables_set_given(&survey->cmake->switches, survey->project->command.settings);
    if (str_equal(env_get(survey->project->command.settings, architectures), "native"))
        survey->cmake->native = (Need){NEED_GPU, GPU_BY_CMAKE, .replaced_by = architectures};
    VEC_PUSH(arena, &survey->cmake->blocks, (Block){certainty});
}

static const char *switch_value(const CmakeSurvey *cmake, const char *name)
{
    const Variable *variable = variable_find(&cmake->switches, name);
    return variable ? buf_text(&variable->value) : NULL;
}

static Certainty negated(Certainty certainty)
{
    return certainty == NEED_CERTAIN ? NEED_NOT : certainty == NEED_NOT ? NEED_CERTAIN : certainty;
}

static Certainty truth_of(const char *value)
{
    static const char *const untrue[] = {"", "0", "OFF", "NO", "FALSE", "N"};
    for (size_t i = 0; i < COUNT_OF(untrue); i++)
        if (strcasecmp(value, untrue[i]) == 0)
            return NEED_NOT;
    return text_is_known(value) ? NEED_CERTAIN : NEED_LIKELY;
}

/* One test, between AND and OR. */
static Certainty test(Survey *survey, StrList words, const char **asked)
{
    const bool negates = words.count && str_equal(words.items[0], "NOT");
    const bool asks_defined = words.count > negates && str_equal(words.items[negates], "DEFINED");
    const char *name = words.count == 1U + negates + asks_defined ? words.items[words.count - 1] : "";
    const char *value = switch_value(survey->cmake, name);
    const bool of_environment = asks_defined && str_starts(name, "ENV{") && str_ends(name, "}");
    Certainty result = NEED_LIKELY;
    if (of_environment)
        value = env_get(survey->env, str_slice(survey->arena, name + 4, strlen(name) - 5));
    if (value) {
        result = asks_defined && text_is_known(value) ? NEED_CERTAIN : truth_of(value);
    } else if (of_environment || str_equal(name, architectures)) {
        result = NEED_NOT;
        *asked = str_equal(name, "ENV{CUDAARCHS}") ? "CUDAARCHS" : *asked || of_environment ? *asked : architectures;
    }
    /* What the project looks for, it can do without; but CUDA is there to be found. */
    VEC_EACH (word, words)
        if (result == NEED_LIKELY && !text_has_word("CUDAToolkit_FOUND CUDA_FOUND", *word) &&
            (str_ends(*word, "_FOUND") || text_has_word("TARGET EXISTS", *word) || str_contains(*word, "VERSION")))
            result = NEED_OPTIONAL;
    return negates ? negated(result) : result;
}

/* The reader drops parentheses, so a condition with both AND and OR is left undecided. */
static Certainty decide(Survey *survey, StrList values, const char **asked)
{
    const bool any = strlist_has(values, "OR");
    const char *joint = any ? "OR" : "AND";
    if ((any && strlist_has(values, "AND")) || !values.count)
        return NEED_LIKELY;
    Certainty result = any ? NEED_NOT : NEED_CERTAIN;
    for (size_t from = 0, to; from < values.count; from = to + 1) {
        for (to = from; to < values.count && !str_equal(values.items[to], joint);)
            to++;
        const Certainty one = test(survey, (StrList){values.items + from, to - from}, asked);
        result = (one < result) == any ? one : result;
    }
    return result;
}

static Block block_at(const CmakeSurvey *cmake, size_t depth)
{
    return depth ? cmake->blocks.items[depth - 1] : (Block){NEED_CERTAIN};
}

static void read_block(Survey *survey, const char *command, StrList values)
{
    CmakeSurvey *cmake = survey->cmake;
    const bool continues = str_starts(command, "else"), tests = str_ends(command, "if");
    if (str_starts(command, "end") || (continues && !cmake->blocks.count)) {
        cmake->blocks.count -= cmake->blocks.count > 0;
        return;
    }
    const Block before = continues ? cmake->blocks.items[--cmake->blocks.count] : (Block){0};
    const Block outer = block_at(cmake, cmake->blocks.count);
    const char *asked = before.replaced_by ? before.replaced_by : outer.replaced_by;
    const Certainty taken = tests       ? decide(survey, values, &asked)
                            : continues ? NEED_CERTAIN
                            /* A function may never be called. */
                            : text_has_word("function macro", command) ? NEED_OPTIONAL
                                                                       : NEED_LIKELY;
    VEC_PUSH(survey->arena, &cmake->blocks,
             (Block){certainty_weaker(outer.live, certainty_weaker(before.rest, taken)),
                     certainty_weaker(before.rest, negated(taken)), asked});
}

static void set_switch(Survey *survey, const char *name, const char *value, Certainty certainty)
{
    variable_set(&survey->cmake->switches, str_copy(survey->arena, name), certainty == NEED_CERTAIN ? value : UNKNOWN,
                 (SourcePlace){0});
}

static StrList words_of(Arena *arena, StrList values)
{
    return str_split(arena, strlist_join(arena, values, " "), " ;\t\n");
}

static void set_architectures(Survey *survey, const char *value, SourcePlace place, Certainty certainty, bool cached)
{
    CmakeSurvey *cmake = survey->cmake;
    const char *replaced_by = cached ? architectures : block_at(cmake, cmake->blocks.count).replaced_by;
    place.file = str_copy(survey->arena, place.file);
    if (str_equal(value, "native"))
        cmake->native = (Need){NEED_GPU, GPU_BY_CMAKE, place, certainty, .replaced_by = replaced_by};
    else
        cmake->native.certainty =
            certainty_weaker(cmake->native.certainty, certainty == NEED_CERTAIN ? NEED_NOT : NEED_LIKELY);
}

static void read_set(Survey *survey, StrList values, const char *folder, SourcePlace place, Certainty certainty)
{
    const char *name = values.items[0], *value = values.count > 1 ? values.items[1] : "";
    const bool cached = strlist_has(values, "CACHE") && !strlist_has(values, "FORCE");
    if (cached && switch_value(survey->cmake, name))
        return;
    set_switch(survey, name, value, certainty);
    if (str_equal(name, architectures))
        set_architectures(survey, value, place, certainty, cached);
    else if (str_equal(name, "CMAKE_CUDA_STANDARD"))
        survey_standard(survey, value, place, certainty);
    else if (text_has_word("CMAKE_CUDA_FLAGS CUDA_NVCC_FLAGS", name))
        survey_flags(survey, words_of(survey->arena, values), folder, place, certainty, true);
}

static void use_cxx_as_ccbin(Survey *survey, Certainty certainty)
{
    ProjectHabits *habits = &survey->project->habits;
    habits->cxx_as_ccbin |= certainty == NEED_CERTAIN;
    habits->may_use_cxx_as_ccbin |= certainty == NEED_LIKELY;
    survey->ccbin_has_path = true;
}

/* Whoever asks about CUDA for a tree, and shows no command, probably means to switch it on. */
static void read_option(Survey *survey, StrList values, Certainty certainty)
{
    const BuildCommand *command = &survey->project->command;
    const char *name = values.items[0], *value = values.count > 2 ? values.items[2] : "OFF";
    const bool may_be_wanted = !command->system && truth_of(value) == NEED_NOT &&
                               str_capture(survey->arena, name, "^(?!.*(?:NO|DISABLE|WITHOUT|SKIP)_)(?:\\w+_)?CUDA$");
    set_switch(survey, name, may_be_wanted ? UNKNOWN : value, certainty);
    if (may_be_wanted)
        strlist_push_new(survey->arena, &survey->cmake->presumed_on, str_copy(survey->arena, name));
}

static void read_package(Survey *survey, StrList values, SourcePlace place, Certainty certainty)
{
    const char *name = values.items[0];
    certainty = certainty_weaker(certainty, strlist_has(values, "REQUIRED") ? NEED_CERTAIN : NEED_OPTIONAL);
    if (certainty == NEED_CERTAIN)
        set_switch(survey, str_format(survey->arena, "%s_FOUND", name), "1", certainty);
    if (text_has_word("CUDAToolkit CUDA", name) && values.count > 1 && isdigit((unsigned char)*values.items[1]))
        survey_need(survey, NEED_RELEASE, version_text(survey->arena, version_parse(values.items[1])), place,
                    certainty);
    else if (str_equal(name, "MPI") || str_equal(name, "OpenMP"))
        survey_need(survey, *name == 'M' ? NEED_MPI : NEED_OPENMP, NULL, place, certainty);
    else if (strcasecmp(name, "nccl") == 0 || strcasecmp(name, "cudnn") == 0)
        survey_need(survey, NEED_HEADER, cuda_library_named(str_lower(survey->arena, name))->header, place, certainty);
}

static void read_links(Survey *survey, StrList values, SourcePlace place, Certainty certainty)
{
    for (size_t i = 1; i < values.count; i++) {
        const char *value = values.items[i], *target = str_starts(value, "CUDA::") ? value + strlen("CUDA::") : NULL;
        if (str_equal(target, "nvtx3"))
            survey_need(survey, NEED_HEADER, cuda_library_named("nvtx")->header, place, certainty);
        else if (str_equal(target, "cuda_driver"))
            survey_link(survey, "cuda", place, certainty);
        else if (target || str_starts(value, "-l"))
            survey_link(survey, target ? cuda_link_of_cmake_target(target) : value + 2, place, certainty);
        else /* It may be a target of the project's own. */
            survey_link(survey, value, place, certainty_weaker(certainty, NEED_LIKELY));
    }
}

static void read_properties(Survey *survey, StrList values, SourcePlace place, Certainty certainty)
{
    for (size_t i = 1; i < values.count; i++) {
        const char *before = values.items[i - 1], *value = values.items[i];
        survey->cmake->standard_is_required |=
            str_starts(value, "cuda_std_") || str_equal(value, "CUDA_STANDARD_REQUIRED");
        if (str_starts(value, "cuda_std_") || str_equal(before, "CUDA_STANDARD"))
            survey_standard(survey, *value == 'c' ? value + strlen("cuda_std_") : value, place, certainty);
        else if (str_equal(before, "CUDA_ARCHITECTURES"))
            set_architectures(survey, value, place, certainty, false);
    }
}

static void read_languages(Survey *survey, StrList values, Certainty certainty)
{
    /* From here on CMake has given it a value. */
    if (strlist_has(values, "CUDA") && !switch_value(survey->cmake, architectures))
        set_switch(survey, architectures, "default", certainty);
}

static void read_glob(Survey *survey, StrList values, const char *folder, Certainty certainty)
{
    for (size_t i = 2; str_starts(values.items[0], "GLOB") && i < values.count; i++) {
        const char *pattern =
            strchr(values.items[i], '*') ? scan_resolve(survey->arena, folder, values.items[i]) : NULL;
        if (pattern)
            VEC_PUSH(survey->arena, &survey->named,
                     (NamedFile){pattern, certainty, true, str_equal(values.items[0], "GLOB_RECURSE")});
    }
}

static bool adds_sources(const char *command)
{
    return str_ends(command, "add_executable") || str_ends(command, "add_library") ||
           str_equal(command, "target_sources");
}

static void read_step(Survey *survey, const char *command, StrList values, const char *folder, SourcePlace place,
                      Certainty certainty)
{
    ProjectHabits *habits = &survey->project->habits;
    const char *first = values.items[0];
    /* The reader does not know a list of files that was made under a condition. */
    for (size_t i = 1; (str_equal(command, "set") || str_equal(first, "APPEND")) && i < values.count; i++)
        survey_source(survey, folder, values.items[i], certainty_weaker(certainty, NEED_LIKELY));
    if (str_equal(command, "set")) {
        read_set(survey, values, folder, place, certainty);
    } else if (str_equal(command, "option") && !switch_value(survey->cmake, first)) {
        read_option(survey, values, certainty);
    } else if (str_equal(command, "find_package")) {
        read_package(survey, values, place, certainty);
    } else if (str_equal(command, "target_link_libraries")) {
        read_links(survey, values, place, certainty);
    } else if (text_has_word("set_target_properties set_property target_compile_features", command)) {
        read_properties(survey, values, place, certainty);
    } else if (text_has_word("project enable_language", command)) {
        survey->is_sure_of_cuda |= strlist_has(values, "CUDA");
        read_languages(survey, values, certainty);
    } else if (str_equal(command, "file")) {
        read_glob(survey, values, folder, certainty);
    } else if (str_equal(command, "list")) {
        survey->cmake->drops_files |= str_starts(first, "REMOVE_ITEM") || str_equal(first, "FILTER");
    } else if (str_equal(command, GPU_BY_SELECT) && (values.count == 1 || str_equal(values.items[1], "Auto"))) {
        survey_need(survey, NEED_GPU, GPU_BY_SELECT, place, certainty);
    } else if (str_equal(command, "set_source_files_properties")) {
        /* They may give a C++ file to nvcc. */
        survey->project->host.guesses_includes = true;
    } else if (str_ends(command, "_directories")) {
        /* Their values mostly come from searches, which are not followed. */
        survey->has_unknown_folders = true;
    } else if (str_starts(command, "add_custom")) {
        const char *line = strlist_join(survey->arena, values, " ");
        habits->runs_nvcc |= text_has_word(line, "nvcc") || text_has_word(line, "-ccbin");
        if (str_contains(line, "-ccbin " UNKNOWN) || str_contains(line, "-ccbin=" UNKNOWN))
            use_cxx_as_ccbin(survey, certainty);
    } else if (adds_sources(command)) {
        VEC_EACH (value, values)
            survey_source(
                survey, folder, *value,
                certainty_weaker(certainty, strlist_has(values, "EXCLUDE_FROM_ALL") ? NEED_OPTIONAL : NEED_CERTAIN));
    }
}

bool survey_cmake_switches_on(const Survey *survey, const char *folder_name)
{
    char name[NAME_MAX + 1] = {0};
    for (size_t i = 0; folder_name[i] && i < NAME_MAX; i++)
        name[i] = (char)(folder_name[i] == '-' ? '_' : toupper((unsigned char)folder_name[i]));
    const char *value = env_get(survey->project->command.settings, name);
    return value ? truth_of(value) == NEED_CERTAIN : survey->cmake && strlist_has(survey->cmake->presumed_on, name);
}

static bool is_block(const char *command)
{
    return text_has_word("if elseif else endif foreach endforeach while endwhile function endfunction macro endmacro",
                         command);
}

bool survey_cmake_wants(const char *command)
{
    return is_block(command) ||
           text_has_word("set option list file return project enable_language find_package target_link_libraries "
                         "set_target_properties set_property target_compile_features include_directories "
                         "target_include_directories link_directories target_link_directories add_custom_command "
                         "add_custom_target add_executable add_library cuda_add_executable cuda_add_library "
                         "target_sources set_source_files_properties " GPU_BY_SELECT,
                         command);
}

void survey_cmake(Survey *survey, const char *command, StrList values, const char *folder, SourcePlace place)
{
    CmakeSurvey *cmake = survey->cmake;
    Certainty certainty = block_at(cmake, cmake->blocks.count).live;
    if (is_block(command))
        read_block(survey, command, values);
    else if (str_equal(command, "return") && certainty != NEED_NOT)
        strlist_push_new(survey->arena, &cmake->left_early, str_copy(survey->arena, folder));
    survey->leaves_files_out |= certainty == NEED_NOT && adds_sources(command);
    if (is_block(command) || certainty == NEED_NOT || !values.count)
        return;
    VEC_EACH (left, cmake->left_early)
        certainty = certainty_weaker(certainty, path_is_inside(folder, *left) ? NEED_LIKELY : NEED_CERTAIN);
    VEC_EACH (value, values)
        cmake->brings_thrust |= strcasestr(*value, "cccl") || (strcasestr(*value, "thrust") && !name_is_code(*value));
    read_step(survey, command, values, folder, place, certainty);
}

static const char *unquoted(Arena *arena, const char *argument)
{
    return str_replace(arena, argument, "\"", "");
}

/* The numbers that the arguments from `from` on spell or refer to. `*sure` is cleared for a list that may be another.
 */
static const char *listed_numbers(Survey *survey, StrList written, size_t from, size_t to, bool *sure)
{
    Arena *arena = survey->arena;
    StrList numbers = {0};
    for (size_t i = from; i < to && i < written.count && numbers.count < ARCH_LIST_LIMIT; i++) {
        const char *word = unquoted(arena, written.items[i]);
        const char *name = str_starts(word, "${") ? str_slice(arena, word + 2, strcspn(word + 2, "}")) : NULL;
        const Variable *list = name ? variable_find(&survey->cmake->lists, name) : NULL;
        *sure &= !list || !list->is_default;
        if (list)
            strlist_extend(arena, &numbers, str_split(arena, buf_text(&list->value), ";"));
        else if (isdigit((unsigned char)*word))
            strlist_extend(arena, &numbers, str_split(arena, word, ";"));
        else
            break;
    }
    return strlist_join(arena, numbers, ";");
}

static void need_architectures(Survey *survey, const char *numbers, SourcePlace place, Certainty certainty)
{
    const StrList words = str_split(survey->arena, numbers, ";");
    Arch arch;
    VEC_EACH (word, words)
        if (arch_parse_one(*word, &arch))
            survey_add(survey,
                       (Need){NEED_ARCH, arch_name(survey->arena, arch), place, certainty, .behind_switch = true});
}

static void set_list(Survey *survey, StrList written, SourcePlace place, Certainty certainty)
{
    Arena *arena = survey->arena;
    const char *name = written.items[0];
    bool sure = certainty == NEED_CERTAIN;
    if (!strcasestr(name, "ARCH") || env_get(survey->project->command.settings, name))
        return;
    const char *numbers = certainty <= NEED_LIKELY ? listed_numbers(survey, written, 1, written.count, &sure) : "";
    place.file = str_copy(arena, place.file);
    variable_set(&survey->cmake->lists, str_copy(arena, name), numbers, place)->is_default = !sure;
    if (str_equal(name, architectures))
        survey->cmake->list_is_behind_switch = survey->cmake->blocks.count > 1;
}

void survey_cmake_written(Survey *survey, const char *command, StrList written, SourcePlace place)
{
    CmakeSurvey *cmake = survey->cmake;
    const Certainty certainty = block_at(cmake, cmake->blocks.count).live;
    if (certainty == NEED_NOT || written.count < 2)
        return;
    if (str_equal(command, "set")) {
        set_list(survey, written, place, certainty);
        /* The variable of the environment outranks the project's. */
        if (str_equal(written.items[0], "CMAKE_CUDA_HOST_COMPILER") &&
            str_contains(written.items[1], "{CMAKE_CXX_COMPILER}") && !switch_value(cmake, architectures) &&
            str_is_empty(env_get(survey->env, "CUDAHOSTCXX")))
            use_cxx_as_ccbin(survey, certainty);
    } else if (str_equal(command, "list") && !text_has_word("APPEND PREPEND POP_BACK SORT", written.items[0])) {
        set_list(survey, (StrList){written.items + 1, 1}, place, NEED_OPTIONAL);
    }
    for (size_t i = 0; str_starts(command, "set_") && cmake->blocks.count > 1 && i < written.count; i++) {
        bool sure = true;
        if (!str_equal(written.items[i], "CUDA_ARCHITECTURES"))
            continue;
        const char *numbers = listed_numbers(survey, written, i + 1, i + 2, &sure);
        need_architectures(survey, numbers, place, certainty_weaker(certainty, sure ? NEED_CERTAIN : NEED_LIKELY));
    }
}

void survey_cmake_finish(Survey *survey)
{
    const CmakeSurvey *cmake = survey->cmake;
    const char *required = switch_value(cmake, "CMAKE_CUDA_STANDARD_REQUIRED");
    const char *given = env_get(survey->project->command.settings, "CMAKE_CUDA_STANDARD");
    const Variable *list = variable_find(&cmake->lists, architectures);
    survey_add(survey, cmake->native);
    if (list && cmake->list_is_behind_switch && str_is_empty(env_get(survey->env, "CUDAARCHS")))
        need_architectures(survey, buf_text(&list->value), list->place, NEED_LIKELY);
    /* CMake's targets bring the toolkit's folders, which leaves only the question of Thrust's. */
    if (!cmake->brings_thrust)
        STRLIST_ADD(survey->arena, &survey->for_host, ".cc", ".cpp", ".cxx");
    survey->project->host.guesses_includes |= survey->has_unknown_folders;
    if (given && str_equal(given, switch_value(cmake, "CMAKE_CUDA_STANDARD")))
        survey_standard(survey, given, (SourcePlace){0}, NEED_CERTAIN);
    /* Unless it is required, CMake falls back from a standard that nvcc lacks. */
    VEC_EACH (need, survey->project->needs)
        if (need->kind == NEED_STANDARD && strcmp(need->what, "c++20") >= 0 && !cmake->standard_is_required &&
            !(required && truth_of(required) == NEED_CERTAIN))
            need->certainty = certainty_weaker(need->certainty, NEED_LIKELY);
    VEC_EACH (named, survey->named)
        if (named->is_pattern && cmake->drops_files)
            named->certainty = certainty_weaker(named->certainty, NEED_LIKELY);
}
