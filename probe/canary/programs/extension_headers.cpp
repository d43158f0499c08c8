// What a C++ file gets through PyTorch's CUDA headers: the runtime, and for a handle or a stream the maths libraries.
#include <cuda_runtime_api.h>

#if __has_include(<ATen/cuda/CUDAContextLight.h>)
#include <ATen/cuda/CUDAContextLight.h>
#elif __has_include(<ATen/cuda/CUDAContext.h>)
#include <ATen/cuda/CUDAContext.h>
#endif
