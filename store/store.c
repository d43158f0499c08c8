#include "store/store.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "store/entry.h"
#include "store/recipe.h"

const char *data_folder(Arena *arena, Env env)
{
    const char *data = env_get(env, "XDG_DATA_HOME"), *home = env_get(env, "HOME");
    if (!str_starts(data, "/"))
        data = path_is_folder(home) ? path_join(arena, home, ".local/share") : NULL;
    return data ? path_absolute(arena, path_join(arena, data, "cucanary")) : NULL;
}

Store store_of(Arena *arena, Env env)
{
    const char *named = env_get(env, "CUCANARY_STORE"), *data = data_folder(arena, env);
    return (Store){arena, env,
                   !str_is_empty(named) ? path_absolute(arena, named)
                   : data               ? path_join(arena, data, "store")
                                        : NULL};
}

StoreEntries store_entries(const Store *store)
{
    Arena *arena = store->arena;
    const StrList names = store->path ? path_list(arena, store->path) : (StrList){0};
    StoreEntries entries = {0};
    VEC_EACH (name, names) {
        const StoreEntry *entry = entry_open(arena, path_join(arena, store->path, *name));
        if (entry)
            VEC_PUSH(arena, &entries, entry);
    }
    return entries;
}

const StoreEntry *store_find(const Store *store, const Want *want)
{
    const StoreEntries entries = store_entries(store);
    const StoreEntry *best = NULL;
    VEC_EACH (entry, entries)
        if (recipe_serves(store->arena, &(*entry)->recipe, want) && (!best || (*entry)->bytes < best->bytes) &&
            entry_open_checked(store->arena, (*entry)->path))
            best = *entry;
    if (best && !store->is_read_only)
        entry_note_use(store->arena, best);
    return best;
}

const StoreEntry *store_find_exact(const Store *store, const Recipe *recipe)
{
    Arena *arena = store->arena;
    const StoreEntries entries = store_entries(store);
    VEC_EACH (entry, entries)
        if (str_equal(recipe_digest(arena, &(*entry)->recipe), recipe_digest(arena, recipe)) &&
            entry_open_checked(arena, (*entry)->path)) {
            if (!store->is_read_only)
                entry_note_use(arena, *entry);
            return *entry;
        }
    return NULL;
}

const StoreEntry *store_entry_holding(const Store *store, const char *path)
{
    const char *real = path_real(store->arena, path);
    const StoreEntries entries = real ? store_entries(store) : (StoreEntries){0};
    VEC_EACH (entry, entries)
        if (path_is_inside(real, path_real(store->arena, (*entry)->path)))
            return *entry;
    return NULL;
}

void store_note_user(const Store *store, const StoreEntry *entry, const char *fix_folder)
{
    Arena *arena = store->arena;
    const char *folder = path_absolute(arena, fix_folder);
    file_replace(arena, str_format(arena, "%s/" ENTRY_NOTES "/folder-%.16s", entry->path, text_sha256(arena, folder)),
                 folder, FILE_MODE_DATA, NULL);
}
