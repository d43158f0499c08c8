/* A source tree that is about to be built. Its makefiles and CMake lists are read, never run, so what they would do
 * is known only in part: whatever depends on a command's output or on a choice of the user's is marked as unsure. */
#pragma once

#include "base/env.h"
#include "formats/arch.h"
#include "project/command.h"

enum {
    SOURCE_DEPTH_LIMIT = 64,
    SOURCE_FOLDER_LIMIT = 20000,  /* for a command's tree */
    SOURCE_TEXT_LIMIT = 64 << 20, /* bytes of build files read and expanded, in all */
};

/* How sure it is that the build does or needs something, from the surest down. Only the first gives errors. */
typedef enum {
    NEED_CERTAIN,  /* a plain build does it */
    NEED_LIKELY,   /* under a condition that cannot be decided, or in a file that the build may not read */
    NEED_OPTIONAL, /* behind an #if, a test such as if(MPI_FOUND), or a goal that must be named */
    NEED_NOT,      /* switched off, or part of testing, cleaning, packaging or the manual */
} Certainty;

typedef struct {
    const char *file; /* relative to the tree */
    int line;         /* 0 where there are none, as in PLACE_OF_COMMAND */
} SourcePlace;

#define PLACE_OF_COMMAND "the command"

/* A script that the build runs as a program, and that cannot be run so. */
typedef struct {
    const char *path; /* absolute */
    SourcePlace run_by;
    Certainty use;
    bool not_executable, crlf;
    bool on_noexec_mount;
    unsigned mode;
    const char *absent_interpreter;
    const char *leftover; /* an empty target that a failed run left, and that make now takes for up to date */
} BrokenScript;

typedef struct {
    ArchList archs;
    SourcePlace place;
    Certainty use;
} GencodeList;

typedef struct {
    const char *name; /* in lower case */
    const char *version;
    const char *origin; /* the file that says so */
} SourceRelease;

typedef struct {
    const char *log; /* a config.log, relative to the tree */
    StrList arguments;
} Configuration;

typedef struct {
    const char *folder; /* NULL: no tree was examined */
    bool noexec;
    VEC(BrokenScript) scripts;
    VEC(GencodeList) gencodes;
    VEC(SourceRelease) releases; /* the best evidence first */
    VEC(Configuration) configurations;
    StrList mended; /* the known faults of its release that a patch in this tree has mended */
    StrList unread; /* what could not be examined, and why */
} SourceFacts;

/* The tree as this command builds it; an empty command is a plain build. */
SourceFacts source_scan(Arena *arena, Env env, const char *folder, const BuildCommand *command);
/* "Makefile:3" */
const char *source_place_text(Arena *arena, SourcePlace place);
