/* Writes a folder of files and links. All of it is readable by everyone, and nothing in it has a timestamp. */
#pragma once

#include "fixups/fix.h"

#define DRAFT_NAME ".cucanary-new"

/* For a new folder in a private place. */
bool entries_write(Arena *arena, const char *folder, Entries entries, Error *error);

/* What entries_install would change, as a diff; "" for nothing. `owned` are the paths that the last install wrote. */
const char *entries_changes(Arena *arena, const char *folder, Entries entries, StrList owned);
/* Writes `entries` to `folder`, removes the `owned` files that are not among them, and keeps any other file. A build
 * that uses the folder meanwhile sees it wholly old or wholly new. Where the file system cannot exchange folders, that
 * holds only for each file. */
bool entries_install(Arena *arena, const char *folder, Entries entries, StrList owned, Error *error);
/* Removes what an install that was killed left in and beside the folder. */
void entries_clear_drafts(Arena *arena, const char *folder);
/* The relative path of everything below a folder that is not itself a folder. Fails rather than miss one. */
bool entries_list(Arena *arena, const char *folder, StrList *paths, Error *error);
/* The file or link at `path` below `folder`, with `path` as its own. Fails for one that cannot be read whole. */
bool entry_read(Arena *arena, const char *folder, const char *path, Entry *entry, Error *error);
const Entry *entries_find(Entries entries, const char *path);
/* A short checksum of its text, or of where it links to. */
const char *entry_digest(Arena *arena, const Entry *entry);
