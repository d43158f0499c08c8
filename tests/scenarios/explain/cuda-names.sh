# shellcheck shell=bash
# Code for another release of CUDA, as real compilers refuse it.
# shellcheck disable=SC2034
toolkit=cuda-13.2
needs=cuda-12.0

# explains ID TEXT STATEMENT COMMAND...
explains() {
    local id=$1 text=$2
    printf '#include <cuda.h>\n#include <cuda_runtime.h>\nvoid f() {\n%s\n}\n' "$3" >use.cu
    shift 3
    ! logged "$@" use.cu >build.log || fail "this should fail: $*"
    cat build.log
    report 1 explain build.log
    assert_finding "$id" error "$text"
    assert_json ".findings[0].id == \"$id\" and .findings[0].layer == \"compile\""
}

steps() {
    local host=(g++ -fsyntax-only -xc++) headers=targets/x86_64-linux/include
    local member='cudaDeviceProp device; device.clockRate = 1;'
    local call='cudaGraphNode_t node; size_t count = 1; cudaGraphAddDependencies(nullptr, &node, &node, count);'
    explains cuda-api-removed 'up to 12.9' "$member" nvcc -ptx
    explains cuda-api-removed 'CUDA 13.0 changed' "$call" nvcc -ptx
    explains cuda-api-removed 'up to 12.9' "$member" "${host[@]}" -I"$TOOLKIT/$headers"
    explains cuda-api-removed 'CUDA 13.0 changed' "$call" "${host[@]}" -I"$TOOLKIT/$headers"
    explains cuda-api-removed nvtx3 '#include <nvToolsExt.h>' nvcc -ptx
    explains cuda-api-removed 'thrust::unary_function is in CUDA up to 12.9' '}
#include <thrust/functional.h>
struct twice : thrust::unary_function<int, int> {};
void g() {' nvcc -ptx
    explains cxx-standard-too-low c++17 '}
#include <cub/util_cpp_dialect.cuh>
void g() {' nvcc -std=c++14 -ptx
    explains toolkit-too-old 'CUDA 12.2 or later' 'int kind = CU_MEM_LOCATION_TYPE_HOST_NUMA;' \
        "${host[@]}" -I"$LAB/cuda-12.0/$headers"
}
