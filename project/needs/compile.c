/* The needs in a compiler's command line. */
#include "project/needs/survey.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/dryrun.h"
#include "formats/options.h"
#include "project/source/gencode.h"

#include <stdint.h>
#include <string.h>

enum { FOLDERS_KEPT = 64, DEFINITIONS_KEPT = 256, DATABASE_LIMIT = 16 << 20 };

static void keep(Survey *survey, StrList *list, size_t limit, const char *text)
{
    if (list->count < limit && !strlist_has(*list, text))
        strlist_push(survey->arena, list, str_copy(survey->arena, text));
}

static void keep_folders(Survey *survey, Arena *arena, StrList names, const char *folder, StrList *list)
{
    VEC_EACH (name, names) {
        const char *path = scan_resolve(arena, folder, *name + (**name == '='));
        survey->has_unknown_folders |= !path || list->count == FOLDERS_KEPT;
        if (path)
            keep(survey, list, FOLDERS_KEPT, path);
    }
}

/* The value of an option in either of nvcc's spellings: "-std=c++17" or "--std c++17". */
static const char *value_at(StrList words, size_t at, const char *name)
{
    const char *word = words.items[at] + strspn(words.items[at], "-");
    if (word == words.items[at] || !str_starts(word, name))
        return NULL;
    word += strlen(name);
    return *word == '=' ? word + 1 : !*word && at + 1 < words.count ? words.items[at + 1] : NULL;
}

void survey_flags(Survey *survey, StrList words, const char *folder, SourcePlace place, Certainty certainty,
                  bool for_nvcc)
{
    Project *project = survey->project;
    Arena *arena = arena_new();
    const char *standard = NULL, *value;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        survey_text(survey, word);
        if (str_starts(word, "-l")) {
            const StrList links = str_split(arena, word + 2, ",");
            VEC_EACH (link, links)
                survey_link(survey, *link, place, certainty);
        } else if (str_starts(word, "-D") && certainty == NEED_CERTAIN && !str_ends(word, "=0")) {
            keep(survey, &project->definitions, DEFINITIONS_KEPT, str_slice(arena, word + 2, strcspn(word + 2, "=")));
        } else if (text_has_word(word, "-fopenmp")) {
            /* The canary asks nvcc's host compiler, and another compiler may have OpenMP where that has none. */
            survey_need(survey, NEED_OPENMP, NULL, place,
                        certainty_weaker(certainty, for_nvcc ? NEED_CERTAIN : NEED_OPTIONAL));
        } else if ((value = value_at(words, i, "std"))) {
            standard = value;
        } else if (for_nvcc && (str_equal(value_at(words, i, "arch"), "native") ||
                                str_equal(value_at(words, i, "gpu-architecture"), "native"))) {
            survey_need(survey, NEED_GPU, GPU_BY_NVCC, place, certainty);
        }
    }
    if (for_nvcc && str_starts(standard, "c++"))
        survey_standard(survey, standard + strlen("c++"), place, certainty);
    keep_folders(survey, arena, option_values(arena, words, "-I"), folder, &project->include_folders);
    keep_folders(survey, arena, option_values(arena, words, "-isystem"), folder, &project->include_folders);
    keep_folders(survey, arena, option_values(arena, words, "-L"), folder, &project->library_folders);
    arena_free(arena);
}

/* A makefile may put anything before the compiler, as in "$(QUIET) $(CCACHE) nvcc". */
static const char *program_of(StrList words)
{
    VEC_EACH (word, words) {
        const char *name = path_name(*word + strspn(*word, UNKNOWN "@"));
        if (**word == '-')
            break;
        if (*name && !text_has_word("ccache sccache", name))
            return name_is_source(name) || strchr(name, '.') ? UNKNOWN : name;
    }
    return UNKNOWN;
}

static bool looks_like_nvcc(StrList words)
{
    VEC_EACH (word, words)
        if (str_ends(*word, ".cu") || option_has(*word, OPTION_MARKS_NVCC))
            return true;
    return false;
}

static bool links_without_cxx_library(StrList words)
{
    VEC_EACH (word, words)
        if (option_has(*word, OPTION_NO_HOST_LINK) || str_contains(*word, "stdc++"))
            return false;
    return true;
}

static void read_ccbin(Survey *survey, StrList words, Certainty certainty)
{
    Project *project = survey->project;
    for (size_t i = 0; i < words.count; i++) {
        const char *value = value_at(words, i, "ccbin");
        value = value ? value : value_at(words, i, "compiler-bindir");
        const bool is_bare = str_equal(value, "g++") || str_equal(value, "c++");
        if (value && (is_bare || str_equal(value, UNKNOWN) || str_equal(value, env_get(survey->env, "CXX")))) {
            /* In a makefile, $(CXX) is known, so this is some other variable. */
            const bool is_sure = text_is_known(value) || project->system == BUILD_COMPILER;
            project->habits.cxx_as_ccbin |= is_sure;
            project->habits.may_use_cxx_as_ccbin |= !is_sure;
            survey->ccbin_has_path |= !is_bare;
            project->bare_ccbin = is_bare ? str_copy(survey->arena, value) : project->bare_ccbin;
        } else if (value && text_is_known(value) && str_contains(path_name(value), "++") &&
                   certainty_weaker(certainty, survey->ceiling) == NEED_CERTAIN &&
                   (*value == '/' || !strchr(value, '/'))) {
            project->ccbin = str_copy(survey->arena, value);
        } else if (value && text_is_known(value) && str_fits(path_name(value), "cc *-cc *-gcc *gcc-[0-9]*") &&
                   certainty == NEED_CERTAIN && links_without_cxx_library(words)) {
            project->c_linker = str_copy(survey->arena, value);
        }
    }
}

