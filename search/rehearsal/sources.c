#include "search/rehearsal/sources.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/dryrun.h"

#include <ctype.h>
#include <string.h>

enum { DEEPEST = 64 };

/* What a link lacks without -lm, -lstdc++ or -lgfortran, and no project defines. One may well have its own `log`. */
#define LANGUAGE_RUNTIME_NAMES                                                                                         \
    "sqrt sqrtf pow powf exp expf sin sinf cos cosf sincos sincosf _ZSt4cout _ZSt4cerr _ZNSt8ios_base4InitC1Ev "       \
    "__gxx_personality_v0 _gfortran_st_*"

/* A call has its arguments next, and then no body. Whatever else has the name may define it: WRAP(cuInit) does. */
static bool is_only_called(const char *after_name)
{
    const char *at = after_name + strspn(after_name, " \t\r\n");
    if (*at != '(')
        return false;
    for (int depth = 0; *at && (depth += (*at == '(') - (*at == ')')) > 0;)
        at++;
    if (*at)
        at += 1 + strspn(at + 1, " \t\r\n");
    return *at != '{' && *at != '_' && !isalpha((unsigned char)*at);
}

static void note_names(SourceNotes *notes, Arena *arena, const char *text)
{
    for (const char *at = text; *at; at += *at != '\0') {
        size_t length = 0;
        while (isalnum((unsigned char)at[length]) || at[length] == '_')
            length++;
        if (length && strchr("cnMP", *at) &&
            (str_starts(at, "cu") || str_starts(at, "nccl") || str_starts(at, "nv") || str_starts(at, "npp") ||
             str_starts(at, "MPI_") || str_starts(at, "PMPI_")) &&
            !is_only_called(at + length)) {
            tree_set_add(notes->defined, str_slice(arena, at, length));
            notes->may_define_any |= str_starts(at + length + strspn(at + length, " "), "##");
        }
        at += length;
    }
}

bool symbol_must_be_linked_in(const SourceNotes *notes, Arena *arena, const char *symbol)
{
    if (str_fits(symbol, LANGUAGE_RUNTIME_NAMES))
        return !json_object_get(notes->defined, symbol);
    /* cublas_v2.h turns cublasCreate into cublasCreate_v2. */
    const char *name = str_fits(symbol, "cu* n* MPI_* PMPI_* ompi_* __* GOMP_*")
                           ? str_capture(arena, symbol, "^((?:" LIBRARY_NAME_START ").*?)(?:_v\\d|_pt[sd][sz])*$")
                           : NULL;
    return name && !notes->may_define_any && !json_object_get(notes->defined, name) &&
           !json_object_get(notes->defined, symbol);
}

typedef struct {
    SourceNotes *notes;
    const CompilerCall *call;
    Arena *arena;
    const char *kind;
    const char *view; /* the kind, and where its relative folders lead: -Iinc is another in each folder of the build */
    StrList folders;  /* of the call's own options */
    bool is_plain_c;
    bool needs_compiler;
} IncludeWalk;

static void walk_file(IncludeWalk *walk, LayerFile file, int depth, bool is_foreign);

static LayerFile first_found(const IncludeWalk *walk, StrList folders, const char *name)
{
    VEC_EACH (folder, folders) {
        const LayerFile file =
            interception_find(walk->call->interception, *name == '/' ? name : path_join(walk->arena, *folder, name));
        if (file.stored)
            return file;
    }
    return (LayerFile){0};
}

static bool is_the_projects(const IncludeWalk *walk, LayerFile file)
{
    VEC_EACH (folder, walk->notes->rehearsal->project)
        if (path_is_inside(file.path, *folder) && !str_contains(file.path, "-packages/"))
            return true;
    return file.is_own;
}

/* `condition` is the #if around the line. <windows.h> under `#ifdef _WIN32` is left to the preprocessor only once for
 * each kind. */
static void leave_to_compiler(IncludeWalk *walk, const char *subject, const char *condition)
{
    walk->needs_compiler |=
        tree_set_add(walk->notes->settled, str_format(walk->arena, "%s\n%s\n%s", walk->kind, subject, condition));
}

