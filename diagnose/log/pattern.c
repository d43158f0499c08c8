#include "diagnose/log/pattern.h"

#include "diagnose/log/literals.h"

#include <string.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum { USES_BEFORE_JIT = 50, MATCH_LIMIT = 200000, GROUP_LIMIT = 32 };

struct PatternPool {
    Arena *arena;
    const Node *words;
    pcre2_match_data *data;
    pcre2_match_context *context;
    VEC(Pattern *) patterns;
};

struct Pattern {
    PatternPool *pool;
    const char *source;
    bool whole, jitted;
    pcre2_code *code;
    int subject_group;
    unsigned long uses;
    Pattern *next; /* the next alternative, from pattern_new_test */
};

PatternPool *pattern_pool_new(Arena *arena, const Node *words)
{
    PatternPool *pool = ARENA_NEW(arena, PatternPool);
    *pool = (PatternPool){arena, words, pcre2_match_data_create(GROUP_LIMIT, NULL), pcre2_match_context_create(NULL)};
    if (pool->context)
        pcre2_set_match_limit(pool->context, MATCH_LIMIT);
    return pool;
}

static void expand(const PatternPool *pool, const char *source, Buf *out)
{
    while (*source) {
        const size_t run = strcspn(source, "{\n");
        buf_append(out, source, run);
        source += run;
        if (*source == '\n') {
            buf_add(out, *++source ? "|" : "");
        } else if (*source) {
            const size_t name = strspn(++source, "abcdefghijklmnopqrstuvwxyz-");
            const char *word = name ? node_text(pool->words, str_slice(pool->arena, source, name)) : NULL;
            buf_add(out, word ? "(?|" : "{");
            if (word) {
                expand(pool, word, out);
                buf_add_char(out, ')');
                source += name + 1;
            }
        }
    }
}

Pattern *pattern_new(PatternPool *pool, const char *source, bool whole)
{
    Buf expanded = {.arena = pool->arena};
    buf_add(&expanded, "(?|");
    expand(pool, source, &expanded);
    buf_add(&expanded, whole ? ")$" : ")");
    Pattern *pattern = ARENA_NEW(pool->arena, Pattern);
    *pattern = (Pattern){.pool = pool, .source = buf_text(&expanded), .whole = whole};
    VEC_PUSH(pool->arena, &pool->patterns, pattern);
    return pattern;
}

Pattern *pattern_new_test(PatternPool *pool, const char *source)
{
    Pattern *first = NULL, **last = &first;
    const StrList lines = str_split(pool->arena, source, "\n");
    VEC_EACH (line, lines) {
        *last = pattern_new(pool, *line, false);
        last = &(*last)->next;
    }
    return first;
}

/* Returns what is wrong with it, or NULL. */
static const char *compile(Pattern *pattern)
{
    int status = 0;
    PCRE2_SIZE offset = 0;
    const uint32_t options = PCRE2_NO_AUTO_CAPTURE | (pattern->whole ? PCRE2_ANCHORED : PCRE2_CASELESS);
    pattern->code = pcre2_compile((PCRE2_SPTR)pattern->source, PCRE2_ZERO_TERMINATED, options, &status, &offset, NULL);
    if (!pattern->code) {
        PCRE2_UCHAR complaint[256];
        pcre2_get_error_message(status, complaint, sizeof complaint);
        return str_format(pattern->pool->arena, "%s at %zu in %s", (const char *)complaint, offset, pattern->source);
    }
    pattern->subject_group = pcre2_substring_number_from_name(pattern->code, (PCRE2_SPTR) "it");
    return NULL;
}

const char *pattern_pool_check(PatternPool *pool)
{
    VEC_EACH (pattern, pool->patterns) {
        const char *complaint = (*pattern)->code ? NULL : compile(*pattern);
        if (complaint)
            return complaint;
        const char *word = str_capture(pool->arena, (*pattern)->source, "\\{[a-z-]+\\}");
        if (word)
            return str_format(pool->arena, "unknown word %s", word);
    }
    return NULL;
}

bool pattern_find(Pattern *pattern, const char *text, size_t length, PatternMatch *match)
{
    if (!pattern->code && compile(pattern))
        return false;
    if (++pattern->uses == USES_BEFORE_JIT) /* where the system forbids it, the interpreter carries on */
        pattern->jitted = pcre2_jit_compile(pattern->code, PCRE2_JIT_COMPLETE) == 0;
    const PatternPool *pool = pattern->pool;
    const int groups = (pattern->jitted ? pcre2_jit_match : pcre2_match)(pattern->code, (PCRE2_SPTR)text, length, 0, 0,
                                                                         pool->data, pool->context);
    if (groups <= 0)
        return pattern->next && pattern_find(pattern->next, text, length, match);
    if (!match)
        return true;
    const PCRE2_SIZE *offsets = pcre2_get_ovector_pointer(pool->data);
    *match = (PatternMatch){offsets[0], offsets[1], 0, 0};
    const int subject = pattern->subject_group;
    if (subject > 0 && subject < groups && offsets[2 * subject] != PCRE2_UNSET) {
        match->subject_start = offsets[2 * subject];
        match->subject_end = offsets[2 * subject + 1];
    }
    return true;
}

StrList pattern_literals(const Pattern *pattern)
{
    return literals_required(pattern->pool->arena, pattern->source);
}
