# shellcheck shell=bash disable=SC2016
# Ten builds that the environment broke, each a miniature of a public report.
suite=wide
toolkit=cuda-12.4
needs=mvapich-4
# shellcheck source=tests/support/rescue.sh
. /opt/project/tests/support/rescue.sh

MPI_PROGRAM='#include <mpi.h>\nint main(void) { MPI_Init(0, 0); return MPI_Finalize(); }\n'

# Settings that do no harm, and must get no blame.
load_innocent_modules() {
    local name
    for name in fftw gsl metis; do
        mkdir -p /opt/apps/$name/{bin,include,lib/pkgconfig}
        export PATH=/opt/apps/$name/bin:$PATH "${name^^}_ROOT=/opt/apps/$name"
        export CPATH=/opt/apps/$name/include${CPATH:+:$CPATH}
        export LD_LIBRARY_PATH=/opt/apps/$name/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
    done
    export OMP_NUM_THREADS=2 EDITOR=vi
}

# cured COMMAND TEXT PATTERN: it fails with TEXT, and passes under `build` with one fix, which matches PATTERN.
cured() {
    fails_alone "$1" "$2"
    rescue 0 -- sh -c "$1"
    assert_json --arg pattern "$3" '.fixes | length == 1 and (.[0] | [.summary, .culprit] | tostring | test($pattern))'
}

# proposed COMMAND TEXT PATTERN: the same, where the cure is the user's choice, and so a line to type.
proposed() {
    fails_alone "$1" "$2"
    cucanary build --format json -o report.json -- sh -c "$1" >/tmp/work/rescue.log 2>&1 </dev/null || true
    assert_json --arg pattern "$3" '.proposal.summary | test($pattern)'
    type_the_line
}

# QuEST issue 343: conda's mpicc comes first on PATH, and the compiler that it calls was never installed.
conda_wrapper() {
    project conda-wrapper p.c "$MPI_PROGRAM" Makefile 'p: p.c\n\tmpicc p.c -o p\n'
    export PATH=$LAB/mvapich-4/bin:${PATH/$TOOLKIT\/bin:/}
    cured make 'x86_64-conda-linux-gnu-cc: command not found' 'mvapich-4/bin|MPICH_CC'
}

# OpenBLAS pull request 2193: an outer project exports TARGET_ARCH, which make's built-in rules give to the compiler.
make_variable() {
    project make-variable utest.c 'int main(void) { return 0; }\n' Makefile 'utest: utest.o\n'
    export TARGET_ARCH=x86_64
    proposed make 'x86_64: ' TARGET_ARCH
}

# Spack pull request 20156: a module of another compiler puts its float.h, which serves only that one, before gcc's.
foreign_header() {
    mkdir -p /opt/vendor/include
    printf '#ifdef __INTEL_COMPILER\n#define DBL_MAX_EXP 1024\n#endif\n' >/opt/vendor/include/float.h
    project foreign-header p.c '#include <float.h>\nint largest(void) { return DBL_MAX_EXP; }\n' Makefile 'p.o: p.c\n'
    export C_INCLUDE_PATH=/opt/apps/gsl/include:/opt/vendor/include:/opt/apps/fftw/include
    cured make DBL_MAX_EXP 'C_INCLUDE_PATH.*/opt/vendor/include'
}

# EasyBuild's easyblocks issue 188: OMPI_CC is left from another toolchain, and configure says only that MPI is missing.
wrapper_override() {
    project wrapper-override configure.ac 'AC_INIT([p], [1])\nAC_PROG_CC\nCC=mpicc
AC_CHECK_FUNC([MPI_Init], [], [AC_MSG_ERROR([no MPI library])])\nAC_OUTPUT\n'
    autoconf
    export OMPI_CC=icc OMPI_FC=ifort
    cured ./configure 'no MPI library' OMPI_CC
}

# store_package PREFIX SOURCE: installs a library with a CMake package.
store_package() {
    mkdir -p "$1"/{bin,lib/cmake/store}
    gcc -shared -fPIC -x c - -o "$1/lib/libstore.so" <<<"$2"
    echo "set(STORE_LIBRARY $1/lib/libstore.so)" >"$1/lib/cmake/store/store-config.cmake"
}

