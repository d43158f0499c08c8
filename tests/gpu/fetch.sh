#!/usr/bin/env bash
# Usage: CUCANARY=build/cucanary-static tests/gpu/fetch.sh
# `build --fetch` builds a program that CUDA 13 refuses, and its kernel must then run with no variable set.
# For a GPU machine without a network: BUILD_TO=FILE ARCH=90 only builds it, on any machine, and PROGRAM=FILE only runs it.
set -euo pipefail

not_tested() {
    echo "NOT TESTED: a program from a fetched toolkit; $1"
    exit
}

build_it() (
    cucanary=$(realpath "${CUCANARY:?set it to the cucanary program}")
    cd "$work"
    cat >squares.cu <<'END'
#include <cstdio>
__global__ void square(int *values) { values[threadIdx.x] = threadIdx.x * threadIdx.x; }
void takes_an_int_before_cuda_13(void *memory) { cudaMemAdvise(memory, 4, cudaMemAdviseSetReadMostly, 0); }
int main()
{
    int *on_gpu = nullptr, values[64] = {}, wrong = 0;
    cudaError_t error = cudaMalloc(&on_gpu, sizeof values);
    if (!error) {
        square<<<1, 64>>>(on_gpu);
        error = cudaGetLastError();
    }
    if (!error)
        error = cudaMemcpy(values, on_gpu, sizeof values, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 64; i++)
        wrong += values[i] != i * i;
    printf("built with CUDA %d: %s, %d wrong values\n", CUDART_VERSION, cudaGetErrorName(error), wrong);
    return error || wrong;
}
END
    printf 'squares: squares.cu\n\tnvcc -arch=%s squares.cu -o squares\n' "${ARCH:+sm_}${ARCH:-native}" >Makefile
    CUCANARY_STORE=$work/store XDG_DATA_HOME=$work "$cucanary" build --fetch --mpi none -- make
)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
if [ -z "${PROGRAM:-}" ]; then
    command -v micromamba mamba conda >/dev/null || not_tested "there is no conda here, and no PROGRAM was given"
    build_it
    compgen -G "$work/store/cuda-12*" >/dev/null || not_tested "a toolkit of this machine builds it"
    [ -z "${BUILD_TO:-}" ] || { cp "$work/squares" "$BUILD_TO" && exit; }
fi
env -i "$(realpath "${PROGRAM:-$work/squares}")"
echo "ok    a kernel from a fetched toolkit"
