#include "base/str.h"

#include <stdlib.h>
#include <string.h>

StrList strlist_from(Arena *arena, const char *const *items)
{
    StrList list = {0};
    for (; *items; items++)
        strlist_push(arena, &list, *items);
    return list;
}

StrList strlist_copy(Arena *arena, StrList list)
{
    StrList copy = {0};
    strlist_extend(arena, &copy, list);
    return copy;
}

void strlist_push(Arena *arena, StrList *list, const char *item)
{
    VEC_PUSH(arena, list, item);
}

void strlist_push_new(Arena *arena, StrList *list, const char *item)
{
    if (!strlist_has(*list, item))
        strlist_push(arena, list, item);
}

void strlist_extend(Arena *arena, StrList *list, StrList more)
{
    VEC_EACH (item, more)
        strlist_push(arena, list, *item);
}

bool strlist_has(StrList list, const char *item)
{
    VEC_EACH (present, list)
        if (str_equal(*present, item))
            return true;
    return false;
}

bool strlist_has_all(StrList list, StrList wanted)
{
    VEC_EACH (item, wanted)
        if (!strlist_has(list, *item))
            return false;
    return true;
}

static int compare_names(const void *a, const void *b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

void strlist_sort(StrList *list)
{
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_names);
}

const char *strlist_join(Arena *arena, StrList list, const char *separator)
{
    Buf joined = {.arena = arena};
    VEC_EACH (item, list) {
        if (item != list.items)
            buf_add(&joined, separator);
        buf_add(&joined, *item);
    }
    return buf_text(&joined);
}

StrList str_split(Arena *arena, const char *text, const char *separators)
{
    StrList pieces = {0};
    while (text && *(text += strspn(text, separators))) {
        const size_t length = strcspn(text, separators);
        strlist_push(arena, &pieces, str_slice(arena, text, length));
        text += length;
    }
    return pieces;
}

StrList str_fields(Arena *arena, const char *text, char separator)
{
    StrList pieces = {0};
    while (text) {
        const char *end = strchrnul(text, separator);
        strlist_push(arena, &pieces, str_slice(arena, text, (size_t)(end - text)));
        text = *end ? end + 1 : NULL;
    }
    return pieces;
}
