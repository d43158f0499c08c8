/* An entry of the store as a fix. */
#pragma once

#include "fixups/fix.h"

/* Puts its programs, headers and libraries where builds look. Programs that are linked with it find its shared
 * libraries by an rpath. A toolkit must be the stack's nvcc too, and a compiler is nvcc's alone until `family` is set.
 */
Fix fix_of_store_entry(Arena *arena, const StoreEntry *entry, const Finding *finding);
/* The fix whose packages were fetched as this kind, or NULL. */
const Fix *fixes_fetched(Fixes fixes, WantKind kind);
/* Keeps the entries that a fix folder uses from being removed. */
void fixes_note_store_use(Arena *arena, Fixes fixes, const char *folder);
