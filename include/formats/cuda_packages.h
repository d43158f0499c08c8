/* The packages that hold each part of a toolkit and each CUDA library, from formats/tables/packages.tsv. */
#pragma once

#include "base/str.h"
#include "base/version.h"

/* conda-forge's first nvcc, and the first that came whole in wheels. */
enum { FIRST_CONDA_MAJOR = 12, FIRST_WHEEL_MAJOR = 13 };

/* In the order of the table's columns. */
typedef enum { PACKAGING_DEBIAN, PACKAGING_CONDA, PACKAGING_PIP, PACKAGING_NVIDIA_DEB, PACKAGING_NVIDIA_RPM } Packaging;

/* `part` is a row of the table. With "_static" after it, conda's package of the archives is added. Empty if none. */
StrList cuda_packages_of(Arena *arena, Packaging packaging, const char *part, Version release);
