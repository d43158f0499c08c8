/* The result of a canary: a small program that the user's real tools build. probe/canary/ runs them. */
#pragma once

#include "formats/arch.h"
#include "run/process.h"

typedef enum {
    CANARY_NONE,
    CANARY_NVCC,
    CANARY_NVCC_CACHE,
    CANARY_TMPDIR,
    CANARY_HOST_COMPILER,
    CANARY_ASSEMBLER,
    CANARY_CUDART,
    CANARY_COMPILE_LINK,
    CANARY_HEADER_CMATH,
    CANARY_HEADER_FUNCTIONAL,
    CANARY_HEADER_FP16,
    CANARY_INTRINSICS,
    CANARY_RDC,
    CANARY_CUDADEVRT,
    CANARY_DYNAMIC_PARALLELISM,
    CANARY_SHARED_LIBRARY,
    CANARY_PROGRAM_STARTS,
    CANARY_ARCHITECTURES,
    CANARY_LTO_LIBRARY,
    CANARY_LTO,
    CANARY_DRIVER_API,
    CANARY_STANDARD,
    CANARY_LIBRARY,
    CANARY_OPENMP,
    CANARY_SITE,
    CANARY_C_COMPILER,
    CANARY_CXX_COMPILER,
    CANARY_CXX_AS_CCBIN,
    CANARY_CXX_LIBRARY,
    CANARY_MIXED_LINK,
    CANARY_CMAKE,
    CANARY_MESON,
    CANARY_OFFLOAD,
    CANARY_CLANG_CUDA,
    CANARY_MPI_C,
    CANARY_MPI_CXX,
    CANARY_MPI_FORTRAN,
    CANARY_MPI_NVCC,
    CANARY_MPI_WRAPPER_LINK,
    CANARY_MPI_RUN,
    CANARY_GPU_KERNEL,
    CANARY_GPU_DYNAMIC_PARALLELISM,
    CANARY_MPI_DEVICE_BUFFER,
    CANARY_TORCH_CUDART,
    CANARY_TORCH_EXTENSION,
    CANARY_TORCH_HEADERS,
    CANARY_TORCH_KERNEL,
    CANARY_TORCH_OWN_HEADERS,
    /* Build products that canaries share. They are made when first needed, and not reported. */
    PRODUCT_FULL_OBJECT,
    PRODUCT_BARE_OBJECT,
    PRODUCT_FUNCTIONAL_HOST_PASS,
    PRODUCT_FP16_HOST_PASS,
    PRODUCT_FP16_CUBIN,
    PRODUCT_PEER_OBJECT,
    PRODUCT_MAIN_OBJECT,
    PRODUCT_FULL_PROGRAM,
    PRODUCT_BARE_PROGRAM,
    PRODUCT_TORCH_CXX_OBJECT,
    PRODUCT_MPI_OBJECT,
    PRODUCT_MPI_DEVICE_LINK,
    PRODUCT_MPI_RAW_FLAGS, /* a dry run of nvcc with the wrapper's flags untranslated */
} CanaryId;

/* What a canary tests, so that a detector can tell which failures its fault may have caused. */
typedef enum {
    AREA_MACHINE, /* the temporary folder and the assembler, apart from nvcc */
    AREA_CUDA,
    AREA_BUILD_COMPILERS, /* the C and C++ compilers that a build picks beside nvcc */
    AREA_BUILD_SYSTEM,
    AREA_OFFLOAD,
    AREA_MPI_BUILD,
    AREA_MPI_RUN,
    AREA_GPU,
} CanaryArea;

typedef enum { CANARY_SKIP, CANARY_PASS, CANARY_FAIL } CanaryStatus;

typedef enum {
    SKIP_UNABLE,   /* it cannot run here, as without a GPU */
    SKIP_LEFT_OUT, /* by an option, such as --quick */
    SKIP_BLOCKED,  /* by a fault that is reported by itself */
} SkipKind;

typedef struct {
    CanaryId id;
    CanaryArea area;
    const char *variant; /* "c++17" of std-c++17; NULL for a canary that has none */
    const char *name, *title;
    bool required;
    CanaryStatus status;
    SkipKind skip;
    /* The facts alone say that it cannot pass, as for an MPI canary with no MPI. Known even when it was left out. */
    bool ruled_out;
    const char *reason; /* of a failure or a skip; after a pass, what else is worth saying, or NULL */
    VEC(const Run *) runs;
    const Run *failure;   /* the command that failed, if one did */
    bool output_is_facts; /* what it prints when it passes is long, and has been read into the facts */
    const char *product;  /* the file that it made */
    ArchList failed_archs;
    StrList working_command; /* for a canary that tries several compilers: the command that passed */
} Canary;
typedef VEC(const Canary *) Canaries;

const char *canary_status_name(CanaryStatus status);
/* Whether the output of its failed command has this text. Accepts NULL. */
bool canary_failed_with(const Canary *canary, const char *text);
/* The N of a failed program's "CUDA error N" line, or 0. Accepts NULL. */
int canary_cuda_error(const Canary *canary);
