/* Decides, in the tracer's process, what becomes of each step of a rehearsal. */
#include "search/rehearsal.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "formats/dryrun.h"
#include "formats/object.h"
#include "search/rehearsal/sources.h"
#include "search/rehearsal/stand_in.h"
#include "search/step.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

/* A few more small sources are compiled than there are kinds, so that a small build is rehearsed exactly. */
enum { SPARE_SOURCES = 4, FEW_SOURCES = 8, SMALL_SOURCE = 8 << 10, LARGEST_PROBE = 2 << 10, LARGEST_COPY = 8 << 20 };

typedef struct {
    SourceNotes notes;
    json_t *kinds;          /* that were run, each with its output */
    json_t *left_out;       /* sources */
    json_t *decided;        /* the Handling of calls that a shell is about to start */
    json_t *build_logs;     /* the files to which build tools send their errors */
    json_t *without_pic;    /* objects that were compiled without -fPIC */
    bool links_device_code; /* nvcc has been asked to link */
    int spares_used;
} Director;

static bool is_first_of_its_kind(Director *director, const CompilerCall *call)
{
    if (json_object_get(director->kinds, call->kind))
        return false;
    const char *output = call->output ? interception_find(call->interception, call->output).path : "";
    json_object_set_new_nocheck(director->kinds, call->kind, json_string_nocheck(output));
    return true;
}

/* A makefile or setup.py may try the compiler on a few lines, and go by whether that fails. It then hides the errors,
 * as with 2>>config.log. So does libtool in its second compilation of each source, which is no probe. */
static bool is_a_probe(const Director *director, const CompilerCall *call, LayerFile source)
{
    const char *errors = call->interception->errors;
    const bool hides_errors =
        str_starts(errors, "/") && !str_ends(errors, "(deleted)") && !json_object_get(director->build_logs, errors);
    return (hides_errors && !json_object_get(director->left_out, source.path)) ||
           (source.is_own && file_size(source.stored) < LARGEST_PROBE);
}

/* A later step may install the program and rewrite its run path, so it is a copy of the first of its kind. */
static Buf stand_in_program(const Director *director, const CompilerCall *call, StrList sources)
{
    Arena *arena = call->interception->arena;
    const char *first = interception_find(call->interception, tree_get_text(director->kinds, call->kind)).stored;
    size_t size = 0;
    const char *bytes = first ? file_read(arena, first, LARGEST_COPY, &size, NULL) : NULL;
    Buf program = {arena};
    if (!bytes || !size)
        return stand_in_object(arena, sources, (StrList){0});
    buf_append(&program, bytes, size);
    stand_in_set_sources(&program, sources);
    return program;
}

static bool write_stand_ins(const Director *director, const CompilerCall *call, StrList sources)
{
    Interception *interception = call->interception;
    Buf dependencies = {interception->arena}, output = {interception->arena};
    if (call->product == MAKES_OBJECT)
        output = stand_in_object(interception->arena, sources, (StrList){0});
    else if (call->product == MAKES_LINK)
        output = stand_in_program(director, call, sources);
    if (call->product != MAKES_DEPENDENCIES)
        buf_format(&dependencies, "%s:\n",
                   str_replace(interception->arena, call->output ? call->output : "", " ", "\\ "));
    return (!call->dependency_file || interception_write(interception, call->dependency_file, &dependencies, false)) &&
           (call->output ? interception_write(interception, call->output, &output, call->product == MAKES_LINK)
                         : call->product == MAKES_DEPENDENCIES);
}

/* In a folder of many sources it would be in vain, and a small file may instantiate large templates. */
static bool takes_a_spare(Director *director, Arena *arena, LayerFile source)
{
    if (director->spares_used >= SPARE_SOURCES || file_size(source.stored) >= SMALL_SOURCE)
        return false;
    const StrList names = path_list(arena, path_parent(arena, source.stored));
    size_t sources = 0;
    VEC_EACH (name, names)
        sources += word_is_source(*name);
    director->spares_used += sources > FEW_SOURCES ? SPARE_SOURCES : 1;
    return sources <= FEW_SOURCES;
}

static Handling choose_handling(Director *director, const CompilerCall *call, LayerFile source)
{
    Arena *arena = call->interception->arena;
    const bool compiles = call->product != MAKES_DEPENDENCIES;
    if (!source.stored || is_a_probe(director, call, source))
        return PROGRAM_AS_ASKED;
    const bool is_fortran = str_fits(source.path, "*.[fF] *.[fF][09]?");
    const bool needs_compiler = is_fortran ? fortran_has_new_modules(&director->notes, call, source)
                                           : compiles && source_needs_preprocessing(&director->notes, call, source);
    if (is_first_of_its_kind(director, call) || (is_fortran && needs_compiler) ||
        (compiles && takes_a_spare(director, arena, source)) ||
        strlist_has(director->notes.rehearsal->compiled, source.path))
        return PROGRAM_AS_ASKED;
    return needs_compiler ? PROGRAM_ALTERED : PROGRAM_LEFT_OUT;
}

