#include "base/str.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

const char *str_vformat(Arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length < 0)
        return "";
    char *text = arena_alloc(arena, (size_t)length + 1);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

const char *str_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = str_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

const char *str_slice(Arena *arena, const char *start, size_t length)
{
    return memcpy(arena_alloc(arena, length + 1), start, length);
}

const char *str_copy(Arena *arena, const char *text)
{
    return text ? str_slice(arena, text, strlen(text)) : NULL;
}

const char *str_trim(Arena *arena, const char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    return str_slice(arena, text, length);
}

const char *str_lower(Arena *arena, const char *text)
{
    char *lower = arena_alloc(arena, strlen(text) + 1);
    for (size_t i = 0; text[i]; i++)
        lower[i] = (char)tolower((unsigned char)text[i]);
    return lower;
}

const char *str_replace(Arena *arena, const char *text, const char *from, const char *to)
{
    Buf result = {.arena = arena};
    for (const char *found; *from && (found = strstr(text, from)); text = found + strlen(from)) {
        buf_append(&result, text, (size_t)(found - text));
        buf_add(&result, to);
    }
    buf_add(&result, text);
    return buf_text(&result);
}

bool str_is_empty(const char *text)
{
    return !text || !*text;
}

bool str_equal(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

bool str_starts(const char *text, const char *prefix)
{
    return text && prefix && strncmp(text, prefix, strlen(prefix)) == 0;
}

bool str_ends(const char *text, const char *suffix)
{
    return text && suffix && strlen(text) >= strlen(suffix) && str_equal(text + strlen(text) - strlen(suffix), suffix);
}

bool str_contains(const char *text, const char *part)
{
    return text && part && strstr(text, part);
}

bool str_fits(const char *text, const char *patterns)
{
    char pattern[128];
    for (size_t length; text && *patterns; patterns += length + (patterns[length] == ' ')) {
        length = strcspn(patterns, " ");
        /* Most patterns start with a plain character, which settles them. */
        if (*patterns != *text && !strchr("*?[\\ ", *patterns))
            continue;
        snprintf(pattern, sizeof pattern, "%.*s", (int)length, patterns);
        if (fnmatch(pattern, text, 0) == 0)
            return true;
    }
    return false;
}

const char *str_after(const char *text, const char *marker)
{
    const char *found = text ? strstr(text, marker) : NULL;
    return found ? found + strlen(marker) : NULL;
}

const char *str_line_with(Arena *arena, const char *text, const char *part)
{
    const char *start = text ? strstr(text, part) : NULL;
    if (!start)
        return NULL;
    while (start > text && start[-1] != '\n')
        start--;
    return str_trim(arena, str_slice(arena, start, strcspn(start, "\n")));
}

static const char *capture_in_line(Arena *arena, const char *line, size_t length, const pcre2_code *code,
                                   pcre2_match_data *match)
{
    if (pcre2_match(code, (PCRE2_SPTR)line, length, 0, 0, match, NULL) < 0)
        return NULL;
    const PCRE2_SIZE *offsets = pcre2_get_ovector_pointer(match);
    if (pcre2_get_ovector_count(match) > 1 && offsets[2] != PCRE2_UNSET)
        offsets += 2;
    return str_slice(arena, line + offsets[0], offsets[1] - offsets[0]);
}

const char *str_capture(Arena *arena, const char *text, const char *pattern)
{
    if (!text)
        return NULL;
    int status;
    PCRE2_SIZE offset;
    /* With these options a carriage return is an ordinary character, however the library was configured. */
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, PCRE2_DOTALL | PCRE2_DOLLAR_ENDONLY,
                                     &status, &offset, NULL);
    pcre2_match_data *match = code ? pcre2_match_data_create_from_pattern(code, NULL) : NULL;
    const char *captured = NULL;
    for (const char *line = text; match && line && !captured; line = str_after(line, "\n"))
        captured = capture_in_line(arena, line, strcspn(line, "\n"), code, match);
    pcre2_match_data_free(match);
    pcre2_code_free(code);
    return captured;
}

bool str_to_long(const char *text, long lowest, long highest, long *value)
{
    if (str_is_empty(text))
        return false;
    char *end;
    errno = 0;
    const long number = strtol(text, &end, 10);
    if (errno || *end || number < lowest || number > highest)
        return false;
    *value = number;
    return true;
}

static size_t edit_distance(const char *a, const char *b)
{
    enum { LONGEST = 64 };
    size_t row[LONGEST + 1];
    const size_t a_length = strnlen(a, LONGEST), b_length = strnlen(b, LONGEST);
    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b_length; j++) {
            const size_t replaced = diagonal + (tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]));
            const size_t shifted = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = replaced < shifted ? replaced : shifted;
        }
    }
    return row[b_length];
}

const char *str_nearest(const char *word, StrList choices)
{
    const char *best = NULL;
    size_t best_distance = 0;
    const bool has_stem = strlen(word) > 2;
    VEC_EACH (choice, choices) {
        /* A prefix is nearer than any misspelling: "mod" suggests "module". */
        const bool same_stem = has_stem && strncmp(word, *choice, strnlen(*choice, strlen(word))) == 0;
        const size_t distance = edit_distance(word, *choice) + (same_stem ? 0 : 100);
        if (!best || distance < best_distance) {
            best = *choice;
            best_distance = distance;
        }
    }
    return best;
}

void buf_append(Buf *buf, const char *bytes, size_t length)
{
    if (!buf->data || buf->length + length >= buf->capacity) {
        buf->capacity = buf->length * 2 + length + 32;
        char *larger = arena_alloc(buf->arena, buf->capacity);
        buf->data = buf->data ? memcpy(larger, buf->data, buf->length) : larger;
    }
    memcpy(buf->data + buf->length, bytes, length);
    buf->length += length;
    buf->data[buf->length] = '\0';
}

void buf_add(Buf *buf, const char *text)
{
    buf_append(buf, text, strlen(text));
}

void buf_add_char(Buf *buf, char character)
{
    buf_append(buf, &character, 1);
}

void buf_format(Buf *buf, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buf_add(buf, str_vformat(buf->arena, format, arguments));
    va_end(arguments);
}

const char *buf_text(const Buf *buf)
{
    return buf->data ? buf->data : "";
}
