#include "diagnose/log/names.h"

#include "diagnose/log/errors.h"
#include "diagnose/name_releases.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { WORD_LIMIT = 48, WORD_SIZE = 96 };

typedef struct {
    char items[WORD_LIMIT][WORD_SIZE];
    size_t count;
} Words;

Table names_open(void)
{
    return table_open("diagnose/tables/cuda-names.tsv");
}

/* The headers turn cuCtxCreate into cuCtxCreate_v4, and CUuuid is a struct CUuuid_st. */
static size_t without_suffix(const char *word, size_t length)
{
    if (length > 3 && !strncmp(word + length - 3, "_st", 3))
        length -= 3;
    const bool versioned =
        length > 3 && !strncmp(word + length - 3, "_v", 2) && isdigit((unsigned char)word[length - 1]);
    return versioned ? length - 3 : length;
}

static void split(const char *text, Words *words)
{
    for (words->count = 0; *text && words->count < WORD_LIMIT;) {
        size_t length = 0;
        while (isalnum((unsigned char)text[length]) || text[length] == '_')
            length++;
        length += length && !strcmp(text + length, ".h") ? 2 : 0;
        if (length && length < WORD_SIZE)
            copy_bounded(words->items[words->count++], WORD_SIZE, text, without_suffix(text, length));
        text += length ? length : 1;
    }
}

static bool has_history(const Row *row, Lookup lookup)
{
    if (lookup == LOOKUP_CHANGED)
        return *row->fields[NAME_CHANGED];
    return lookup == (*row->fields[NAME_LAST] ? LOOKUP_REMOVED : *row->fields[NAME_FIRST] ? LOOKUP_ADDED : LOOKUP_KEPT);
}

static bool find_member(Table names, const Words *words, const char *structure, Row *row)
{
    for (size_t i = 0; i < words->count; i++) {
        char key[2 * WORD_SIZE];
        snprintf(key, sizeof key, "%s.%s", structure, words->items[i]);
        if (table_find(names, key, row))
            return true;
    }
    return false;
}

bool names_find(Table names, const char *text, Lookup lookup, Row *row)
{
    Words words;
    split(text, &words);
    if (lookup == LOOKUP_ABSENT) {
        const bool absent = words.count == 1 && !table_find(names, words.items[0], row);
        *row = (Row){0};
        return absent && snprintf(row->fields[NAME_KEY], TABLE_FIELD_SIZE, "%s", words.items[0]) > 0;
    }
    for (size_t i = 0; i < words.count; i++) {
        if (!table_find(names, words.items[i], row))
            continue;
        if (lookup != LOOKUP_CHANGED && find_member(names, &words, words.items[i], row))
            return has_history(row, lookup);
        if (has_history(row, lookup))
            return true;
    }
    return false;
}

ReleaseRange name_releases(const char *name)
{
    Row row;
    if (!table_find(names_open(), name, &row) && !names_find(names_open(), name, LOOKUP_REMOVED, &row))
        return (ReleaseRange){0};
    return (ReleaseRange){version_parse(row.fields[NAME_FIRST]), version_parse(row.fields[NAME_LAST])};
}

const char *names_history(Arena *arena, const Row *row, Lookup lookup)
{
    const char *name = str_ends(row->fields[NAME_KEY], ".h") ? row->fields[NAME_KEY]
                                                             : str_replace(arena, row->fields[NAME_KEY], ".", "::");
    const char *first = row->fields[NAME_FIRST], *last = row->fields[NAME_LAST];
    if (lookup == LOOKUP_CHANGED)
        return str_format(arena, "CUDA %s changed the parameters of %s", row->fields[NAME_CHANGED],
                          *row->fields[NAME_FUNCTION] ? str_format(arena, "functions such as %s, which now take %s",
                                                                   row->fields[NAME_FUNCTION], name)
                                                      : name);
    if (*last)
        return *first ? str_format(arena, "%s is only in CUDA %s to %s", name, first, last)
                      : str_format(arena, "%s is in CUDA up to %s, and in no later release", name, last);
    return *first ? str_format(arena, "%s is in CUDA %s and later", name, first)
                  : str_format(arena, "%s is in CUDA 11.8 and in every later release", name);
}
