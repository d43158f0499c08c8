/* The variables that name architectures, each read by the grammar of the program that reads it in a build. */
#pragma once

#include "base/version.h"
#include "formats/arch.h"

#define CMAKE_ARCH_VARIABLE "CUDAARCHS"
#define TORCH_ARCH_VARIABLE "TORCH_CUDA_ARCH_LIST"

typedef struct {
    const char *name, *entries; /* Ampere, and 8.0;8.6+PTX */
} TorchFamily;
typedef VEC(TorchFamily) TorchFamilies;

/* What differs between releases of PyTorch. The zero value accepts what any recent release would. */
typedef struct {
    StrList numbers; /* 8.0, 9.0a */
    TorchFamilies families;
    bool lacks_native;
} TorchDialect;

typedef struct {
    ArchRequest request;     /* empty when the value is refused */
    const char *refusal;     /* why, as in "'8.0,9.0' has a comma"; NULL for a value that is taken */
    const char *replacement; /* a refused value, respelt for CMake or PyTorch; NULL if its meaning is unclear */
} ArchSetting;

/* From the text of torch/utils/cpp_extension.py, which may be NULL. */
TorchDialect torch_dialect_read(Arena *arena, const char *source);

/* NULL and "" ask for nothing. */
ArchSetting arch_setting_for_cmake(Arena *arena, const char *value);
ArchSetting arch_setting_for_torch(Arena *arena, const char *value, const TorchDialect *dialect);
/* Why this release of CMake refuses a list that later ones take, or NULL. */
const char *arch_suffix_refusal(Arena *arena, ArchList list, Version cmake);
/* The value that asks CMake for this code, or NULL when that release would refuse it. */
const char *arch_list_for_cmake(Arena *arena, ArchList list, Version cmake);
/* The value that asks PyTorch for this code, or NULL if it cannot be spelt, as for sm_100f. PyTorch has no way to ask
 * for PTX without the cubin. */
const char *arch_list_for_torch(Arena *arena, ArchList list, const TorchDialect *dialect);
