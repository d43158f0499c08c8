/* The wheels have the headers of the driver's libraries, but nothing to link with where no driver is installed. */
#pragma once

#include "store/store.h"

/* Compiles a stub for each such header of a new entry, if there is a C compiler. Like NVIDIA's own, it has the driver's
 * soname, so a program loads the real library when it runs. */
void stubs_add(const Store *store, const StoreEntry *entry);
