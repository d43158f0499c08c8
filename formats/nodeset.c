#include "formats/nodeset.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NUMBER = 18, NUMBERS_TRIED = 4 };

/* A name cut around one of its numbers. Without one, the prefix is the whole name. */
typedef struct {
    const char *prefix, *digits, *suffix;
} Parts;

/* Cuts at the last number but `skipped`: n07-ib0 is cut at 0, or with one skipped at 07. A name with too few numbers is
 * cut at its first. */
static Parts cut(Arena *arena, const char *name, int skipped)
{
    size_t start = 0, end = 0;
    for (size_t i = strlen(name); i > 0 && skipped >= 0; i--) {
        if (!isdigit((unsigned char)name[i - 1]))
            continue;
        end = isdigit((unsigned char)name[i]) ? end : i;
        start = i - 1;
        skipped -= !start || !isdigit((unsigned char)name[start - 1]);
    }
    if (start == end || end - start > LONGEST_NUMBER)
        return (Parts){name, "", ""};
    return (Parts){str_slice(arena, name, start), str_slice(arena, name + start, end - start), name + end};
}

static int compare_patterns(const Parts *a, const Parts *b)
{
    int order = strverscmp(a->prefix, b->prefix);
    order = order ? order : (*a->digits != '\0') - (*b->digits != '\0');
    return order ? order : strverscmp(a->suffix, b->suffix);
}

static int compare_parts(const void *first, const void *second)
{
    const Parts *a = first, *b = second;
    int order = compare_patterns(a, b);
    order = order ? order : (int)strlen(a->digits) - (int)strlen(b->digits);
    return order ? order : strcmp(a->digits, b->digits);
}

/* A range keeps its padding: 09 is followed by 10, and 9 by 10, but 9 not by 010. */
static bool follows(const char *digits, const char *previous)
{
    return strtoll(digits, NULL, 10) == strtoll(previous, NULL, 10) + 1 &&
           (strlen(digits) == strlen(previous) || *digits != '0');
}

static void add_pattern(Buf *text, const Parts *parts, size_t count)
{
    const bool several = count > 1 && *parts->digits;
    buf_format(text, "%s%s%s", text->length ? "," : "", parts->prefix, several ? "[" : "");
    for (size_t first = 0, last; first < count; first = last + 1) {
        for (last = first; last + 1 < count && follows(parts[last + 1].digits, parts[last].digits);)
            last++;
        buf_format(text, "%s%s", first && several ? "," : "", parts[first].digits);
        if (last > first)
            buf_format(text, "-%s", parts[last].digits);
    }
    /* Before 23.11 Slurm takes text after a range only if another ends the name, as in r[1-2]n[1]. */
    const Parts last = cut(text->arena, parts->suffix, 0);
    if (several && *last.digits && !*last.suffix)
        buf_format(text, "]%s[%s]", last.prefix, last.digits);
    else
        buf_format(text, "%s%s", several ? "]" : "", parts->suffix);
}

static const char *fold_at(Arena *arena, StrList names, int skipped)
{
    Parts *parts = arena_alloc(arena, names.count * sizeof *parts);
    for (size_t i = 0; i < names.count; i++)
        parts[i] = cut(arena, names.items[i], skipped);
    qsort(parts, names.count, sizeof *parts, compare_parts);
    Buf text = {.arena = arena};
    for (size_t first = 0, end; first < names.count; first = end) {
        for (end = first + 1; end < names.count && compare_patterns(&parts[first], &parts[end]) == 0;)
            end++;
        add_pattern(&text, parts + first, end - first);
    }
    return buf_text(&text);
}

/* In n07-ib0 the number that counts is not the last, so each is tried and the shortest text wins. */
const char *nodeset_fold(Arena *arena, StrList names)
{
    Arena *scratch = arena_new();
    const char *best = fold_at(scratch, names, 0);
    for (int skipped = 1; skipped < NUMBERS_TRIED && names.count > 1; skipped++) {
        const char *folded = fold_at(scratch, names, skipped);
        best = strlen(folded) < strlen(best) ? folded : best;
    }
    best = str_copy(arena, best);
    arena_free(scratch);
    return best;
}
