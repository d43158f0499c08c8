/* Dotted version numbers. The zero value is an unknown version. */
#pragma once

#include "base/arena.h"

typedef struct {
    int major, minor, patch;
    int parts; /* how many of the three were given */
} Version;

/* Reads the number that `text` starts with. NULL and other text give the unknown version. */
Version version_parse(const char *text);
Version version_of(int major, int minor);
bool version_is_known(Version version);
/* Compares the parts that both have, so 12.4 equals 12.4.131. */
int version_compare(Version a, Version b);
/* One that is unknown does not count. */
Version version_lower(Version a, Version b);
/* Whether both are known and differ in major or minor. */
bool version_release_differs(Version a, Version b);
/* Both give NULL when unknown. The release is major.minor. */
const char *version_text(Arena *arena, Version version);
const char *version_release(Arena *arena, Version version);
