#include "formats/cuda_libraries.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

/* Their packages are in formats/tables/packages.tsv. */
/* clang-format off */
static const CudaLibrary libraries[] = {
    {"cublas", "cublas_v2.h", "cublasCreate", "cublas",
     "cublas.h cublas_v2.h cublas_api.h cublasLt.h cublasXt.h nvblas.h", "cublas cublasLt nvblas"},
    {"cufft", "cufft.h", "cufftPlan1d", "cufft", "cufft.h cufftXt.h cufftw.h cudalibxt.h", "cufft cufftw"},
    {"curand", "curand.h", "curandGetVersion", "curand", "curand.h curand_*.h", "curand"},
    {"cusolver", "cusolverDn.h", "cusolverDnCreate", "cusolver",
     "cusolverDn.h cusolverSp*.h cusolverRf.h cusolverMg.h cusolver_common.h", "cusolver cusolverMg"},
    {"cusparse", "cusparse.h", "cusparseCreate", "cusparse", "cusparse.h cusparse_v2.h", "cusparse"},
    {"nvrtc", "nvrtc.h", "nvrtcVersion", "nvrtc", "nvrtc.h", "nvrtc"},
    {"npp", "nppcore.h", "nppGetLibVersion", "nppc", "npp.h nppcore.h nppdefs.h npp[is].h npp[is]_*.h",
     "nppc npps nppial nppicc nppidei nppif nppig nppim nppist nppisu nppitc"},
    {"nvjpeg", "nvjpeg.h", "nvjpegGetProperty", "nvjpeg", "nvjpeg.h", "nvjpeg"},
    {"cufile", "cufile.h", "cuFileDriverOpen", "cufile", "cufile.h", "cufile", .since = 1104},
    {"nvjitlink", "nvJitLink.h", "nvJitLinkCreate", "nvJitLink", "nvJitLink.h", "nvJitLink", .since = 1200},
    {"nvfatbin", "nvFatbin.h", "nvFatbinCreate", "nvfatbin", "nvFatbin.h", "nvfatbin", .since = 1204},
    {"nvml", "nvml.h", "nvmlShutdown", "nvidia-ml", "nvml.h", "nvidia-ml"},
    {"nvtx", "nvtx3/nvToolsExt.h", NULL, NULL, "nvtx3/nvToolsExt*.h nvToolsExt*.h", "nvToolsExt"},
    {"cupti", "cupti.h", "cuptiGetVersion", "cupti", "cupti.h cupti_*.h nvperf_*.h", "cupti nvperf_host nvperf_target"},
    {"profiler-api", "cuda_profiler_api.h", "cudaProfilerStart", NULL, "cuda_profiler_api.h cudaProfiler.h", ""},
    {"thrust", "thrust/version.h", NULL, NULL, "thrust/* cub/* cuda/std/*", ""},
    {"cudnn", "cudnn.h", "cudnnGetVersion", "cudnn", "cudnn.h cudnn_version.h cudnn_backend.h", "cudnn", .comes_apart = true,
     .variable = "CUDNN"},
    {"nccl", "nccl.h", "ncclGetVersion", "nccl", "nccl.h", "nccl", .comes_apart = true, .variable = "NCCL"},
};
/* clang-format on */

/* Each pattern may be followed by `suffix`. */
static bool matches_any(const char *patterns, const char *suffix, const char *name)
{
    char pattern[64];
    for (size_t length; *(patterns += strspn(patterns, " ")); patterns += length) {
        length = strcspn(patterns, " ");
        if (*patterns != *name)
            continue;
        snprintf(pattern, sizeof pattern, "%.*s%s", (int)length, patterns, suffix);
        if (fnmatch(pattern, name, 0) == 0)
            return true;
    }
    return false;
}

StrList cuda_library_names(Arena *arena)
{
    StrList names = {0};
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        strlist_push(arena, &names, libraries[i].name);
    return names;
}

const CudaLibrary *cuda_library_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        if (str_equal(libraries[i].name, name))
            return &libraries[i];
    return NULL;
}

const CudaLibrary *cuda_library_of_header(const char *header)
{
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        if (matches_any(libraries[i].headers, "", header))
            return &libraries[i];
    return NULL;
}

const CudaLibrary *cuda_library_of_link(const char *link)
{
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        if (matches_any(libraries[i].links, "", link) || matches_any(libraries[i].links, "_static", link))
            return &libraries[i];
    return NULL;
}

const char *cuda_link_of_cmake_target(const char *target)
{
    return str_equal(target, "nvml") ? "nvidia-ml" : str_equal(target, "cuFile") ? "cufile" : target;
}