static void follow_include(IncludeWalk *walk, const char *folder, const char *name, const char *condition, int depth,
                           bool is_foreign)
{
    Arena *arena = walk->arena;
    const Rehearsal *rehearsal = walk->notes->rehearsal;
    if (!tree_set_add(walk->notes->asked,
                      str_format(arena, "%s\n%s\n%s\n%s", walk->view, folder ? folder : "", name, condition)))
        return;
    const LayerFile beside = first_found(walk, STRLIST(arena, folder), name);
    const LayerFile file = beside.stored ? beside : first_found(walk, walk->folders, name);
    if (beside.stored || (file.stored && is_the_projects(walk, file))) {
        walk_file(walk, file, depth + 1, is_foreign && !is_the_projects(walk, file));
        return;
    }
    if (path_first_holding(arena, rehearsal->host_folders, name)) {
        /* These folders are those of C++, and a C source does not find <vector>. */
        if (walk->is_plain_c && !strchr(name, '.'))
            leave_to_compiler(walk, "C++", condition);
        return;
    }
    const bool is_the_toolkits = path_first_holding(arena, rehearsal->nvcc_folders, name);
    if (!file.stored && !(is_the_toolkits && paths_have(rehearsal->nvccs, walk->call->interception->program.path)))
        leave_to_compiler(walk, name, condition);
    else if (strchr(name, '/'))
        leave_to_compiler(walk, str_slice(arena, name, strcspn(name, "/")), condition);
    else if (!is_the_toolkits)
        walk_file(walk, file, depth + 1, true);
}

/* A foreign file is a dependency's, such as the hdf5.h that includes mpi.h. */
static void walk_file(IncludeWalk *walk, LayerFile file, int depth, bool is_foreign)
{
    Arena *arena = walk->arena;
    if (depth >= DEEPEST || !tree_set_add(walk->notes->asked, str_format(arena, "%s\n%s", walk->kind, file.path)))
        return;
    const char *text = file_text(arena, file.stored);
    walk->needs_compiler |= !text;
    if (text && !is_foreign && tree_set_add(walk->notes->read, file.path))
        note_names(walk->notes, arena, text);
    StrList conditions = STRLIST(arena, "");
    for (const char *at = text; at; at = str_after(at, "\n")) {
        at += strspn(at, " \t");
        if (*at != '#')
            continue;
        at += 1 + strspn(at + 1, " \t");
        const char *line = str_slice(arena, at, strcspn(at, "\r\n")), *name = strpbrk(line, "<\"");
        const char **condition = &conditions.items[conditions.count - 1];
        if (str_starts(line, "if"))
            strlist_push(arena, &conditions, str_format(arena, "%s %s", *condition, line));
        else if (str_starts(line, "el"))
            *condition = str_format(arena, "%s %s", *condition, line);
        else if (str_starts(line, "endif") && conditions.count > 1)
            conditions.count--;
        /* A header's guard is no condition. */
        else if (str_starts(line, "define ") &&
                 str_equal(*condition, str_format(arena, " ifndef %s", line + strlen("define "))))
            *condition = "";
        else if (str_starts(line, "include") && name)
            follow_include(walk, *name == '"' ? path_parent(arena, file.path) : NULL,
                           str_slice(arena, name + 1, strcspn(name + 1, ">\"")), *condition, depth, is_foreign);
        /* As in #include CONFIG_HEADER. */
        else if (str_fits(line, "include[[:blank:]][A-Z]*"))
            leave_to_compiler(walk, line, *condition);
    }
}

bool source_needs_preprocessing(SourceNotes *notes, const CompilerCall *call, LayerFile source)
{
    Arena *arena = call->interception->arena;
    IncludeWalk walk = {notes, call, arena, text_sha256(arena, call->kind)};
    const StrList options = STRLIST(arena, "-iquote", "-I", "--include-path", "-isystem", "-idirafter");
    VEC_EACH (option, options) {
        const StrList values = option_values(arena, call->words, *option);
        VEC_EACH (value, values)
            strlist_push(arena, &walk.folders, *value + (**value == '='));
    }
    Buf view = {arena};
    buf_add(&view, walk.kind);
    VEC_EACH (folder, walk.folders)
        if (**folder != '/')
            buf_format(&view, "\n%s", path_from(arena, call->interception->program.folder, *folder));
    walk.view = text_sha256(arena, buf_text(&view));
    walk.is_plain_c = str_ends(source.path, ".c") && !str_contains(call->interception->program.path, "++");
    walk_file(&walk, source, 0, false);
    return walk.needs_compiler;
}

bool fortran_has_new_modules(SourceNotes *notes, const CompilerCall *call, LayerFile source)
{
    Arena *arena = call->interception->arena;
    const char *text = file_text(arena, source.stored);
    const StrList lines = str_split(arena, text, "\r\n");
    bool has_new = !text;
    VEC_EACH (line, lines) {
        const char *start = str_lower(arena, *line + strspn(*line, " \t#"));
        if (str_fits(start, "module* submodule* use[!a-z_]* include*"))
            has_new |= tree_set_add(
                notes->settled, str_format(arena, "%s\n%.*s", call->kind,
                                           (int)strcspn(start + strlen("use,"), ",!") + (int)strlen("use,"), start));
    }
    return has_new;
}
