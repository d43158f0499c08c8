/* Decides, in the tracer's process, what becomes of each program that a rehearsal starts. */
#include "search/rehearsal/state.h"

#include "base/json.h"
#include "base/path.h"
#include "search/rehearsal/stand_in.h"
#include "search/step.h"

static bool is_started_by_a_compiler_or_step(const Program *program)
{
    for (const Program *outer = program->parent; outer; outer = outer->parent)
        if (program_is_compiler(outer->argv.items[0]) || step_kind(outer))
            return true;
    return false;
}

/* GCC's preprocessor, in a compilation that was altered to look for its headers and do no more. */
static bool only_looks_for_headers(const Program *program)
{
    if (!str_fits(path_name(program->path), "cc1 cc1plus") || !strlist_has(program->argv, "-E"))
        return false;
    for (const Program *outer = program->parent; outer; outer = outer->parent)
        if (outer->handling == PROGRAM_ALTERED)
            return true;
    return false;
}

/* Ninja starts a shell for each source, and that takes longer than all else for one that is left out. */
static void decide_for_shell(RehearsalState *state, Interception *shell)
{
    Interception inner = *shell;
    if (!compiler_in_shell(&inner) || is_started_by_a_compiler_or_step(&inner.program))
        return;
    const CompilerCall call = compiler_call_read(&inner);
    if (call.product == MAKES_OBJECT && leave_out_compilation(state, &call, (StrList){0}, true))
        *shell = inner;
}

static void decide(void *context, Interception *interception)
{
    RehearsalState *state = context;
    const Program *program = &interception->program;
    if (json_object_size(state->left_out) &&
        stand_in_sources(interception->arena, interception_find(interception, program->path),
                         &interception->stands_for)) {
        interception->handling = PROGRAM_LEFT_OUT;
    } else if (strlist_has(program->argv, "cmake_echo_color")) {
        /* CMake's makefiles start CMake for each line of progress, which takes longer than all else for a source. */
        interception->handling = PROGRAM_LEFT_OUT;
        interception->is_not_recorded = true;
    } else if (program_is_compiler(program->argv.items[0]) && !is_started_by_a_compiler_or_step(program)) {
        const CompilerCall call = compiler_call_read(interception);
        if (call.product == MAKES_LINK)
            decide_for_link(state, &call);
        else if (call.product != MAKES_OTHER)
            leave_out_compilation(state, &call, (StrList){0}, false);
    } else if (only_looks_for_headers(program)) {
        /* To shorten names such as /usr/lib/../include/stdio.h, GCC makes ten traced calls for each header. */
        interception->altered_argv = strlist_copy(interception->arena, program->argv);
        strlist_push(interception->arena, &interception->altered_argv, "-fno-canonical-system-headers");
    } else if (program_is_make(program) && interception->errors) {
        tree_set_add(state->build_logs, interception->errors);
    } else {
        decide_for_shell(state, interception);
    }
}

Interceptor rehearsal_interceptor(Arena *arena, const Rehearsal *rehearsal)
{
    RehearsalState *state = ARENA_NEW(arena, RehearsalState);
    *state = (RehearsalState){.notes = {rehearsal, .asked = tree_set_new(arena), .settled = tree_set_new(arena),
                                        .read = tree_set_new(arena), .defined = tree_set_new(arena)},
                              .kinds = tree_set_new(arena),
                              .libraries_found = tree_set_new(arena),
                              .left_out = tree_set_new(arena),
                              .decided = tree_set_new(arena),
                              .build_logs = tree_set_new(arena),
                              .without_pic = tree_set_new(arena)};
    return (Interceptor){decide, state};
}