# CompiledNN issue 3, PISM issue 356: CMake searches beside each folder of PATH, and so prefers Anaconda's build of a library.
conda_package() {
    store_package /usr/local 'int store_open_parallel(void) { return 0; }'
    store_package /opt/anaconda3 'int store_open(void) { return 0; }'
    cmake_project conda-package C 'find_package(store REQUIRED)\nadd_executable(p p.c)\ntarget_link_libraries(p ${STORE_LIBRARY})' \
        p.c 'int store_open_parallel(void);\nint main(void) { return store_open_parallel(); }\n'
    export PATH=/opt/anaconda3/bin:$PATH
    cured "$WITH_CMAKE" 'undefined reference' 'PATH.*/opt/anaconda3/bin'
}

# oneTBB pull request 1606: the build reads a version from a tool's words, and the tool speaks the user's language.
translated_tool() {
    cmake_project translated-tool C 'execute_process(COMMAND as --version OUTPUT_VARIABLE words)
string(REGEX MATCH "GNU assembler .* ([0-9]+)[.][0-9]+" line "${words}")\nmath(EXPR release "${CMAKE_MATCH_1} * 1000")'
    export LANGUAGE=fr
    cured "$WITH_CMAKE" 'math cannot parse' LANGUAGE
}

# QMCPACK issue 5940: CMake left out a folder that a module made implicit, and make is run in a shell without the module.
forgotten_module() {
    mkdir -p /opt/mkl/include && echo '#define MKL_READY 0' >/opt/mkl/include/mkl.h
    cmake_project forgotten-module C 'find_path(MKL_INCLUDE mkl.h PATHS ENV C_INCLUDE_PATH REQUIRED)
add_executable(p p.c)\ntarget_include_directories(p PRIVATE ${MKL_INCLUDE})' p.c '#include <mkl.h>\nint main(void) { return MKL_READY; }\n'
    C_INCLUDE_PATH=/opt/mkl/include cmake -S . -B out >/dev/null
    fails_alone 'make -C out' 'mkl.h: No such file'
    rescue 0 -- make -C out
    assert_json '[.fixes[].summary] == ["add /opt/mkl/include to CPATH"]'
}

# FlashAttention issue 264: a profile appends to CUDA_HOME as if it were a list, so that it starts with a colon.
home_as_list() {
    project home-as-list setup.py 'import os, subprocess\nhome = os.environ.get("CUDA_HOME", "/usr/local/cuda")
subprocess.check_call([home + "/bin/nvcc", "-c", "k.cu"])\n'
    export CUDA_HOME=:$TOOLKIT
    fails_alone 'python3 setup.py build' FileNotFoundError
    rescue 0 -- python3 setup.py build
    assert_json '.runs == 1 and (.story[0] | startswith("CUDA_HOME=:"))'
}

# EasyBuild's easyconfigs pull request 17768: pkgconf leaves out a folder that is in CPATH, where gfortran seeks no modules.
hidden_include() {
    mkdir -p /opt/xc/{include,lib/pkgconfig}
    printf 'module xc\ninteger, parameter :: lda = 1\nend module\n' | gfortran -ffree-form -x f95 - -fsyntax-only -J /opt/xc/include
    printf 'Name: xc\nDescription: functionals\nVersion: 1\nCflags: -I/opt/xc/include\n' >/opt/xc/lib/pkgconfig/xc.pc
    cmake_project hidden-include Fortran 'find_package(PkgConfig REQUIRED)\npkg_check_modules(XC REQUIRED xc)
add_executable(p p.f90)\ntarget_include_directories(p PRIVATE ${XC_INCLUDE_DIRS})' p.f90 'use xc\nprint *, lda\nend\n'
    export CPATH=/opt/xc/include:$CPATH PKG_CONFIG_PATH=/opt/xc/lib/pkgconfig
    cured "$WITH_CMAKE" 'Cannot open module file' 'CPATH.*/opt/xc/include'
}

# Kokkos pull request 6315: the site gives the project's wrapper of nvcc a scratch folder that nobody has made.
wrapper_scratch() {
    project wrapper-scratch Makefile 'k.o: k.cu\n\t./nvcc_wrapper -c k.cu -o k.o\n' \
        nvcc_wrapper '#!/bin/sh\nTMPDIR=${NVCC_WRAPPER_TMPDIR:-/tmp} nvcc "$@"\n'
    chmod +x nvcc_wrapper
    export NVCC_WRAPPER_TMPDIR=/scratch/user/nvcc
    proposed make 'Could not open output file' NVCC_WRAPPER_TMPDIR
}

steps() {
    load_innocent_modules
    each_case conda_wrapper make_variable foreign_header wrapper_override conda_package translated_tool \
        forgotten_module home_as_list hidden_include wrapper_scratch
}
