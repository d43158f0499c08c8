/* The architectures that a build asks of nvcc. */
#pragma once

#include "project/source/scan.h"

/* Those that -gencode, -arch and -code name among a command's words. Unknown words name none. */
ArchList gencode_in_flags(Arena *arena, StrList words);
/* Whether the number of an architecture stands in `text`, and is no part of a longer one. */
bool gencode_is_mentioned(const char *text, Arch arch);
/* Lists from one place are merged. */
void gencode_record(Scan *scan, Arch arch, SourcePlace place, Certainty certainty);
