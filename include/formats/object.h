/* A small object file that is made without a compiler. */
#pragma once

#include "base/str.h"

/* For this processor. It defines a weak `main` that cannot run, and refers to the `needed` symbols. Its `comments` are
 * copied to whatever is linked from it. */
Buf object_without_code(Arena *arena, StrList needed, StrList comments);
