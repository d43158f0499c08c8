/* The needs in source files: the headers that they include, and the CUDA names that they use. */
#include "project/needs/collector.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "formats/c_tokens.h"
#include "formats/cuda_libraries.h"

#include <fnmatch.h>
#include <string.h>

enum { INCLUDE_DEPTH_LIMIT = 32, SAME_NAME_LIMIT = 256, PATTERN_LIMIT = 256, TOKENS_BEFORE_ERROR = 8 };
enum { CALL_TOKEN_LIMIT = 256 };

typedef struct {
    Collector *collector;
    json_t *own_names; /* names spelt like CUDA's that the project declares itself */
    size_t files_read, bytes_read;
    int depth;
    bool for_host; /* the source file being followed is compiled by g++ or the like, not by nvcc */
} CodeSearch;

/* One file, as it is being read. */
typedef struct {
    CodeSearch *search;
    Arena *arena;
    const char *path, *shown;
    Tokens tokens;
    Certainty certainty;
    Env types; /* VARIABLE=TYPE, for those of a CUDA type, as prop=cudaDeviceProp */
} OpenFile;

static void read_file(CodeSearch *search, size_t number, Certainty certainty);

/* Files are counted from 1, so that 0 is none. */
static size_t listed_file(const Collector *collector, const char *path_or_name)
{
    return (size_t)json_integer_value(json_object_get(collector->files_by_name, path_or_name));
}

static size_t file_ending(const Collector *collector, const char *ending, size_t *matches)
{
    size_t found = 0, number = listed_file(collector, path_name(ending));
    for (int tried = 0; number && tried < SAME_NAME_LIMIT;
         tried++, number = collector->files.items[number - 1].same_name) {
        if (!str_ends(collector->files.items[number - 1].path, ending))
            continue;
        found = number;
        ++*matches;
    }
    return found;
}

/* The number of the file at `path`, or 0. A file that the walk did not list, as one outside the tree, is added. */
static size_t file_at(Collector *collector, Arena *arena, const char *path)
{
    const size_t number = path ? listed_file(collector, path) : 0;
    if (number || !path_is_file(path))
        return number;
    return collect_file(collector, path_parent(arena, path), path_name(path), true) ? collector->files.count : 0;
}

