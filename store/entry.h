/* An entry on disk. It is made where it will stay, since conda writes a folder's path into its files, so the name of
 * one file says what state it is in:
 *
 *     NAME/unfinished.HOST.PID   written first, and touched each second. It is renamed to
 *     NAME/cucanary-entry.json   once all else is on disk, and to
 *     NAME/unfinished.discarded  before anything is removed
 *     NAME/files/                what was installed
 *     NAME/bin/                  links to a tool's programs
 *     NAME/notes/                the time of each user's last use, and the fix folders that use it
 *
 * A folder with none of the first three is not cucanary's. */
#pragma once

#include "store/store.h"

#define ENTRY_RECORD "cucanary-entry.json"
#define ENTRY_UNFINISHED "unfinished."
#define ENTRY_FILES "files"
#define ENTRY_NOTES "notes"

const char *entry_path(const Store *store, const Recipe *recipe);
/* The text of ENTRY_RECORD, for the files that are there now. */
const char *entry_record(Arena *arena, const char *path, const Recipe *recipe);
/* NULL unless the entry is complete and can be used on this machine. */
const StoreEntry *entry_open(Arena *arena, const char *path);
/* The same, but every file is counted: scratch file systems purge those that were not read for some weeks. */
const StoreEntry *entry_open_checked(Arena *arena, const char *path);
void entry_note_use(Arena *arena, const StoreEntry *entry);
/* The entry's mark: its file whose name starts with ENTRY_UNFINISHED. NULL if it has none. */
const char *entry_unfinished_mark(Arena *arena, const char *path);
/* Call this with the store's lock held. Refuses a folder that cucanary did not make. */
bool entry_discard(Arena *arena, const char *path, Error *error);
