# shellcheck shell=bash disable=SC2034
# A small conda toolkit, and projects that need more: libraries, a later release, OpenMP and a CUDA-aware MPI.
toolkit=cuda-12.4
needs=cuda-12.9
# shellcheck source=tests/support/source.sh
. /opt/project/tests/support/source.sh

libraries() {
    project libraries <<'END'
#include <cublas_v2.h>
#include <nvml.h>
#include <cudaProfiler.h>
#include <nvtx3/nvToolsExt.h>
#ifdef WITH_FFT
#include <cufft.h>
#endif
END
    fails_with cublas_v2.h make -C libraries
    examine 1 libraries
    assert_no_errors_but library-missing
    assert_finding library-missing error 'libcublas-dev cuda-nvml-dev cuda-profiler-api cuda-nvtx-dev cuda-version=12.4'
    assert_need nvml.h k.cu:2 true false
    assert_need cufft.h k.cu:6 false false
    exits 125 cucanary exec --quick --no-fix --mpi none -- sh -c 'cd libraries && make' 2>err.txt
    assert_contains err.txt 'read the command, Makefile, 1 source file'
    (cd libraries && cucanary exec --quick --no-fix --mpi none -- true)
}

release() {
    mkdir release
    printf 'cmake_minimum_required(VERSION 3.18)\nproject(p C)\nfind_package(CUDAToolkit 12.8 REQUIRED)\n' >release/CMakeLists.txt
    fails_with 12.8 cmake -S release -B release/build
    PATH=$PATH:$LAB/cuda-12.9/bin examine 1 release
    assert_finding toolkit-too-old error "$LAB/cuda-12.9/bin/nvcc"
    assert_need 'CUDA 12.8' CMakeLists.txt:3 true false
}

openmp() {
    project openmp -ccbin clang++-14 -Xcompiler -fopenmp <<<'#include <omp.h>'
    fails_with omp.h make -C openmp
    report 125 exec --output /dev/stdout --quick --no-fix --mpi none -- make -C openmp
    assert_finding openmp-missing error libomp-14-dev
    report 0 check --quick --mpi none --require openmp
    assert_canary openmp pass
}

cuda_aware_mpi() {
    mkdir aware
    printf 'all:\n\tmpicc.openmpi -c a.c\n' >aware/Makefile
    printf '#include <mpi.h>\n#include <mpi-ext.h>\n#if !MPIX_CUDA_AWARE_SUPPORT\n#error "no CUDA"\n#endif\n' >aware/a.c
    fails_with 'no CUDA' make -C aware
    report 1 check --quick --mpi mpicc.openmpi --source aware
    assert_finding mpi-not-cuda-aware error a.c:3
}

steps() {
    libraries
    release
    openmp
    cuda_aware_mpi
}
