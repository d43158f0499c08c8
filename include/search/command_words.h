/* The user's command with other options. It may be one program, or several inside `sh -c`. */
#pragma once

#include "search/change.h"

/* The words of all its programs, without their quotes. */
StrList command_all_words(Arena *arena, StrList argv);
/* Whether it gives options to this program itself: make, or cmake, meson or configure where they configure. */
bool command_runs(Arena *arena, StrList argv, const char *program);
/* Makes those of the changes that are CHANGE_ADD_OPTION and CHANGE_REPLACE_WORD. The rest of a script stays as typed.
 */
StrList command_with(Arena *arena, StrList argv, Changes changes);
