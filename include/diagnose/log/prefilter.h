/* Finds hundreds of literals at one table look-up a byte (an Aho-Corasick automaton), so that patterns are tried only
 * on the few lines that may match. It ignores case and blanks and carries on across lines, which finds a literal that
 * was wrapped. It may report one that is not there, but misses none. */
#pragma once

#include "base/str.h"

#include <stdint.h>

enum { PREFILTER_KEY_LIMIT = 1024 };

typedef struct {
    const char *text;
    unsigned key; /* below PREFILTER_KEY_LIMIT */
} Literal;
typedef VEC(Literal) LiteralList;

typedef struct {
    uint64_t bits[PREFILTER_KEY_LIMIT / 64];
} KeySet;

typedef struct Prefilter Prefilter;

/* The search of one text, which may come in pieces. */
typedef struct {
    const Prefilter *filter;
    unsigned state;
    KeySet disabled;
} LiteralSearch;

const Prefilter *prefilter_new(Arena *arena, LiteralList literals);
/* Adds to `found` the keys of the literals that end in this text, and says whether there were any. */
bool prefilter_feed(LiteralSearch *search, const char *text, size_t length, KeySet *found);
/* Stops reporting a key. */
void prefilter_disable(LiteralSearch *search, unsigned key);
