/* Finds what a folder's makefile runs, and whether a plain `make` at the top of the tree gets there. */
#pragma once

#include "project/source/scan.h"

typedef struct MakeFolder MakeFolder;
struct MakeFolder {
    const char *path;         /* of its makefile */
    const char *top;          /* the folder of the package's configure script */
    const MakeFolder *parent; /* the nearest makefile above, or NULL */
    /* How sure it is that the build enters the folder. The caller sets what its name suggests, as NEED_NOT for tests,
     * and the makefiles above overrule that. */
    Certainty certainty;
    /* The words that may name a subfolder, as in `$(MAKE) -C lib`, by how certain their rule is to run. */
    Buf subfolder_words[NEED_NOT];
};

/* `arena` must last until the subfolders have been scanned. */
void make_scan(Scan *scan, Arena *arena, MakeFolder *folder);