static bool is_of_system_or_cuda(const char *header)
{
    static const char *const prefixes[] = {
        "sys/",    "linux/",  "arpa/",     "netinet/",           "std",          "cuda.", "cuda/", "cuda_runtime",
        "cuda_fp", "cuda_bf", "cuComplex", "cooperative_groups", "device_launch"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (str_starts(header, prefixes[i]))
            return true;
    return !strpbrk(header, "./") ||
           text_has_word(
               "assert.h ctype.h dlfcn.h errno.h fcntl.h float.h getopt.h inttypes.h limits.h malloc.h math.h "
               "memory.h mma.h mpi-ext.h omp.h pthread.h sched.h signal.h string.h time.h unistd.h",
               header);
}

static void read_include(OpenFile *code, const Token *token, Certainty certainty)
{
    Collector *collector = code->search->collector;
    Project *project = collector->project;
    Arena *arena = code->arena;
    const char *header = token_text(arena, token);
    const SourcePlace place = {code->shown, token->line};
    const CudaLibrary *library = cuda_library_of_header(header);
    const bool is_common = library || str_equal(header, "mpi.h") || is_of_system_or_cuda(header);
    size_t matches = 0, number = 0;
    if (token->start[-1] == '"')
        number = file_at(collector, arena, scan_resolve(arena, path_parent(arena, code->path), header));
    if (!number)
        number = file_ending(collector, str_format(arena, "/%s", header), &matches);
    for (size_t i = 0; !is_common && (!number || matches > 1) && i < project->include_folders.count; i++) {
        const char *path = scan_resolve(arena, project->include_folders.items[i], header);
        if (path_is_file(path)) {
            number = file_at(collector, arena, path);
            matches = 1;
        }
    }
    collector->includes_cuda |= str_starts(header, "cuda");
    collector->is_sure_of_cuda |= str_starts(header, "cuda") && certainty < NEED_OPTIONAL;
    project->habits.includes_torch_context |= str_starts(header, "ATen/cuda/CUDAContext") && certainty < NEED_OPTIONAL;
    if (!number && code->search->for_host)
        collect_host_need(collector, NEED_HEADER, header, place, certainty);
    if (number)
        read_file(code->search, number, certainty_weaker(certainty, matches > 1 ? NEED_OPTIONAL : NEED_CERTAIN));
    else if (library)
        collect_need(collector, NEED_HEADER, str_equal(library->name, "thrust") ? library->header : header, place,
                     certainty);
    else if (str_equal(header, "mpi.h"))
        collect_need(collector, NEED_MPI, NULL, place, certainty);
    else if (!is_common && code->certainty < NEED_OPTIONAL)
        project->is_self_contained = false;
}

static bool is_member(const Token *name)
{
    return token_is(name - 1, ".") || token_is(name - 1, "->") || token_is(name - 1, "::");
}

/* The type before a name that is being declared, or NULL. `a * cudaX` looks the same, so cudaX goes unchecked. */
static const Token *declared_type(const OpenFile *code, const Token *name)
{
    const Token *type = name - 1;
    while (type > code->tokens.items && (token_is(type, "*") || token_is(type, "&")))
        type--;
    const bool is_keyword = token_is(type, "return") || token_is(type, "case") || token_is(type, "else");
    return (type->kind == TOKEN_NAME && !is_keyword) || token_is(type, ">") ? type : NULL;
}

static void need_name(OpenFile *code, const Token *token, const char *name, int arguments)
{
    if (!token->guarded && code->certainty < NEED_OPTIONAL)
        collect(code->search->collector,
                (Need){NEED_NAME, name, {code->shown, token->line}, code->certainty, arguments});
}

/* The number of arguments of a plain call, or of one that a macro puts together, as in CHECKED(cuInit, (0)). */
static int arguments_of(const OpenFile *code, const Token *name)
{
    const Token *open = name + 1, *end = code->tokens.items + code->tokens.count;
    if (token_is(name - 1, "(") && token_is(name + 1, ",") && token_is(name + 2, "(")) {
        const Token *after = open = name + 2;
        for (int depth = 0; after < end && after < open + CALL_TOKEN_LIMIT && (depth || after == open); after++)
            depth += token_is(after, "(") - token_is(after, ")");
        /* More after the parenthesis means that it was a cast or another argument. */
        if (after == end || !token_is(after, ")") || !token_is(after - 1, ")"))
            return ARGUMENTS_UNKNOWN;
    }
    return token_is(open, "(") ? tokens_count_arguments(code->tokens, (size_t)(open - code->tokens.items)).count
                               : ARGUMENTS_UNKNOWN;
}

/* `in_list` says that the name is outside all parentheses, where a comma may start a declaration, as in an enum. */
static void read_cuda_name(OpenFile *code, const Token *token, bool in_list)
{
    const char *name = token_text(code->arena, token);
    if (token->kind == TOKEN_DEFINE || declared_type(code, token) || token_is(token + 1, "=") ||
        (in_list && (token_is(token - 1, ",") || token_is(token - 1, "{")) && strchr(",;[}", *token[1].start)))
        json_object_set_new_nocheck(code->search->own_names, name, json_true());
    else if (!is_member(token))
        need_name(code, token, name, arguments_of(code, token));
}

/* After `cudaDeviceProp prop`, and until another prop is declared, prop.clockRate is cudaDeviceProp::clockRate. */
static void follow_variable(OpenFile *code, const Token *token)
{
    Arena *arena = code->arena;
    const Token *type = declared_type(code, token);
    const bool of_cuda = type && token_looks_like_cuda(type);
    const bool selects = token_is(token + 1, ".") || token_is(token + 1, "->");
    if (!(of_cuda || (code->types.entries.count && (type || selects))) || is_member(token))
        return;
    const char *variable = token_text(arena, token), *known = env_get(code->types, variable);
    if (selects && known)
        need_name(code, token, str_format(arena, "%s::%s", known, token_text(arena, token + 2)), ARGUMENTS_UNKNOWN);
    else if (!selects && type && (known || of_cuda) && !(known && token_is(type, known)))
        code->types = env_with(arena, code->types, variable, of_cuda ? token_text(arena, type) : NULL);
}

static void read_cuda_aware_test(OpenFile *code, const Token *token)
{
    const Token *end = code->tokens.items + code->tokens.count;
    bool stops = false;
    for (const Token *next = token; next < end && next < token + TOKENS_BEFORE_ERROR; next++)
        stops |= next->kind == TOKEN_ERROR;
    Collector *collector = code->search->collector;
    const bool is_built =
        code->search->depth == 1 && certainty_weaker(code->certainty, collector->at_most) == NEED_CERTAIN;
    collect(collector, (Need){NEED_CUDA_AWARE_MPI,
                              NULL,
                              {code->shown, token->line},
                              certainty_weaker(code->certainty, stops ? NEED_LIKELY : NEED_OPTIONAL),
                              .guards_error = stops && is_built});
}

static void read_tokens(OpenFile *code)
{
    int parentheses = 0;
    for (size_t i = 0; i < code->tokens.count; i++) {
        const Token *token = &code->tokens.items[i];
        const bool has_neighbours = i > 0 && i + 2 < code->tokens.count;
        if (token->kind == TOKEN_MARK)
            parentheses += (*token->start == '(') - (*token->start == ')' && parentheses);
        else if (token->kind == TOKEN_INCLUDE)
            read_include(code, token, certainty_weaker(code->certainty, token->guarded ? NEED_OPTIONAL : NEED_CERTAIN));
        else if (token_is(token, "MPIX_CUDA_AWARE_SUPPORT") && token->kind == TOKEN_TESTED)
            read_cuda_aware_test(code, token);
        else if (token_looks_like_cuda(token) &&
                 (token->kind == TOKEN_DEFINE || (token->kind == TOKEN_NAME && has_neighbours)))
            read_cuda_name(code, token, !parentheses);
        else if (token->kind == TOKEN_NAME && has_neighbours)
            follow_variable(code, token);
    }
}

static void read_file(CodeSearch *search, size_t number, Certainty certainty)
{
    Collector *collector = search->collector;
    CodeFile *file = &collector->files.items[number - 1];
    const char *top = collector->project->folder;
    if (file->read_as <= certainty)
        return;
    if (search->files_read == NEEDS_FILE_LIMIT || search->bytes_read > NEEDS_CODE_LIMIT ||
        search->depth == INCLUDE_DEPTH_LIMIT) {
        collector->met_limit = true;
        collector->project->is_self_contained &= certainty >= NEED_OPTIONAL && !search->depth;
        return;
    }
    OpenFile code = {search, arena_new(), file->path, file->path, .certainty = certainty};
    const char *text = file_text(code.arena, code.path);
    search->files_read += text && file->read_as == NEED_NOT;
    file->read_as = certainty;
    if (text) {
        StrList defined = STRLIST(code.arena, str_ends(code.path, ".cu") ? "__CUDACC__" : NULL);
        strlist_extend(code.arena, &defined, collector->project->definitions);
        code.shown += top && path_is_inside(code.path, top) ? strlen(top) + (top[1] != '\0') : 0;
        code.tokens = c_tokens(code.arena, text, defined, (StrList){0});
        search->bytes_read += strlen(text);
        search->depth++;
        read_tokens(&code);
        search->depth--;
    } else if (certainty < NEED_OPTIONAL) {
        collector->project->is_self_contained = false;
    }
    arena_free(code.arena);
}

static void mark_built(Collector *collector, CodeFile *file, Certainty certainty)
{
    file->built = certainty_stronger(certainty, file->built);
    collector->compiles_cuda |= str_ends(file->path, ".cu");
    /* A makefile's recipes say for themselves which compiler gets a file. */
    collector->compiles_cxx |=
        !collector->project->habits.runs_nvcc && !str_ends(file->path, ".cu") && !str_ends(file->path, ".c");
}

/* Returns whether the build names any file that exists. */
static bool mark_named_files(Collector *collector)
{
    bool any = false;
    int patterns = 0;
    VEC_EACH (named, collector->named) {
        /* Most names are guesses, as x.cc for x.o. Only a name outside the listed tree costs a stat. */
        const bool was_walked = collector->project->folder && path_is_inside(named->path, collector->project->folder);
        const size_t number = named->is_pattern ? 0
                              : was_walked      ? listed_file(collector, named->path)
                                                : file_at(collector, collector->arena, named->path);
        if (number)
            mark_built(collector, &collector->files.items[number - 1], named->certainty);
        any |= number || named->is_pattern;
        if (!named->is_pattern || ++patterns > PATTERN_LIMIT)
            continue;
        VEC_EACH (file, collector->files)
            if (name_is_source(file->path) && !fnmatch(named->path, file->path, named->is_recursive ? 0 : FNM_PATHNAME))
                mark_built(collector, file, named->certainty);
    }
    return any;
}

static void drop_own_names(const CodeSearch *search)
{
    Needs *needs = &search->collector->project->needs;
    size_t kept = 0;
    VEC_EACH (need, *needs)
        if (need->kind != NEED_NAME || !json_object_get(search->own_names, need->what))
            needs->items[kept++] = *need;
    needs->count = kept;
    json_object_clear(search->collector->needs_by_key);
}

static void read_sources(CodeSearch *search, Certainty certainty, bool for_host)
{
    const Collector *collector = search->collector;
    search->for_host = for_host;
    for (size_t number = 1; number <= collector->files.count; number++) {
        const CodeFile *file = &collector->files.items[number - 1];
        const char *extension = strrchr(file->path, '.');
        if (file->built == certainty &&
            for_host == (strlist_has(collector->for_host, extension) && !strlist_has(collector->for_nvcc, extension)))
            read_file(search, number, certainty);
    }
}

size_t collect_code(Collector *collector)
{
    CodeSearch search = {collector, tree_kept_by(collector->arena, json_object())};
    const bool names_files =
        mark_named_files(collector) || collector->leaves_files_out || collector->project->system == BUILD_AUTOTOOLS;
    VEC_EACH (file, collector->files)
        if (file->built == NEED_NOT && !file->is_auxiliary && name_is_source(file->path))
            file->built = !names_files && str_ends(file->path, ".cu") ? NEED_LIKELY : NEED_OPTIONAL;
    collector->project->is_self_contained = true;
    for (Certainty certainty = NEED_CERTAIN; certainty < NEED_NOT; certainty++) {
        /* A header is read once. If a.cpp and b.cu both include it, g++ must find what it includes, so a.cpp goes
         * first. */
        read_sources(&search, certainty, true);
        read_sources(&search, certainty, false);
    }
    VEC_EACH (definition, collector->project->definitions)
        json_object_set_new_nocheck(search.own_names, *definition, json_true());
    drop_own_names(&search);
    return search.files_read;
}
