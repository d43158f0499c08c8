# shellcheck shell=bash
# CMake 3.12 has neither -S nor FindCUDAToolkit, and builds CUDA all the same.
machine=debian-11.8
suite=wide
needs=conda-cmake-3.12

steps() {
    PATH=$LAB/conda-cmake-3.12/bin:$PATH
    report 0 check --mpi none --require cmake
    assert_canary cmake pass
}
