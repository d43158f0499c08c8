#include "project/source/cmake_syntax.h"

#include "project/source/scan.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const char *at;
    int line;
} Cursor;

static void advance(Cursor *cursor, const char *to)
{
    for (; cursor->at < to; cursor->at++)
        cursor->line += *cursor->at == '\n';
}

/* The end of a [=[bracket]=] that starts here, or NULL. */
static const char *bracket_end(Arena *arena, const char *at)
{
    const size_t equals = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[equals + 1] != '[')
        return NULL;
    const char *end = str_after(at, str_format(arena, "]%.*s]", (int)equals, at + 1));
    return end ? end : at + strlen(at);
}

static void skip_space_and_comments(Cursor *cursor)
{
    while (advance(cursor, cursor->at + strspn(cursor->at, " \t\n")), *cursor->at == '#') {
        const char *end = bracket_end(cursor->arena, cursor->at + 1);
        advance(cursor, end ? end : strchrnul(cursor->at, '\n'));
    }
}

static const char *argument_end(const char *at)
{
    for (bool quoted = false; *at && (quoted || !strchr(" \t\n()#", *at)); at++) {
        quoted ^= *at == '"';
        at += *at == '\\' && at[1];
    }
    return at;
}

static StrList read_arguments(Cursor *cursor)
{
    Arena *arena = cursor->arena;
    StrList arguments = {0};
    for (int depth = 0; skip_space_and_comments(cursor), *cursor->at;) {
        if (*cursor->at == '(' || *cursor->at == ')') {
            depth += *cursor->at++ == '(' ? 1 : -1;
            if (!depth)
                break;
            continue;
        }
        const char *bracket = bracket_end(arena, cursor->at), *end = bracket ? bracket : argument_end(cursor->at);
        strlist_push(arena, &arguments, bracket ? UNKNOWN : str_slice(arena, cursor->at, (size_t)(end - cursor->at)));
        advance(cursor, end);
    }
    return arguments;
}

CmakeCalls cmake_calls(Arena *arena, const char *text)
{
    CmakeCalls calls = {0};
    for (Cursor cursor = {arena, text, 1}; skip_space_and_comments(&cursor), *cursor.at;) {
        const size_t length = strcspn(cursor.at, " \t\n(");
        CmakeCall call = {.name = str_lower(arena, str_slice(arena, cursor.at, length)), .line = cursor.line};
        cursor.at += length + strspn(cursor.at + length, " \t");
        if (*cursor.at != '(')
            continue;
        call.arguments = read_arguments(&cursor);
        VEC_PUSH(arena, &calls, call);
    }
    return calls;
}
