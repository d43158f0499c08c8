#include "search/rehearsal/stand_in.h"

#include "base/file.h"
#include "formats/object.h"

#include <string.h>

#define MARK "cucanary left out:"

static StrList comments_for(Arena *arena, StrList sources)
{
    StrList comments = STRLIST(arena, MARK);
    VEC_EACH (source, sources)
        strlist_push(arena, &comments, str_format(arena, MARK "%s", *source));
    return comments;
}

Buf stand_in_object(Arena *arena, StrList sources, StrList needed)
{
    return object_without_code(arena, needed, comments_for(arena, sources));
}

/* The first member is the index: one symbol, of the member at byte 82. A library such as gtest_main has `main`. */
Buf stand_in_archive(Arena *arena, StrList sources)
{
    static const char header[] = "%-16s0           0     0     644     %-10zu`\n";
    static const char index[] = "\0\0\0\1\0\0\0\x52main\0";
    const Buf object = stand_in_object(arena, sources, (StrList){0});
    Buf archive = {arena};
    buf_add(&archive, "!<arch>\n");
    buf_format(&archive, header, "/", sizeof index);
    buf_append(&archive, index, sizeof index);
    buf_format(&archive, header, "stand-in.o/", object.length);
    buf_append(&archive, object.data, object.length);
    return archive;
}

void stand_in_set_sources(Buf *program, StrList sources)
{
    char *end = program->data + program->length;
    for (char *at = program->data; (at = memmem(at, (size_t)(end - at), MARK, strlen(MARK)));)
        *at = ' ';
    const StrList comments = comments_for(program->arena, sources);
    VEC_EACH (comment, comments)
        buf_append(program, *comment, strlen(*comment) + 1);
}

bool stand_in_sources(Arena *arena, LayerFile file, StrList *sources)
{
    enum { MOST_SOURCES = 64, LARGEST_READ = 64 << 20 };
    if (!file.stored || !file.is_own || !file_find_text(arena, file.stored, MARK))
        return false;
    size_t size = 0;
    const char *bytes = sources->count < MOST_SOURCES ? file_read(arena, file.stored, LARGEST_READ, &size, NULL) : NULL;
    for (const char *at = bytes;
         at && sources->count < MOST_SOURCES && (at = memmem(at, size - (size_t)(at - bytes), MARK "/", sizeof MARK));
         at++)
        strlist_push_new(arena, sources, at + strlen(MARK));
    return true;
}
