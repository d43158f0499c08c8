/* Gives what conda and pip install one shape: that of NVIDIA's own installer, which build systems know. */
#pragma once

#include "store/store.h"

/* Adds links within a new entry. They are relative, so the entry can be mounted elsewhere. */
bool layout_arrange(Arena *arena, const char *path, const Recipe *recipe, Error *error);
/* Fills in an entry's folders and programs from its path and recipe. False if an essential one, as nvcc, is gone. */
bool layout_describe(Arena *arena, StoreEntry *entry);
