/* A flag that the step's error implies: a newer standard, a header that another no longer brings, more leniency. */
#include "repair/build/proposer.h"

#include "base/file.h"
#include "base/path.h"
#include "formats/cuda_libraries.h"
#include "formats/loader.h"
#include "formats/nvcc_flags.h"
#include "formats/rows.h"
#include "repair/build/missing_file.h"
#include "search/complaints.h"
#include "search/step.h"

#include <stdlib.h>

/* The names whose absence leads to an #error, as in `#if !defined(HOST_BUFFERS) && ...`. */
static void add_guards_of_error(const Failure *failure, const char *complaints, StrList *flags)
{
    Arena *arena = failure->arena;
    const char *place = str_capture(arena, complaints, "^(\\S+:\\d+):\\d+: error: #error");
    if (!place)
        return;
    const StrList lines = str_fields(
        arena, file_text(arena, path_from(arena, failure->step->folder, str_capture(arena, place, "^(.*):"))), '\n');
    const char *condition = NULL;
    for (size_t number = strtoul(str_capture(arena, place, ":(\\d+)$"), NULL, 10);
         number > 0 && number <= lines.count && !condition; number--)
        condition = str_capture(arena, lines.items[number - 1], "^\\s*#\\s*(?:el)?if.*");
    /* A toolkit's own header guards against what would really go wrong. */
    const char *name = *place == '/' && !path_is_inside(place, path_absolute(arena, "."))
                           ? NULL
                           : str_capture(arena, condition, "(?:ifndef +|! *defined[ (]+)([A-Za-z]\\w*)");
    if (name)
        strlist_push(arena, flags, str_format(arena, "-D%s", name));
}

/* conda's ld does not search the system's folders, and a login node has no driver. The program will start all the same.
 * For any other library that ld misses, this flag would only put off the failure until then. */
static void add_leniency_for_libraries(const Failure *failure, StrList *flags)
{
    const char *name = missing_dependency(failure);
    if (name && (str_fits(name, "libcuda.so.* libnvidia-*") ||
                 loader_find(failure->arena, failure->env, name, (StrList){0}, (StrList){0})))
        strlist_push(failure->arena, flags, "-Wl,--allow-shlib-undefined");
}

/* The -l name of the toolkit's library that has a function such as cudaMalloc, cuInit or cublasCreate_v2; or NULL. */
static const char *link_that_has(Arena *arena, const char *function)
{
    const char *prefix = str_capture(arena, function, "^(?:__)?([a-z]+)[A-Z]");
    const CudaLibrary *library = prefix ? cuda_library_of_link(prefix) : NULL;
    return str_equal(prefix, "cuda") ? "cudart" : str_equal(prefix, "cu") ? "cuda" : library ? prefix : NULL;
}

/* nvcc adds the runtime when it links, but gcc and mpicxx do not, and none of them adds cuBLAS. */
static void add_toolkits_libraries(const Failure *failure, StrList lines, StrList *flags)
{
    Arena *arena = failure->arena;
    const LibraryFacts *libraries = &failure->build->machine->observation->facts.libraries;
    StrList words = {0};
    VEC_EACH (line, lines) {
        const char *link = link_that_has(arena, str_capture(arena, *line, "undefined reference to \\W+(\\w+)"));
        if (link)
            strlist_push_new(arena, &words, str_format(arena, "-l%s", link));
    }
    if (!words.count || !libraries->own || !path_is_plain(libraries->own) || str_contains(libraries->own, " "))
        return;
    /* The loader must never find the stub of libcuda, so its folder gets no rpath. */
    if (strlist_has(words, "-lcuda") && libraries->own_stubs)
        strlist_push(arena, &words, str_format(arena, "-L%s", libraries->own_stubs));
    const bool by_nvcc = str_equal(path_name(failure->step->argv.items[0]), "nvcc");
    if (!str_starts(libraries->own, "/usr/lib"))
        strlist_push(arena, &words,
                     str_format(arena, "-L%s %s%s", libraries->own, by_nvcc ? "-Xlinker=-rpath=" : "-Wl,-rpath,",
                                libraries->own));
    strlist_push(arena, flags, strlist_join(arena, words, " "));
}

