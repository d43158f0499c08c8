/* An object from an earlier build may be the very reason why a link fails, and then must not give way to a stand-in. */
#pragma once

#include "base/str.h"

/* It is cut short, is for another processor, or lacks the -fPIC that a shared library needs. */
bool linker_refuses_object(Arena *arena, const char *path, bool for_shared_library);