/* Returns whether it gets a stand-in. A call that is still `in_shell` is only left out, or else decided for later. */
static bool leave_out_compilation(Director *director, const CompilerCall *call, StrList lacking, bool in_shell)
{
    Interception *interception = call->interception;
    Arena *arena = interception->arena;
    const LayerFile source = interception_find(interception, call->sources.items[0]);
    const char *key = str_format(arena, "%s %s", source.path, call->kind);
    const json_t *earlier = json_object_get(director->decided, key);
    const Handling handling = earlier ? (Handling)json_integer_value(earlier) : choose_handling(director, call, source);
    if (in_shell && handling != PROGRAM_LEFT_OUT) {
        json_object_set_new_nocheck(director->decided, key, json_integer(handling));
        return false;
    }
    json_object_del(director->decided, key);
    if (!handling && call->product == MAKES_OBJECT && !strcasestr(call->kind, "pic"))
        set_add(director->without_pic, interception_find(interception, call->output).path);
    lacking = strlist_copy(arena, lacking);
    strlist_push(arena, &lacking, source.path);
    if (!handling || !write_stand_ins(director, call, lacking))
        return false;
    if (call->product == MAKES_DEPENDENCIES)
        interception->is_not_recorded = true;
    else
        set_add(director->left_out, source.path);
    interception->handling = handling;
    interception->altered_argv = handling == PROGRAM_ALTERED ? compiler_call_preprocessing(call) : (StrList){0};
    return true;
}

static bool takes_a_new_real_object(const CompilerCall *call)
{
    VEC_EACH (input, call->inputs) {
        const LayerFile file = interception_find(call->interception, *input);
        if (file.is_own && str_ends(*input, ".o") && !stand_in_sources(call->interception->arena, file, &(StrList){0}))
            return true;
    }
    return false;
}

/* Its objects and libraries, and the files that its -l may mean. */
static StrList inputs_of(const CompilerCall *call)
{
    Arena *arena = call->interception->arena;
    const StrList names = option_values(arena, call->words, "-l"), folders = option_values(arena, call->words, "-L");
    StrList inputs = strlist_copy(arena, call->inputs);
    VEC_EACH (name, names)
        VEC_EACH (folder, folders)
            STRLIST_ADD(arena, &inputs, str_format(arena, "%s/lib%s.so", *folder, *name),
                        str_format(arena, "%s/lib%s.a", *folder, *name));
    return inputs;
}

/* Whether any of those has a stand-in in it, and the sources that they lack. */
static bool takes_stand_ins(const CompilerCall *call, StrList *lacking)
{
    const StrList inputs = inputs_of(call);
    bool takes_any = false;
    VEC_EACH (input, inputs)
        takes_any |=
            stand_in_sources(call->interception->arena, interception_find(call->interception, *input), lacking);
    return takes_any;
}

/* Its time stays, or make would link again. */
static void replace_input(Interception *interception, LayerFile file, Buf stand_in)
{
    struct stat status;
    if (file.stored && stat(file.stored, &status) == 0 && interception_write(interception, file.path, &stand_in, false))
        utimensat(AT_FDCWD, interception_find(interception, file.path).stored,
                  (struct timespec[]){status.st_atim, status.st_mtim}, 0);
    interception->written = (StrList){0};
}

/* A device link and --whole-archive take even those members that nothing calls. */
static void replace_mixed_archives(const CompilerCall *call)
{
    Arena *arena = call->interception->arena;
    const StrList inputs = inputs_of(call);
    VEC_EACH (input, inputs) {
        const LayerFile file = str_ends(*input, ".a") ? interception_find(call->interception, *input) : (LayerFile){0};
        StrList lacking = {0};
        if (stand_in_sources(arena, file, &lacking) && !file_find_text(arena, file.stored, "stand-in.o/"))
            replace_input(call->interception, file, stand_in_archive(arena, lacking));
    }
}

/* A real object would miss the functions of the sources that were left out. So it gives way to a stand-in, which keeps
 * its needs of libraries: cublasCreate must still be found. */
