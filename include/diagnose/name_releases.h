/* Which releases have one of CUDA's names, by diagnose/tables/cuda-names.tsv. */
#pragma once

#include "formats/releases.h"

/* For a name such as cudaBindTexture or cudaDeviceProp::clockRate. An end that is open or not listed is unknown. */
ReleaseRange name_releases(const char *name);
