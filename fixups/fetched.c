#include "fixups/fetched.h"

#include "base/path.h"

static void prepend_each(Arena *arena, Fix *fix, StrList variables, StrList folders)
{
    VEC_EACH (variable, variables)
        for (size_t i = folders.count; i-- > 0;)
            VEC_PUSH(arena, &fix->edits, {EDIT_PREPEND, *variable, folders.items[i]});
}

/* LD_RUN_PATH would be simpler, but the linker ignores it beside the -rpath of CMake, Meson or an MPI's wrapper. */
static void add_rpath(Arena *arena, Fix *fix, const StoreEntry *entry)
{
    const char *folder = path_join(arena, "fetched", entry->name);
    const StrList values = STRLIST(arena, "LIBRARIES", strlist_join(arena, entry->libraries, ":"));
    const StrList other_names = STRLIST(arena, "ld.bfd", "ld.gold", "ld.lld", "ld.mold");
    VEC_PUSH(arena, &fix->entries,
             {path_join(arena, folder, "ld"), template_fill(arena, "fixups/templates/rpath-ld.sh", values),
              .executable = true});
    VEC_EACH (name, other_names)
        entries_add_link(arena, &fix->entries, path_join(arena, folder, *name), "ld");
    VEC_PUSH(arena, &fix->edits, {EDIT_PREPEND, "COMPILER_PATH", path_join(arena, FOLDER_MARK, folder)});
}

Fix fix_of_store_entry(Arena *arena, const StoreEntry *entry, const Finding *finding)
{
    const Want *want = &entry->recipe.want;
    Fix fix = {finding->id,
               str_format(arena, "use %s from %s", want_text(arena, want), entry->path),
               .folder_only = true,
               .finding = finding,
               .recipe = &entry->recipe,
               .store_entry = entry->path};
    if (want->kind == WANT_COMPILER) {
        fix.ccbin = entry->cxx;
    } else if (want->kind == WANT_TOOL) {
        prepend_each(arena, &fix, STRLIST(arena, "PATH"), STRLIST(arena, entry->bin));
    } else {
        /* Before /usr/include and /usr/local/include, which may hold another toolkit's. */
        const StrList linked = STRLIST(arena, "LIBRARY_PATH", "CMAKE_LIBRARY_PATH");
        prepend_each(arena, &fix, STRLIST(arena, "CPATH", "CMAKE_INCLUDE_PATH"), entry->includes);
        prepend_each(arena, &fix, linked, entry->stubs);
        prepend_each(arena, &fix, linked, entry->libraries);
        if (entry->libraries.count)
            add_rpath(arena, &fix, entry);
    }
    return fix;
}

const Fix *fixes_fetched(Fixes fixes, WantKind kind)
{
    VEC_EACH (fix, fixes)
        if (fix->recipe && fix->recipe->want.kind == kind)
            return fix;
    return NULL;
}

void fixes_note_store_use(Arena *arena, Fixes fixes, const char *folder)
{
    VEC_EACH (fix, fixes) {
        const Store store = {arena, .path = path_parent(arena, fix->store_entry)};
        const StoreEntry *entry = fix->store_entry ? store_entry_holding(&store, fix->store_entry) : NULL;
        if (entry)
            store_note_user(&store, entry, folder);
    }
}
