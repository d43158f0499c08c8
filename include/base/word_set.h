/* Finds any of thousands of words in one pass over a text, by the automaton of Aho and Corasick. */
#pragma once

#include "base/str.h"

typedef struct WordSet WordSet;

typedef struct {
    size_t start, end; /* offsets in the text */
    size_t word;       /* its place in the list; of equal words, the first */
} WordMatch;
typedef VEC(WordMatch) WordMatches;

/* No word may be empty. */
const WordSet *word_set_of(Arena *arena, StrList words);
/* For each place where words end, the longest of them. Matches may overlap. */
WordMatches word_set_find(Arena *arena, const WordSet *set, const char *text);
