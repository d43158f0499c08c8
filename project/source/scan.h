/* What the readers of build files share while a tree is scanned. */
#pragma once

#include "project/source.h"

/* Stands in expanded text for what only running the build could tell. */
#define UNKNOWN "\x01"

typedef struct {
    const char *path;
    size_t bytes_read;
} SharedFile;

typedef struct Survey Survey;

typedef struct {
    Arena *arena; /* of the facts; each reader has another for its own work */
    Env env;
    SourceFacts *facts;
    const BuildCommand *command;
    BuildSystem system; /* the one whose files are read; BUILD_NONE for all */
    bool reads_cmake;
    Survey *survey; /* is shown what is read, or NULL */
    size_t text_left, folders_left;
    StrList made_executable; /* names that the build passes to chmod */
    VEC(SharedFile) shared;  /* the large files that makefiles include */
    void *scripts_seen;      /* belongs to script.c */
} Scan;

/* Takes from the budget of text. False, now and from then on, when it is spent. */
bool scan_spend(Scan *scan, size_t bytes);
/* A build file without its BOM and carriage returns, or NULL. One that exists but cannot be read is noted. */
const char *scan_read(Scan *scan, Arena *arena, const char *path);
void scan_note_unread(Scan *scan, const char *path, const char *reason);
/* Relative to the tree when it is inside it. Points into `path`. */
const char *scan_relative(const Scan *scan, const char *path);
/* `name` from `folder`, with "." and ".." taken out by name alone. NULL when a part that it needs is unknown. */
const char *scan_resolve(Arena *arena, const char *folder, const char *name);

bool text_is_known(const char *text);
/* Whether `word` stands in `text` with no letter, digit, _ or - next to it. */
bool text_has_word(const char *text, const char *word);
/* Whether a goal or a folder is named for testing, cleaning, packaging, documents, examples or another system. */
bool name_is_aside(const char *name);
Use use_weaker(Use a, Use b);
