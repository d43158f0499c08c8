/* An object file's symbols, and a small object that is made without a compiler. */
#pragma once

#include "base/str.h"

typedef struct {
    StrList defined, needed; /* a weak reference is no need */
} ObjectSymbols;

/* None for any other kind of file. */
ObjectSymbols object_symbols(Arena *arena, const char *path);
/* For this processor. It defines a weak `main` that cannot run, and refers to the `needed` symbols. Its `comments` are
 * copied to whatever is linked from it. */
Buf object_without_code(Arena *arena, StrList needed, StrList comments);
