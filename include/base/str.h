/* Immutable strings, lists of them and a text buffer, all owned by an arena.
 * The predicates take NULL as "no text", which matches nothing. */
#pragma once

#include "base/arena.h"

#include <stdarg.h>

typedef VEC(const char *) StrList;

/* Start with `Buf buf = {.arena = arena}`. */
typedef struct {
    Arena *arena;
    char *data;
    size_t length, capacity;
} Buf;

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

const char *str_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
const char *str_vformat(Arena *arena, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));
const char *str_slice(Arena *arena, const char *start, size_t length);
const char *str_copy(Arena *arena, const char *text);
const char *str_trim(Arena *arena, const char *text);
const char *str_lower(Arena *arena, const char *text);
const char *str_replace(Arena *arena, const char *text, const char *from, const char *to);

bool str_is_empty(const char *text);
bool str_equal(const char *a, const char *b);
bool str_starts(const char *text, const char *prefix);
bool str_ends(const char *text, const char *suffix);
bool str_contains(const char *text, const char *part);
/* Whether the text fits one of some wildcard patterns that have spaces between them, as in "gcc gcc-* *-gcc". */
bool str_fits(const char *text, const char *patterns);
/* What follows the first `marker`, or NULL. */
const char *str_after(const char *text, const char *marker);
/* The first whole line that holds `part`, or NULL. */
const char *str_line_with(Arena *arena, const char *text, const char *part);
/* The first group of a PCRE2 expression (the whole match when it has none), or NULL. Each line is matched by itself,
 * so ^ and $ are a line's ends, and [^x]* stops at the end of its line. */
const char *str_capture(Arena *arena, const char *text, const char *pattern);
/* A whole decimal number within the bounds. */
bool str_to_long(const char *text, long lowest, long highest, long *value);
/* The choice with the fewest edits from `word`. */
const char *str_nearest(const char *word, StrList choices);

#define STRLIST(arena, ...) strlist_from(arena, (const char *const[]){__VA_ARGS__, NULL})
#define STRLIST_ADD(arena, list, ...) strlist_extend(arena, list, STRLIST(arena, __VA_ARGS__))
/* Copies up to the first NULL. */
StrList strlist_from(Arena *arena, const char *const *items);
StrList strlist_copy(Arena *arena, StrList list);
void strlist_push(Arena *arena, StrList *list, const char *item);
void strlist_push_new(Arena *arena, StrList *list, const char *item);
void strlist_extend(Arena *arena, StrList *list, StrList more);
bool strlist_has(StrList list, const char *item);
bool strlist_has_all(StrList list, StrList wanted);
/* Numbers within the names sort by value. */
void strlist_sort(StrList *list);
const char *strlist_join(Arena *arena, StrList list, const char *separator);
/* Splits at any of the separators and drops empty pieces. */
StrList str_split(Arena *arena, const char *text, const char *separators);
/* Splits at one separator and keeps empty pieces, so that joining gives the text back. */
StrList str_fields(Arena *arena, const char *text, char separator);

void buf_append(Buf *buf, const char *bytes, size_t length);
void buf_add(Buf *buf, const char *text);
void buf_add_char(Buf *buf, char character);
void buf_format(Buf *buf, const char *format, ...) PRINTF_LIKE(2);
/* Never NULL. */
const char *buf_text(const Buf *buf);