static void read_nvcc_command(Survey *survey, StrList words, SourcePlace place, Certainty certainty)
{
    read_ccbin(survey, words, certainty);
    for (size_t i = 0; i < words.count && *words.items[i] != '-'; i++)
        if (str_ends(words.items[i], "/nvcc") && certainty_weaker(certainty, survey->ceiling) == NEED_CERTAIN)
            survey_nvcc_path(survey, words.items[i], place);
}

static void read_host_command(Survey *survey, StrList words, SourcePlace place, Certainty certainty)
{
    HostCompilerUse *host = &survey->project->host;
    bool has_unknown = false, compiles = false, links = false;
    VEC_EACH (word, words) {
        has_unknown |= !text_is_known(*word) || strchr(*word, '`');
        compiles |= name_is_source(*word);
        links |= str_starts(*word, "-l");
        if (str_starts(*word, "-l"))
            survey_host_need(survey, NEED_LINK, *word + 2, place, certainty);
    }
    host->is_used = true;
    host->guesses_includes |= has_unknown && compiles;
    host->guesses_libraries |= has_unknown && links;
}

bool survey_compile(Survey *survey, CompileCommand command, SourcePlace place, Certainty certainty)
{
    const char *program = program_of(command.words);
    const bool is_unknown = !text_is_known(program), is_wrapper = text_has_word("mpicc mpicxx mpic++ mpiCC", program);
    const bool is_nvcc = str_equal(program, "nvcc") || (is_unknown && looks_like_nvcc(command.words));
    if (certainty == NEED_NOT ||
        !(is_nvcc || is_unknown || is_wrapper || str_contains(program, "++") || str_ends(program, "cc") ||
          str_starts(program, "gcc-") || str_starts(program, "clang")))
        return false;
    if (is_wrapper)
        survey_need(survey, NEED_MPI, NULL, place, certainty);
    survey_flags(survey, command.words, command.folder, place, certainty, is_nvcc);
    VEC_EACH (word, command.words) {
        survey_source(survey, command.folder, *word, certainty);
        survey->compiles_cxx |= !is_nvcc && name_is_source(*word) && !str_ends(*word, ".c");
        if (name_is_source(*word) && (is_nvcc || !is_unknown))
            keep(survey, is_nvcc ? &survey->for_nvcc : &survey->for_host, SIZE_MAX, strrchr(*word, '.'));
    }
    survey->compiles_cuda |= is_nvcc;
    if (is_nvcc)
        read_nvcc_command(survey, command.words, place, certainty);
    else if (!is_unknown)
        read_host_command(survey, command.words, place, certainty);
    return is_nvcc;
}

static void read_entry(Survey *survey, const json_t *entry)
{
    Arena *arena = arena_new();
    const char *line = tree_get_text(entry, "command"), *file = tree_get_text(entry, "file");
    const CompileCommand command = {tree_get_text(entry, "directory"),
                                    line ? text_shell_split(arena, line) : tree_get_texts(arena, entry, "arguments")};
    /* One whose file is gone is left from an earlier state of the tree. */
    if (file && path_is_file(scan_resolve(arena, command.folder, file))) {
        const SourcePlace place = {"compile_commands.json"};
        /* It lists the targets that a plain build leaves out too, which are mostly tests and examples. */
        const Certainty certainty = name_is_aside(path_name(path_parent(arena, file))) ? NEED_OPTIONAL : NEED_CERTAIN;
        const ArchList archs =
            survey_compile(survey, command, place, certainty) ? gencode_in_flags(arena, command.words) : (ArchList){0};
        VEC_EACH (arch, archs)
            survey_need(survey, NEED_ARCH, arch_name(arena, *arch), place, certainty);
    }
    arena_free(arena);
}

size_t survey_compile_database(Survey *survey, const char *path)
{
    Arena *arena = arena_new();
    const char *text = path_is_file(path) ? file_read(arena, path, DATABASE_LIMIT, NULL, NULL) : NULL;
    const json_t *entries = text ? tree_kept_by(arena, json_loads(text, 0, NULL)) : NULL;
    const size_t count = json_array_size(entries);
    for (size_t i = 0; i < count; i++)
        read_entry(survey, json_array_get(entries, i));
    arena_free(arena);
    return count;
}
