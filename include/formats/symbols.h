/* The dynamic symbols of a linked file, by name alone: their versions are not compared. */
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
