/* The dynamic symbols of a linked file, and the global symbols of an object, by name alone: their versions are not
 * compared. */
#pragma once

#include "base/str.h"

#include <stdint.h>

/* Hashes, since one of PyTorch's libraries defines megabytes of names. */
typedef VEC(uint64_t) SymbolSet;

/* Those that another file must define. Weak ones are left out. */
StrList symbols_needed(Arena *arena, const char *path);
SymbolSet symbols_defined(Arena *arena, const char *path);
/* The names that the set lacks. The list is changed in place. */
StrList symbols_without(StrList names, SymbolSet set);

typedef struct {
    StrList defined, needed; /* a weak reference is no need */
} ObjectSymbols;

/* None for a file with no symbol table. */
ObjectSymbols object_symbols(Arena *arena, const char *path);
