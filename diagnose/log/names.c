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

/* Leaves out inline namespaces, as in cuda::std::__4 and thrust::THRUST_200302_SM_520_NS. */
static void copy_namespace(char *to, size_t size, const char *quoted)
{
    size_t length = strcspn(quoted, ":'");
    while (str_starts(quoted + length, "::") && islower((unsigned char)quoted[length + 2]))
        length += 2 + strcspn(quoted + length + 2, ":'");
    copy_bounded(to, size, quoted, length);
}

/* Compilers quote a namespace and its member in either order. */
static bool find_qualified(Table names, const char *text, Row *row)
{
    const char *quoted[2] = {NULL, NULL};
    for (size_t i = 0; i < COUNT_OF(quoted) && text && (text = str_after(text, "'")); i++) {
        quoted[i] = text;
        text = str_after(text, "'");
    }
    for (size_t i = 0; i < COUNT_OF(quoted) && quoted[1]; i++) {
        char scope[WORD_SIZE], key[2 * WORD_SIZE];
        const char *member = quoted[1 - i];
        copy_namespace(scope, sizeof scope, quoted[i]);
        snprintf(key, sizeof key, "%s::%.*s", scope, (int)strcspn(member, "'"), member);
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
    /* A header such as thrust/optional.h, and a name such as cub::Sum, are rows as they stand. */
    if (lookup != LOOKUP_CHANGED && (table_find(names, text, row) || find_qualified(names, text, row)))
        return has_history(row, lookup);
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
    const char *name = str_fits(row->fields[NAME_KEY], "*.h *.cuh")
                           ? row->fields[NAME_KEY]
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
