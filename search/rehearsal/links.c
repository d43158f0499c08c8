/* Which links a rehearsal runs, and how their inputs are made to fit the stand-ins. */
#include "search/rehearsal/state.h"

#include "base/file.h"
#include "base/json.h"
#include "formats/dryrun.h"
#include "formats/symbols.h"
#include "search/rehearsal/old_object.h"
#include "search/rehearsal/stand_in.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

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

/* Whether any input has a stand-in in it. `lacking` gets the sources that were left out of them. */
static bool takes_stand_ins(const CompilerCall *call, StrList *lacking)
{
    const StrList inputs = inputs_of(call);
    bool takes_any = false;
    VEC_EACH (input, inputs)
        takes_any |=
            stand_in_sources(call->interception->arena, interception_find(call->interception, *input), lacking);
    return takes_any;
}

/* The same words may find other libraries in another folder, as -Llib -lsolver does. */
static bool is_first_with_its_libraries(RehearsalState *state, const CompilerCall *call)
{
    Arena *arena = call->interception->arena;
    const StrList inputs = inputs_of(call);
    StrList found = STRLIST(arena, call->kind, "finds");
    for (size_t i = call->inputs.count; i < inputs.count; i++)
        if (*inputs.items[i] != '/' && interception_find(call->interception, inputs.items[i]).stored)
            strlist_push(arena, &found, inputs.items[i]);
    const bool finds_others = tree_set_add(state->libraries_found, strlist_join(arena, found, " "));
    return is_first_of_its_kind(state, call) || finds_others;
}

/* The file keeps its time, or make would link again. */
static void replace_input(Interception *interception, LayerFile file, Buf stand_in)
{
    struct stat status;
    if (file.stored && stat(file.stored, &status) == 0 && interception_write(interception, file.path, &stand_in, false))
        utimensat(AT_FDCWD, interception_find(interception, file.path).stored,
                  (struct timespec[]){status.st_atim, status.st_mtim}, 0);
    interception->written = (StrList){0};
}

static bool archive_holds(Arena *arena, const char *archive, const char *object)
{
    enum { LARGEST_READ = 64 << 20 };
    size_t archive_size = 0, object_size = 0;
    const char *whole = file_read(arena, archive, LARGEST_READ, &archive_size, NULL),
               *member = file_read(arena, object, LARGEST_READ, &object_size, NULL);
    return whole && member && memmem(whole, archive_size, member, object_size);
}

/* The members of its static libraries that were really compiled, and without the -fPIC that a shared library needs. No
 * stand-in calls them, so the link must be given them by name in order to refuse them as it really would. */
static StrList members_without_pic(const RehearsalState *state, const CompilerCall *call)
{
    Arena *arena = call->interception->arena;
    const StrList inputs = strlist_has(call->words, "-shared") ? inputs_of(call) : (StrList){0};
    StrList members = {0};
    VEC_EACH (input, inputs) {
        const LayerFile archive = interception_find(call->interception, *input);
        const char *object;
        const json_t *unused;
        if (!archive.stored || !archive.is_own || !str_ends(*input, ".a"))
            continue;
        json_object_foreach (state->without_pic, object, unused) {
            const char *stored = interception_find(call->interception, object).stored;
            if (stored && linker_refuses_object(arena, stored, true) && archive_holds(arena, archive.stored, stored))
                strlist_push_new(arena, &members, object);
        }
    }
    return members;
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
static void replace_real_objects(RehearsalState *state, const CompilerCall *call, StrList lacking)
{
    Interception *interception = call->interception;
    Arena *arena = interception->arena;
    VEC(struct {
        LayerFile file;
        StrList needed;
    })
    objects = {0};
    const bool is_shared = strlist_has(call->words, "-shared");
    VEC_EACH (input, call->inputs) {
        const LayerFile file = interception_find(interception, *input);
        /* An object without -fPIC stays, so that the link of a shared library refuses it as it really would. */
        if (json_object_get(state->without_pic, file.path) && is_shared)
            continue;
        /* The first object is replaced even if it is a stand-in, so that it names the sources that the libraries lack.
         */
        if (!file.stored || !str_fits(*input, "*.o *.obj") ||
            (objects.count && stand_in_sources(arena, file, &lacking)) ||
            (!file.is_own && linker_refuses_object(arena, file.stored, is_shared)))
            continue;
        const ObjectSymbols symbols = object_symbols(arena, file.stored);
        VEC_PUSH(arena, &objects, {file, symbols.needed});
        VEC_EACH (symbol, symbols.defined)
            tree_set_add(state->notes.defined, *symbol);
    }
    VEC_EACH (object, objects) {
        StrList needed = {0};
        VEC_EACH (symbol, object->needed)
            if (str_starts(*symbol, DEVICE_LINK_SYMBOL)
                    ? !state->links_device_code && !json_object_get(state->notes.defined, *symbol)
                    : symbol_must_be_linked_in(&state->notes, arena, *symbol))
                strlist_push(arena, &needed, *symbol);
        replace_input(interception, object->file, stand_in_object(arena, lacking, needed));
    }
}

void decide_for_link(RehearsalState *state, const CompilerCall *call)
{
    Interception *interception = call->interception;
    Arena *arena = interception->arena;
    StrList lacking = {0};
    state->links_device_code |= str_contains(call->kind, "nvcc") || str_contains(call->kind, "nvc++");
    const bool has_stand_ins = takes_stand_ins(call, &lacking);
    VEC_EACH (input, call->inputs)
        if (!interception_find(interception, *input).stored)
            return;
    if ((call->sources.count == 1 && leave_out_compilation(state, call, lacking, false)) || !has_stand_ins)
        return;
    /* Only the link of a program may be left out. A later step needs an object or a library. */
    if (!call->sources.count && !is_first_with_its_libraries(state, call) && !takes_a_new_real_object(call) &&
        !str_fits(call->output, "*.o *.a *.so*") && write_stand_ins(state, call, lacking)) {
        interception->handling = PROGRAM_LEFT_OUT;
        return;
    }
    StrList more = members_without_pic(state, call);
    replace_real_objects(state, call, lacking);
    replace_mixed_archives(call);
    interception->handling = PROGRAM_ALTERED;
    if (call->sources.count)
        STRLIST_ADD(arena, &more, "-Xlinker", "--unresolved-symbols=ignore-in-object-files");
    if (more.count) {
        interception->altered_argv = strlist_copy(arena, interception->program.argv);
        strlist_extend(arena, &interception->altered_argv, more);
    }
}
