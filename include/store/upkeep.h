/* What takes up room: the store's entries and the default fix folders. Whatever else lies there is not listed. */
#pragma once

#include "store/fetch.h"
#include "store/usage.h"

typedef enum {
    ITEM_ENTRY,
    ITEM_UNUSABLE_ENTRY, /* for another processor, from a later cucanary, or with files gone */
    ITEM_UNFINISHED_ENTRY,
    ITEM_FIX_FOLDER,
} ItemKind;

typedef struct {
    ItemKind kind;
    const char *name, *path;
    const Recipe *recipe; /* of ITEM_ENTRY */
    Usage usage;
    StrList users; /* the fix folders that use an entry, wherever they lie */
} StoreItem;
typedef VEC(StoreItem) StoreItems;

/* Lists the entries, and then the fix folders. With a `name`, only the item of that name. */
bool store_items(const Store *store, const char *name, StoreItems *items, Error *error);
/* Refuses, with ERROR_INPUT, an entry that a fix folder uses. Waits for a run that is fetching. */
bool store_remove_entry(const Store *store, const StoreItem *item, const FetchProgress *progress, Error *error);
