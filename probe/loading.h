/* What loading a linked file would give. A Python extension gets PyTorch's libraries from `import torch`. */
#pragma once

#include "probe/inspection.h"

typedef struct Loading Loading;

Loading *loading_new(Arena *arena, const InspectionJob *job);
void loading_close(Loading *loading);
/* The job's Python, which is asked at the first call. */
const Python *loading_python(Loading *loading);
/* Fills in the file's libraries, its PyTorch and its undefined symbols. */
void loading_resolve(Loading *loading, InspectedFile *file);