static void replace_real_objects(Director *director, const CompilerCall *call, StrList lacking)
{
    Interception *interception = call->interception;
    Arena *arena = interception->arena;
    VEC(struct {
        LayerFile file;
        StrList needed;
    })
    objects = {0};
    VEC_EACH (input, call->inputs) {
        const LayerFile file = interception_find(interception, *input);
        /* The linker must see this one as it is, to refuse it. */
        if (json_object_get(director->without_pic, file.path) && strlist_has(call->words, "-shared"))
            continue;
        /* The first one passes on what the libraries lack. */
        if (!file.stored || !str_fits(*input, "*.o *.obj") ||
            (objects.count && stand_in_sources(arena, file, &lacking)))
            continue;
        const ObjectSymbols symbols = object_symbols(arena, file.stored);
        VEC_PUSH(arena, &objects, {file, symbols.needed});
        VEC_EACH (symbol, symbols.defined)
            set_add(director->notes.defined, *symbol);
    }
    VEC_EACH (object, objects) {
        StrList needed = {0};
        VEC_EACH (symbol, object->needed)
            if (str_starts(*symbol, DEVICE_LINK_SYMBOL)
                    ? !director->links_device_code && !json_object_get(director->notes.defined, *symbol)
                    : symbol_must_be_linked_in(&director->notes, arena, *symbol))
                strlist_push(arena, &needed, *symbol);
        replace_input(interception, object->file, stand_in_object(arena, lacking, needed));
    }
}

static void decide_for_link(Director *director, const CompilerCall *call)
{
    Interception *interception = call->interception;
    Arena *arena = interception->arena;
    StrList lacking = {0};
    director->links_device_code |= str_contains(call->kind, "nvcc") || str_contains(call->kind, "nvc++");
    const bool has_stand_ins = takes_stand_ins(call, &lacking);
    VEC_EACH (input, call->inputs)
        if (!interception_find(interception, *input).stored)
            return;
    if ((call->sources.count == 1 && leave_out_compilation(director, call, lacking, false)) || !has_stand_ins)
        return;
    /* Only a program is of no use to a later step. */
    if (!call->sources.count && !is_first_of_its_kind(director, call) && !takes_a_new_real_object(call) &&
        !str_fits(call->output, "*.o *.a *.so*") && write_stand_ins(director, call, lacking)) {
        interception->handling = PROGRAM_LEFT_OUT;
        return;
    }
    replace_real_objects(director, call, lacking);
    replace_mixed_archives(call);
    interception->handling = PROGRAM_ALTERED;
    if (call->sources.count) {
        interception->altered_argv = strlist_copy(arena, interception->program.argv);
        STRLIST_ADD(arena, &interception->altered_argv, "-Xlinker", "--unresolved-symbols=ignore-in-object-files");
    }
}

static bool is_part_of_a_step(const Program *program)
{
    for (const Program *outer = program->parent; outer; outer = outer->parent)
        if (program_is_compiler(outer->argv.items[0]) || step_kind(outer))
            return true;
    return false;
}

/* Ninja starts a shell for each source, and that takes longer than all else for one that is left out. */
static void decide_for_shell(Director *director, Interception *shell)
{
    Interception inner = *shell;
    if (!compiler_in_shell(&inner) || is_part_of_a_step(&inner.program))
        return;
    const CompilerCall call = compiler_call_read(&inner);
    if (call.product == MAKES_OBJECT && leave_out_compilation(director, &call, (StrList){0}, true))
        *shell = inner;
}

static void decide(void *context, Interception *interception)
{
    Director *director = context;
    const Program *program = &interception->program;
    if (json_object_size(director->left_out) &&
        stand_in_sources(interception->arena, interception_find(interception, program->path),
                         &interception->stands_for)) {
        interception->handling = PROGRAM_LEFT_OUT;
    } else if (strlist_has(program->argv, "cmake_echo_color")) {
        /* CMake's makefiles start CMake for each line of progress, which takes longer than all else for a source. */
        interception->handling = PROGRAM_LEFT_OUT;
        interception->is_not_recorded = true;
    } else if (program_is_compiler(program->argv.items[0]) && !is_part_of_a_step(program)) {
        const CompilerCall call = compiler_call_read(interception);
        if (call.product == MAKES_LINK)
            decide_for_link(director, &call);
        else if (call.product != MAKES_OTHER)
            leave_out_compilation(director, &call, (StrList){0}, false);
    } else if (str_fits(path_name(program->path), "make gmake") && interception->errors) {
        set_add(director->build_logs, interception->errors);
    } else {
        decide_for_shell(director, interception);
    }
}

static json_t *new_set(Arena *arena)
{
    return tree_kept_by(arena, json_object());
}

Interceptor rehearsal_interceptor(Arena *arena, const Rehearsal *rehearsal)
{
    Director *director = ARENA_NEW(arena, Director);
    *director = (Director){.notes = {rehearsal, .asked = new_set(arena), .settled = new_set(arena),
                                     .read = new_set(arena), .defined = new_set(arena)},
                           .kinds = new_set(arena),
                           .left_out = new_set(arena),
                           .decided = new_set(arena),
                           .build_logs = new_set(arena),
                           .without_pic = new_set(arena)};
    return (Interceptor){decide, director};
}
