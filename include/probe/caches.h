/* ccache and sccache, where a link lets them pose as a compiler. */
#pragma once

#include "base/str.h"

bool program_is_cache(const char *path);
/* The cache that `path` really is, as ccache for /usr/lib/ccache/gcc; or NULL. */
const char *cache_posing_as(Arena *arena, const char *path, const char *search_path);
/* The real compiler that such a link starts: the next program of the same name on the path, or NULL. */
const char *program_behind_cache(Arena *arena, const char *link, const char *search_path);
