/* One run at a time changes a store, on whichever node it is. Readers take no lock. */
#pragma once

#include "store/fetch.h"

/* Makes the store if need be, waits for as long as another run works in it, and clears what killed runs left. Returns a
 * descriptor to close, or -1. `progress` may be NULL. */
int store_lock(const Store *store, const FetchProgress *progress, Error *error);
/* The name of this run's mark in an entry that it makes. */
const char *store_lock_mark(Arena *arena);
