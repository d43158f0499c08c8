#include "fixups/outputs/block_files.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "fixups/outputs/block.h"
#include "fixups/outputs/entries.h"

static bool is_named_by(Arena *arena, const Fragment *fragment, const char *path)
{
    return fragment->generated && fragment_refers_to(arena, fragment->text, path_join(arena, FRAGMENT_FILES, path));
}

/* Release 0.1.0 kept no record. It wrote links and one header, all below folders that its fragments name. */
static bool is_owned(Arena *arena, const BlockFiles *files, const char *path)
{
    if (files->record)
        return json_object_get(files->record, path) != NULL;
    VEC_EACH (fragment, files->fragments)
        if (is_named_by(arena, fragment, path))
            return path_link_target(arena, path_join(arena, files->files_folder, path)) ||
                   str_ends(path, "/crt/math_functions.h");
    return false;
}

bool block_files_read(Arena *arena, const char *profile, BlockFiles *files, Error *error)
{
    const char *folder = path_join(arena, path_parent(arena, profile), FRAGMENT_FOLDER), *record;
    *files = (BlockFiles){folder, path_join(arena, folder, BLOCK_FILES_NAME)};
    if (!fragments_read_all(arena, folder, &files->fragments, error) ||
        !entries_list(arena, files->files_folder, &files->present, error) ||
        !file_text_if_present(arena, path_join(arena, files->files_folder, BLOCK_RECORD_NAME), &record, error))
        return false;
    files->record = tree_kept_by(arena, record ? json_loads(record, 0, NULL) : NULL);
    VEC_EACH (path, files->present) {
        Entry entry;
        if (!is_owned(arena, files, *path))
            continue;
        if (!entry_read(arena, files->files_folder, *path, &entry, error))
            return false;
        VEC_PUSH(arena, &files->owned, entry);
    }
    return true;
}

bool block_files_vouch_for(Arena *arena, const BlockFiles *files, const Entry *entry)
{
    return files->record ? str_equal(tree_get_text(files->record, entry->path), entry_digest(arena, entry))
                         : entry->link != NULL;
}

Entry block_files_record(Arena *arena, const BlockFiles *files, Entries wanted, bool with_old)
{
    json_t *record = tree_kept_by(arena, json_object());
    VEC_EACH (entry, wanted)
        json_object_set_new(record, entry->path, json_string(entry_digest(arena, entry)));
    VEC_EACH (entry, files->owned)
        if (with_old && !entries_find(wanted, entry->path))
            json_object_set_new(record, entry->path, json_string(entry_digest(arena, entry)));
    return (Entry){BLOCK_RECORD_NAME, tree_dump(arena, record)};
}

static Fix fix_of(Arena *arena, const BlockFiles *files, Fragment fragment)
{
    const Rule *rule = catalogue_find(str_capture(arena, fragment.name, "^[0-9]+-(.*)\\.profile$"));
    Fix fix = {.id = rule->id, .summary = str_format(arena, "the fragment %s", fragment.name), .fragment = fragment};
    VEC_EACH (entry, files->owned)
        if (is_named_by(arena, &fragment, entry->path))
            VEC_PUSH(arena, &fix.entries,
                     {path_join(arena, FRAGMENT_FILES, entry->path), entry->text, entry->link, entry->executable});
    return fix;
}

bool block_read_fixes(Arena *arena, const char *profile, Fixes *fixes, Error *error)
{
    BlockFiles files;
    if (!block_files_read(arena, profile, &files, error))
        return false;
    /* In a toolkit that only root can change, a fragment that another user could have written is refused. In any other,
     * its owner chooses what nvcc runs anyway. */
    const bool is_guarded = file_is_trusted(arena, path_parent(arena, profile), NULL);
    Fragments ours = {0};
    VEC_EACH (fragment, files.fragments) {
        if (fragment->generated && !is_guarded)
            VEC_PUSH(arena, &ours, *fragment);
        else if (fragment->generated && !fragments_add_trusted(arena, files.folder, fragment->name, &ours, error))
            return false;
    }
    VEC_EACH (fragment, ours)
        if (fragment->generated)
            VEC_PUSH(arena, fixes, fix_of(arena, &files, *fragment));
    return true;
}
