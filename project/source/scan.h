/* The walk through a tree, and what the readers of make, CMake and shell share. They record the tree's faults in
 * `facts`, and hand the commands that they meet to the collector of project/needs/. */
#pragma once

#include "project/source.h"

/* Stands in expanded text for what only running the build could tell. */
#define UNKNOWN "\x01"

typedef struct Collector Collector;

typedef struct {
    Arena *arena; /* of the facts; each reader has another for its own work */
    Env env;
    SourceFacts *facts;
    const BuildCommand *command;
    Collector *collector;
    size_t text_left, folders_left;
    StrList made_executable; /* names that the build passes to chmod */
    StrList cuda_options;    /* CMake's options such as USE_CUDA that are off, and that the user may switch on */
    void *scripts_seen;      /* belongs to script.c */
} Scan;

/* Reads the build files of the collector's project, lists its source files, and returns its faults. */
SourceFacts scan_tree(Collector *collector);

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
bool name_is_auxiliary(const char *name);
/* The less certain of the two, and the more certain. */
Certainty certainty_weaker(Certainty a, Certainty b);
Certainty certainty_stronger(Certainty a, Certainty b);
/* A condition is a Certainty too: NEED_CERTAIN is true, NEED_NOT is false, and the others are undecided. */
Certainty certainty_negated(Certainty certainty);
