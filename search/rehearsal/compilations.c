/* Which sources a rehearsal compiles, and what the others get in place of their objects. */
#include "search/rehearsal/state.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "search/rehearsal/stand_in.h"
#include "search/step.h"

#include <string.h>

/* Beyond the first source of each kind, a few small "spare" sources are compiled, so that a small build is rehearsed
 * exactly. */
enum { SPARE_SOURCES = 4, FEW_SOURCES = 8, SMALL_SOURCE = 8 << 10, LARGEST_PROBE = 2 << 10, LARGEST_COPY = 8 << 20 };

bool is_first_of_its_kind(RehearsalState *state, const CompilerCall *call)
{
    if (json_object_get(state->kinds, call->kind))
        return false;
    const char *output = call->output ? interception_find(call->interception, call->output).path : "";
    json_object_set_new_nocheck(state->kinds, call->kind, json_string_nocheck(output));
    return true;
}

/* A makefile or setup.py may try the compiler on a few lines, and go by whether that fails. It then hides the errors,
 * as with 2>>config.log. So does libtool in its second compilation of each source, which is no probe. */
static bool is_a_probe(const RehearsalState *state, const CompilerCall *call, LayerFile source)
{
    const char *errors = call->interception->errors;
    const bool hides_errors =
        str_starts(errors, "/") && !str_ends(errors, "(deleted)") && !json_object_get(state->build_logs, errors);
    return (hides_errors && !json_object_get(state->left_out, source.path)) ||
           (source.is_own && file_size(source.stored) < LARGEST_PROBE);
}

/* A later step may install the program and rewrite its run path, so it is a copy of the first of its kind. */
static Buf stand_in_program(const RehearsalState *state, const CompilerCall *call, StrList sources)
{
    Arena *arena = call->interception->arena;
    const char *first = interception_find(call->interception, tree_get_text(state->kinds, call->kind)).stored;
    size_t size = 0;
    const char *bytes = first ? file_read(arena, first, LARGEST_COPY, &size, NULL) : NULL;
    Buf program = {arena};
    if (!bytes || !size)
        return stand_in_object(arena, sources, (StrList){0});
    buf_append(&program, bytes, size);
    stand_in_set_sources(&program, sources);
    return program;
}

bool write_stand_ins(const RehearsalState *state, const CompilerCall *call, StrList sources)
{
    Interception *interception = call->interception;
    Buf dependencies = {interception->arena}, output = {interception->arena};
    if (call->product == MAKES_OBJECT)
        output = stand_in_object(interception->arena, sources, (StrList){0});
    else if (call->product == MAKES_LINK)
        output = stand_in_program(state, call, sources);
    if (call->product != MAKES_DEPENDENCIES)
        buf_format(&dependencies, "%s:\n",
                   str_replace(interception->arena, call->output ? call->output : "", " ", "\\ "));
    return (!call->dependency_file || interception_write(interception, call->dependency_file, &dependencies, false)) &&
           (call->output ? interception_write(interception, call->output, &output, call->product == MAKES_LINK)
                         : call->product == MAKES_DEPENDENCIES);
}

/* Whether to compile this source as a spare. A folder of many sources ends that: such a build cannot be rehearsed
 * exactly anyway, and even a small file may instantiate large templates. */
static bool takes_a_spare(RehearsalState *state, Arena *arena, LayerFile source)
{
    if (state->spares_used >= SPARE_SOURCES || file_size(source.stored) >= SMALL_SOURCE)
        return false;
    const StrList names = path_list(arena, path_parent(arena, source.stored));
    size_t sources = 0;
    VEC_EACH (name, names)
        sources += word_is_source(*name);
    state->spares_used += sources > FEW_SOURCES ? SPARE_SOURCES : 1;
    return sources <= FEW_SOURCES;
}

static Handling choose_handling(RehearsalState *state, const CompilerCall *call, LayerFile source)
{
    Arena *arena = call->interception->arena;
    const bool compiles = call->product != MAKES_DEPENDENCIES;
    if (!source.stored || is_a_probe(state, call, source))
        return PROGRAM_AS_ASKED;
    const bool is_fortran = str_fits(source.path, "*.[fF] *.[fF][09]?");
    const bool needs_compiler = is_fortran ? fortran_has_new_modules(&state->notes, call, source)
                                           : compiles && source_needs_preprocessing(&state->notes, call, source);
    if (is_first_of_its_kind(state, call) || (is_fortran && needs_compiler) ||
        (compiles && takes_a_spare(state, arena, source)) || strlist_has(state->notes.rehearsal->compiled, source.path))
        return PROGRAM_AS_ASKED;
    return needs_compiler ? PROGRAM_ALTERED : PROGRAM_LEFT_OUT;
}

bool leave_out_compilation(RehearsalState *state, const CompilerCall *call, StrList lacking, bool in_shell)
{
    Interception *interception = call->interception;
    Arena *arena = interception->arena;
    const LayerFile source = interception_find(interception, call->sources.items[0]);
    const char *key = str_format(arena, "%s %s", source.path, call->kind);
    const json_t *earlier = json_object_get(state->decided, key);
    const Handling handling = earlier ? (Handling)json_integer_value(earlier) : choose_handling(state, call, source);
    if (in_shell && handling != PROGRAM_LEFT_OUT) {
        json_object_set_new_nocheck(state->decided, key, json_integer(handling));
        return false;
    }
    json_object_del(state->decided, key);
    if (!handling && call->product == MAKES_OBJECT && !strcasestr(call->kind, "pic"))
        tree_set_add(state->without_pic, interception_find(interception, call->output).path);
    lacking = strlist_copy(arena, lacking);
    strlist_push(arena, &lacking, source.path);
    if (!handling || !write_stand_ins(state, call, lacking))
        return false;
    if (call->product == MAKES_DEPENDENCIES)
        interception->is_not_recorded = true;
    else
        tree_set_add(state->left_out, source.path);
    interception->handling = handling;
    interception->altered_argv = handling == PROGRAM_ALTERED ? compiler_call_preprocessing(call) : (StrList){0};
    return true;
}
