/* What a rehearsal reads: the first line is a compiler's command, and the whole is its source and its response file. */
#include "folder.h"

#include "base/json.h"
#include "run/confine/write_layer.h"
#include "search/rehearsal/sources.h"
#include "search/rehearsal/stand_in.h"

static void fuzz(Arena *arena, const char *bytes, size_t size)
{
    const char *path = file_named(arena, "a.cu", bytes, size);
    WriteLayer layer;
    folder_remove(path_join(arena, fuzz_folder, "layer"));
    HOLDS(write_layer_open(&layer, arena, path_join(arena, fuzz_folder, "layer")));
    const StrList shell = STRLIST(arena, "/bin/sh", "-c", str_slice(arena, bytes, strcspn(bytes, "\n")));
    Interception asked = {arena, {.path = "/bin/sh", .folder = fuzz_folder, .argv = shell}, .layer = &layer};
    if (!compiler_in_shell(&asked))
        asked.program = (Program){.path = "/bin/sh", .folder = fuzz_folder, .argv = STRLIST(arena, "cc", "@a.cu")};
    const CompilerCall call = compiler_call_read(&asked);
    HOLDS(call.product != MAKES_OBJECT || (call.output && call.sources.count == 1));
    HOLDS(strlist_has(compiler_call_preprocessing(&call), "-M"));

    const Rehearsal rehearsal = {.project = STRLIST(arena, fuzz_folder)};
    SourceNotes notes = {&rehearsal, tree_set_new(arena), tree_set_new(arena), tree_set_new(arena),
                         tree_set_new(arena)};
    const LayerFile source = {path, path, true};
    source_needs_preprocessing(&notes, &call, source);
    HOLDS(!source_needs_preprocessing(&notes, &call, source));
    fortran_has_new_modules(&notes, &call, source);
    StrList left_out = {0};
    HOLDS(stand_in_sources(arena, source, &left_out) || !left_out.count);
}
