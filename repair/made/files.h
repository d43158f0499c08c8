/* The files that a run has made or installed. The run was not traced, so a file counts if it has changed since the
 * start, lies where the run may write, and has a name that the run or its project speaks of. */
#pragma once

#include "probe/python.h"
#include "repair/build/state.h"

/* Paths are absolute. A tree is a folder of this build's own, unlike a prefix or site-packages. */
typedef struct {
    Build *build;
    Arena *arena;
    const BuildCommand *command;
    StrList words;    /* of the command */
    const char *log;  /* what it printed */
    const char *said; /* both of those, and the scripts that it names */
    const char *top;  /* of the project */

    StrList in_trees;                             /* programs, libraries and wheels */
    StrList installed;                            /* the same, anywhere else */
    StrList prebuilt;                             /* installed from wheels that were built elsewhere */
    bool installed_a_package, wrote_device_files; /* a Python package of its own; PTX or cubins */

    /* The rest of the trees. */
    StrList older; /* what may be programs and libraries from before the run */
    StrList objects, cuda_sources, makefiles, library_folders;
    StrList sites; /* folders of Python packages */
    const char *cmake_folder;
    bool met_limit;       /* the trees were too large to be searched to the end */
    const Python *python; /* the command's, if it seems to run one */
} MadeFiles;

MadeFiles made_files_find(Build *build, const char *log);

/* For files.c and installed.c. */
bool made_is_new(const MadeFiles *made, const char *path);
/* Created by the run, and not merely touched. False where the file system does not tell. */
bool made_was_born(const MadeFiles *made, const char *path);
/* A new program, library or wheel, by its first bytes or its name. */
bool made_is_product(const MadeFiles *made, const char *path);
/* Whether the text has this name with no letter or digit next to it. */
bool text_speaks_of(const char *text, const char *name);
/* Adds what lies outside the trees. `shared` are folders that other jobs may write in too. */
void made_add_installed(MadeFiles *made, StrList shared);
