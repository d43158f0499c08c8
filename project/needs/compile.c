/* The needs in a compiler's command line. */
#include "project/needs/collector.h"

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

static void keep(Collector *collector, StrList *list, size_t limit, const char *text)
{
    if (list->count < limit && !strlist_has(*list, text))
        strlist_push(collector->arena, list, str_copy(collector->arena, text));
}

static void keep_folders(Collector *collector, Arena *arena, StrList names, const char *folder, StrList *list)
{
    VEC_EACH (name, names) {
        const char *path = scan_resolve(arena, folder, *name + (**name == '='));
        collector->has_unknown_folders |= !path || list->count == FOLDERS_KEPT;
        if (path)
            keep(collector, list, FOLDERS_KEPT, path);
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

void collect_flags(Collector *collector, StrList words, const char *folder, SourcePlace place, Certainty certainty,
                   bool for_nvcc)
{
    Project *project = collector->project;
    Arena *arena = arena_new();
    const char *standard = NULL, *value;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        collect_text(collector, word);
        if (str_starts(word, "-l")) {
            const StrList links = str_split(arena, word + 2, ",");
            VEC_EACH (link, links)
                collect_link(collector, *link, place, certainty);
        } else if (str_starts(word, "-D") && certainty == NEED_CERTAIN && !str_ends(word, "=0")) {
            keep(collector, &project->definitions, DEFINITIONS_KEPT,
                 str_slice(arena, word + 2, strcspn(word + 2, "=")));
        } else if (text_has_word(word, "-fopenmp")) {
            /* The canary asks nvcc's host compiler, and another compiler may have OpenMP where that has none. */
            collect_need(collector, NEED_OPENMP, NULL, place,
                         certainty_weaker(certainty, for_nvcc ? NEED_CERTAIN : NEED_OPTIONAL));
        } else if ((value = value_at(words, i, "std"))) {
            standard = value;
        } else if (for_nvcc && (str_equal(value_at(words, i, "arch"), "native") ||
                                str_equal(value_at(words, i, "gpu-architecture"), "native"))) {
            collect_need(collector, NEED_GPU, GPU_BY_NVCC, place, certainty);
        }
    }
    if (for_nvcc && str_starts(standard, "c++"))
        collect_standard(collector, standard + strlen("c++"), place, certainty);
    keep_folders(collector, arena, option_values(arena, words, "-I"), folder, &project->include_folders);
    keep_folders(collector, arena, option_values(arena, words, "-isystem"), folder, &project->include_folders);
    keep_folders(collector, arena, option_values(arena, words, "-L"), folder, &project->library_folders);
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

static void read_ccbin(Collector *collector, StrList words, Certainty certainty)
{
    Project *project = collector->project;
    for (size_t i = 0; i < words.count; i++) {
        const char *value = value_at(words, i, "ccbin");
        value = value ? value : value_at(words, i, "compiler-bindir");
        const bool is_bare = str_equal(value, "g++") || str_equal(value, "c++");
        if (value && (is_bare || str_equal(value, UNKNOWN) || str_equal(value, env_get(collector->env, "CXX")))) {
            /* A makefile's $(CXX) has a known value, so an unknown one is some other variable. */
            const bool is_sure = text_is_known(value) || project->system == BUILD_COMPILER;
            project->habits.cxx_as_ccbin |= is_sure;
            project->habits.may_use_cxx_as_ccbin |= !is_sure;
            collector->ccbin_has_path |= !is_bare;
            project->bare_ccbin = is_bare ? str_copy(collector->arena, value) : project->bare_ccbin;
        } else if (value && text_is_known(value) && str_contains(path_name(value), "++") &&
                   certainty_weaker(certainty, collector->at_most) == NEED_CERTAIN &&
                   (*value == '/' || !strchr(value, '/'))) {
            project->ccbin = str_copy(collector->arena, value);
        } else if (value && text_is_known(value) && str_fits(path_name(value), "cc *-cc *-gcc *gcc-[0-9]*") &&
                   certainty == NEED_CERTAIN && links_without_cxx_library(words)) {
            project->c_linker = str_copy(collector->arena, value);
        }
    }
}

static void read_nvcc_command(Collector *collector, StrList words, SourcePlace place, Certainty certainty)
{
    read_ccbin(collector, words, certainty);
    for (size_t i = 0; i < words.count && *words.items[i] != '-'; i++)
        if (str_ends(words.items[i], "/nvcc") && certainty_weaker(certainty, collector->at_most) == NEED_CERTAIN)
            collect_nvcc_path(collector, words.items[i], place);
}

static void read_host_command(Collector *collector, StrList words, SourcePlace place, Certainty certainty)
{
    HostCompilerUse *host = &collector->project->host;
    bool has_unknown = false, compiles = false, links = false;
    VEC_EACH (word, words) {
        has_unknown |= !text_is_known(*word) || strchr(*word, '`');
        compiles |= name_is_source(*word);
        links |= str_starts(*word, "-l");
        if (str_starts(*word, "-l"))
            collect_host_need(collector, NEED_LINK, *word + 2, place, certainty);
    }
    host->is_used = true;
    host->guesses_includes |= has_unknown && compiles;
    host->guesses_libraries |= has_unknown && links;
}

bool collect_compile(Collector *collector, CompileCommand command, SourcePlace place, Certainty certainty)
{
    const char *program = program_of(command.words);
    const bool is_unknown = !text_is_known(program), is_wrapper = text_has_word("mpicc mpicxx mpic++ mpiCC", program);
    const bool is_nvcc = str_equal(program, "nvcc") || (is_unknown && looks_like_nvcc(command.words));
    if (certainty == NEED_NOT ||
        !(is_nvcc || is_unknown || is_wrapper || str_contains(program, "++") || str_ends(program, "cc") ||
          str_starts(program, "gcc-") || str_starts(program, "clang")))
        return false;
    if (is_wrapper)
        collect_need(collector, NEED_MPI, NULL, place, certainty);
    collect_flags(collector, command.words, command.folder, place, certainty, is_nvcc);
    VEC_EACH (word, command.words) {
        collect_source(collector, command.folder, *word, certainty);
        collector->compiles_cxx |= !is_nvcc && name_is_source(*word) && !str_ends(*word, ".c");
        if (name_is_source(*word) && (is_nvcc || !is_unknown))
            keep(collector, is_nvcc ? &collector->for_nvcc : &collector->for_host, SIZE_MAX, strrchr(*word, '.'));
    }
    collector->compiles_cuda |= is_nvcc;
    if (is_nvcc)
        read_nvcc_command(collector, command.words, place, certainty);
    else if (!is_unknown)
        read_host_command(collector, command.words, place, certainty);
    return is_nvcc;
}

static void read_entry(Collector *collector, const json_t *entry)
{
    Arena *arena = arena_new();
    const char *line = tree_get_text(entry, "command"), *file = tree_get_text(entry, "file");
    const CompileCommand command = {tree_get_text(entry, "directory"),
                                    line ? text_shell_split(arena, line) : tree_get_texts(arena, entry, "arguments")};
    /* An entry whose file is gone is left from an earlier state of the tree. */
    if (file && path_is_file(scan_resolve(arena, command.folder, file))) {
        const SourcePlace place = {"compile_commands.json"};
        /* The database also lists targets that a plain build leaves out, which are mostly tests and examples. */
        const Certainty certainty =
            name_is_auxiliary(path_name(path_parent(arena, file))) ? NEED_OPTIONAL : NEED_CERTAIN;
        if (collect_compile(collector, command, place, certainty))
            collect_archs(collector, gencode_in_flags(arena, command.words), place, certainty);
    }
    arena_free(arena);
}

size_t collect_compile_database(Collector *collector, const char *path)
{
    Arena *arena = arena_new();
    const char *text = path_is_file(path) ? file_read(arena, path, DATABASE_LIMIT, NULL, NULL) : NULL;
    const json_t *entries = text ? tree_kept_by(arena, json_loads(text, 0, NULL)) : NULL;
    const size_t count = json_array_size(entries);
    for (size_t i = 0; i < count; i++)
        read_entry(collector, json_array_get(entries, i));
    arena_free(arena);
    return count;
}
