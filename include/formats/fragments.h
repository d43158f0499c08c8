/* The files of an nvcc.profile.d folder, which are merged into a profile. */
#pragma once

#include "base/error.h"
#include "base/str.h"

#define FRAGMENT_FOLDER "nvcc.profile.d"
#define FRAGMENT_MARK "# Written by cucanary fix."

typedef struct {
    const char *name, *text;
    bool generated; /* by cucanary, not by the site */
} Fragment;
typedef VEC(Fragment) Fragments;

/* The *.profile files of a folder, in name order, with plain line ends and no byte order mark. */
Fragments fragments_read(Arena *arena, const char *folder);
/* The same for a caller that will write: fails rather than miss a fragment, or read only part of one. */
bool fragments_read_all(Arena *arena, const char *folder, Fragments *fragments, Error *error);
/* Reads the fragment `name` and adds it, unless it is gone by now. Root refuses a file that other users can write. */
bool fragments_add_trusted(Arena *arena, const char *folder, const char *name, Fragments *fragments, Error *error);
void fragments_sort(Fragments *fragments);
const char *fragments_merge(Arena *arena, Fragments fragments);
