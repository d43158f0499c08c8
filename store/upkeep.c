#include "store/upkeep.h"

#include "base/file.h"
#include "base/path.h"
#include "formats/manifest.h"
#include "store/entry.h"
#include "store/lock.h"

#include <errno.h>
#include <unistd.h>

/* A fix folder that cannot be read, as in another user's home, is assumed to use the entry. */
static bool folder_uses(Arena *arena, const char *folder, const char *entry_name)
{
    const char *manifest = path_join(arena, folder, MANIFEST_NAME);
    return access(manifest, R_OK) == 0 ? str_contains(file_text(arena, manifest), entry_name) : errno == EACCES;
}

static StrList default_fix_folders(const Store *store)
{
    Arena *arena = store->arena;
    const StrList paths = path_glob(arena, data_folder(arena, store->env), "*");
    StrList folders = {0};
    VEC_EACH (path, paths)
        if (!path_link_target(arena, *path) && manifest_read(arena, *path, NULL))
            strlist_push(arena, &folders, *path);
    return folders;
}

static StrList users_of(const Store *store, const char *entry)
{
    Arena *arena = store->arena;
    StrList folders = default_fix_folders(store), users = {0};
    const StrList notes = path_glob(arena, entry, ENTRY_NOTES "/folder-*");
    VEC_EACH (note, notes)
        STRLIST_ADD(arena, &folders, path_link_target(arena, *note) ? NULL : file_text(arena, *note));
    VEC_EACH (folder, folders)
        if (str_starts(*folder, "/") && folder_uses(arena, *folder, path_name(entry)))
            paths_push_distinct(arena, &users, *folder);
    return users;
}

bool store_items(const Store *store, const char *name, StoreItems *items, Error *error)
{
    Arena *arena = store->arena;
    StrList names = {0};
    *items = (StoreItems){0};
    if (store->path && !folder_read(arena, store->path, &names, error))
        return false;
    VEC_EACH (found, names) {
        const char *path = path_join(arena, store->path, *found);
        /* An entry's name ends in a digest. A user's copy, as cuda-12.9.bak, is not listed. */
        const bool is_whole =
            path_is_file(path_join(arena, path, ENTRY_RECORD)) && str_capture(arena, *found, "-[0-9a-f]{8}$");
        if ((name && !str_equal(name, *found)) || path_link_target(arena, path) ||
            !(is_whole || entry_unfinished_mark(arena, path)))
            continue;
        const Usage usage = folder_usage(path, ENTRY_RECORD);
        const StoreEntry *entry = entry_open_checked(arena, path);
        VEC_PUSH(arena, items,
                 {entry      ? ITEM_ENTRY
                  : is_whole ? ITEM_UNUSABLE_ENTRY
                             : ITEM_UNFINISHED_ENTRY,
                  *found, path, entry ? &entry->recipe : NULL, usage, users_of(store, path)});
    }
    const StrList folders = default_fix_folders(store);
    VEC_EACH (folder, folders)
        if (!name || str_equal(name, path_name(*folder)))
            VEC_PUSH(arena, items,
                     {ITEM_FIX_FOLDER, path_name(*folder), *folder, .usage = folder_usage(*folder, MANIFEST_NAME)});
    return true;
}

bool store_remove_entry(const Store *store, const StoreItem *item, const FetchProgress *progress, Error *error)
{
    const int lock = store_lock(store, progress, error);
    if (lock < 0)
        return false;
    /* Asked again, since the wait may have been long. */
    const StrList users = users_of(store, item->path);
    const bool removed =
        users.count ? error_set(error, ERROR_INPUT,
                                "refusing to remove '%s', which is in use. First remove the fix folder%s %s",
                                item->name, users.count > 1 ? "s" : "", strlist_join(store->arena, users, ", "))
                    : entry_discard(store->arena, item->path, error);
    close(lock);
    return removed;
}
