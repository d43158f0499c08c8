/* Gives what conda and pip install one shape: that of NVIDIA's own installer, which build systems know. */
#pragma once

#include "store/store.h"

/* Adds links within a new entry. They are relative, so the entry can be mounted elsewhere. */
bool layout_arrange(Arena *arena, const char *path, const Recipe *recipe, Error *error);
/* Fills in the folders and programs of an entry that has its path and recipe. False if one that it must have is gone.
 */
bool layout_describe(Arena *arena, StoreEntry *entry);
