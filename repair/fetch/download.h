/* Gets an entry of the store. It is downloaded only where that is allowed, after its size and licences were shown.
 * With NULL, the fetcher's `wanted` or `obstacle` says why. */
#pragma once

#include "repair/fetch.h"
#include "repair/fetch/window.h"

const StoreEntry *fetcher_get(Fetcher *fetcher, const Want *want);
const StoreEntry *fetcher_get_exact(Fetcher *fetcher, const Recipe *recipe);
/* The best release within the window. One that is in the store already comes first, though it may lack `libraries`. */
const StoreEntry *fetcher_get_toolkit(Fetcher *fetcher, const ReleaseWindow *window, StrList libraries);
