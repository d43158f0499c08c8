/* Splits the text of a CMake file into commands. */
#pragma once

#include "base/str.h"

typedef struct {
    const char *name;  /* in lower case */
    StrList arguments; /* as written, with quotes and ${...}, and without inner parentheses. [[text]] is UNKNOWN */
    int line;
} CmakeCall;
typedef VEC(CmakeCall) CmakeCalls;

CmakeCalls cmake_calls(Arena *arena, const char *text);