/* How gcc, clang and nvcc's front end say that a name is not declared. */
#define NAME "['\"\xe2\x80\x98]+(?:std::)?(\\w+)['\"\xe2\x80\x99]+"
#define STD "\\W+std\\W*(?:;|$)"
static const char absent_from_std[] =
    "(?|" NAME " in namespace \\W+std\\W+ does not name|" NAME " (?:is not a member of|has not been declared in)" STD
    "|no \\w+ named " NAME " in namespace" STD "|namespace \"std\" has no member " NAME
    "|\\Wstd::(\\w+)\\W+ has (?:not been declared|incomplete type)"
    "|undefined template 'std::(?:basic_)?(\\w+))";
static const char undeclared[] =
    "(?|" NAME " (?:was not declared|has not been declared|does not name a type|undeclared|is undefined)"
    "|(?:unknown type name|undeclared identifier|no template named|(?:declaration of|undeclared|undeclared library) "
    "function) " NAME "|: (\\w+) is not a template)";

/* Whether the file that an error's line names may write `vector` for std::vector. */
static bool uses_namespace_std(const Failure *failure, const char *line)
{
    Arena *arena = failure->arena;
    const char *file = str_capture(arena, line, "^([^\\s:(]+)[:(]\\d");
    return file &&
           str_contains(failure_file(failure, path_from(arena, failure->step->folder, file)), "using namespace std");
}

/* The standard header that declares the name which an error's line misses, or NULL. */
static const char *standard_header_for(const Failure *failure, const char *line)
{
    enum { IN_CXX, IN_C, NAMES };
    Arena *arena = failure->arena;
    const char *member = str_capture(arena, line, absent_from_std);
    const char *name = member ? member : str_capture(arena, line, undeclared);
    const bool is_c = str_ends(step_source(failure->step), ".c") && !str_contains(failure->step->argv.items[0], "++");
    for (Rows rows = rows_open("repair/tables/standard_names.tsv"); name && rows_next(&rows);)
        /* A bare `list` or `count` is more likely the project's own. */
        if (str_capture(arena, name, str_format(arena, "^(?:%s)$", rows.cells[NAMES])) &&
            (member || rows.cells[IN_C] || uses_namespace_std(failure, line)))
            return str_copy(arena, rows.cells[is_c ? IN_C : IN_CXX]);
    return NULL;
}

static const char *as_the_tool_takes_it(const Failure *failure, const char *flag)
{
    if (!str_equal(path_name(failure->step->argv.items[0]), "nvcc") || !str_fits(flag, "-W* -f*"))
        return flag;
    return strlist_join(failure->arena, mpi_flags_for_nvcc(failure->arena, STRLIST(failure->arena, flag)).link, " ");
}

static void propose_implied_flags(Failure *failure, Candidates *candidates)
{
    Arena *arena = failure->arena;
    const StepKind kind = step_kind(failure->step);
    if (kind != STEP_COMPILATION && kind != STEP_LINK)
        return;
    const char *complaints = complaints_in(arena, failure->run.output);
    const StrList lines = str_split(arena, complaints, "\n");
    StrList flags = {0};
    for (Rows rows = rows_open("repair/tables/implied_flags.tsv"); rows_next(&rows);) {
        const bool fits = str_capture(arena, complaints, rows.cells[0]);
        VEC_EACH (line, lines) {
            const char *group = fits ? str_capture(arena, *line, rows.cells[0]) : NULL;
            if (group)
                strlist_push_new(arena, &flags, str_replace(arena, rows.cells[1], "$1", group));
        }
    }
    VEC_EACH (line, lines) {
        const char *header = str_contains(*line, "error") ? standard_header_for(failure, *line) : NULL;
        if (header)
            strlist_push_new(arena, &flags, str_format(arena, "-include %s", header));
    }
    add_guards_of_error(failure, complaints, &flags);
    add_leniency_for_libraries(failure, &flags);
    add_toolkits_libraries(failure, lines, &flags);
    Changes changes = {0};
    VEC_EACH (flag, flags)
        if (changes.count < MOST_CHANGES_NEEDED)
            VEC_PUSH(arena, &changes,
                     change_new(arena, (Change){CHANGE_ADD_FLAG, .value = as_the_tool_takes_it(failure, *flag),
                                                .evidence = EVIDENCE_SEEN}));
    candidates_add(failure, candidates, changes, TRY_ON_STEP);
    /* One flag that the tool refuses would spoil the trial of all together. */
    if (changes.count > 1)
        candidates_add_likeliest(failure, candidates, changes, TRY_ON_STEP);
}

const Proposer implied_flags_proposer = {propose_implied_flags, TURN_IMPLIED_FLAGS, .also_for = BLAME_SOURCE,
                                         .only_choices = true};
