/* A PCRE2 expression from the catalogue. It is compiled when first used, since a log needs few of them. */
#pragma once

#include "base/yaml.h"

typedef struct Pattern Pattern;
typedef struct PatternPool PatternPool;

typedef struct {
    size_t start, end;
    size_t subject_start, subject_end; /* the group named "it", or empty */
} PatternMatch;

/* `words` maps names to expressions, which patterns use as {name}. */
PatternPool *pattern_pool_new(Arena *arena, const Node *words);
/* For tests: the first complaint from compiling every pattern, or NULL. */
const char *pattern_pool_check(PatternPool *pool);

/* Each line of `source` is an alternative. Case is ignored unless the pattern must match the `whole` text. */
Pattern *pattern_new(PatternPool *pool, const char *source, bool whole);
/* The same, where it does not matter which alternative matches first. Each is compiled alone, which is several times
 * faster: in "^a|b" PCRE2 tries ^a at every byte. */
Pattern *pattern_new_test(PatternPool *pool, const char *source);
/* `match` may be NULL. */
bool pattern_find(Pattern *pattern, const char *text, size_t length, PatternMatch *match);
/* Literals, without their blanks, of which every match holds at least one. Empty when none can be told. */
StrList pattern_literals(const Pattern *pattern);
