/* The objects that stand in for those of a real build, and whatever is made of them. Each names the sources that it
 * lacks in its comments, so it is still known after `ar`, a link, `strip` or `cp`. */
#pragma once

#include "run/interception.h"

/* `needed` are symbols that a link must find. */
Buf stand_in_object(Arena *arena, StrList sources, StrList needed);
Buf stand_in_archive(Arena *arena, StrList sources);
/* Another program's bytes, which then lack these sources in place of its own. */
void stand_in_set_sources(Buf *program, StrList sources);
/* Adds the sources that a file lacks, up to a few dozen. Returns whether it has a stand-in in it. */
bool stand_in_sources(Arena *arena, LayerFile file, StrList *sources);
