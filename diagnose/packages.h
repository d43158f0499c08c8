/* How to get what is missing. The first line of each answer is one that this user can type, and has all of it. Packages
 * are named by the machine's own records, or else by diagnose/tables/. */
#pragma once

#include "probe/observation.h"

/* Libraries go by their names for --require; one that ends in _static asks for the archives too. Where that takes
 * another toolkit, it is none after `newest`, which may be unknown. */
const char *packages_install_libraries(Arena *arena, const Facts *facts, StrList libraries, Version newest);
/* Another toolkit, with these libraries. An unknown release asks for the newest. */
const char *packages_get_toolkit(Arena *arena, const Facts *facts, Version release, StrList libraries);
/* g++ of that major version, or the newest for 0. */
const char *packages_get_compiler(Arena *arena, const Facts *facts, int major);
/* For a CMake package, a header or a -l name. NULL when the table does not know it. */
const char *packages_get_third_party(Arena *arena, const Facts *facts, const char *sought);
