/* Text that crosses a boundary: from a file's bytes, or to a shell, a terminal or a JSON string.
 * Whatever goes in stays text. */
#pragma once

#include "base/str.h"

/* One word for sh or csh, quoted only when it needs to be. */
const char *text_shell_word(Arena *arena, const char *word);
const char *text_shell_line(Arena *arena, StrList words);
/* Splits as sh would, honouring quotes and backslashes. Expands nothing. */
StrList text_shell_split(Arena *arena, const char *line);

/* Bytes are UTF-8, unless they start with the byte order mark of UTF-16. Decoding gives valid UTF-8 without the mark,
 * in which invalid bytes have become U+FFFD. So one byte can grow to TEXT_GROWTH bytes. */
enum { TEXT_GROWTH = 3, TEXT_LONGEST_CHARACTER = 4 };

typedef enum { TEXT_UNREAD, TEXT_UTF8, TEXT_UTF16_LITTLE, TEXT_UTF16_BIG } TextEncoding;

/* For one stream. Start with `TextDecoder decoder = {0}`. */
typedef struct {
    TextEncoding encoding;
    size_t left; /* bytes at the end of the latest block that may be part of a character: start the next with them */
} TextDecoder;

/* Writes up to TEXT_GROWTH * size bytes to `text`, and returns how many. With `last`, no bytes are held back. */
size_t text_decode_block(TextDecoder *decoder, const char *bytes, size_t size, bool last, char *text);
/* A whole file. The result ends in a NUL, which `length` does not count, and may hold others. */
const char *text_decode(Arena *arena, const char *bytes, size_t size, size_t *length);
/* A name or a message, which has no byte order mark. Invalid bytes become U+FFFD. */
const char *text_valid_utf8(Arena *arena, const char *text);
/* Valid UTF-8 with every control character, newline included, shown as \xNN. */
const char *text_printable(Arena *arena, const char *text);
/* At most `limit` bytes, cut between characters and marked with "...". */
const char *text_shorten(Arena *arena, const char *text, size_t limit);

/* As str_replace, but not inside a longer name: /opt/a is replaced in /opt/a/bin, and not in /opt/ab. */
const char *text_replace_name(Arena *arena, const char *text, const char *from, const char *to);

/* Lower-case hexadecimal. */
const char *text_sha256(Arena *arena, const char *text);
/* A unified diff of one hunk, or "" for equal texts. A NULL text is an absent file. */
const char *text_diff(Arena *arena, const char *path, const char *before, const char *after);
