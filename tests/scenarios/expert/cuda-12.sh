# shellcheck shell=bash disable=SC2016
# Builds with CUDA 12.4 that another module, a linker's flag or an option cures.
suite=wide
toolkit=cuda-12.4
needs=conda-cmake-3.12
# shellcheck source=tests/support/rescue.sh
. /opt/project/tests/support/rescue.sh
# shellcheck source=tests/support/modules.sh
. /opt/project/tests/support/modules.sh

# offer_module NAME FOLDER
offer_module() {
    mkdir -p "/opt/modules/${1%/*}"
    echo "prepend_path(\"PATH\", \"$2\")" >"/opt/modules/$1.lua"
    start_modules lua
    export MODULEPATH=/opt/modules
}

conda_linker_and_system_mpi() {
    activate_conda "$TOOLKIT" >/dev/null
    project linker r.cu '#include <mpi.h>\nint main() { MPI_Init(0, 0); }\n' Makefile "M = $(echo /usr/lib/*/openmpi)"'
r: r.cu; nvcc -arch=sm_80 -DOMPI_SKIP_MPICXX -I$(M)/include r.cu -L$(M)/lib -lmpi -o r\n'
    fails_alone 'make -B' 'undefined reference'
    ends_built . --require mpi --no-run -- make -B
}

default_option_on_an_old_gpu() {
    project wide k.cu '#ifdef WIDE_ARGUMENTS\nstruct Table { char bytes[8192]; };\n#else\nstruct Table { char bytes[2048]; };
#endif\n__global__ void look(Table t, char *p) { *p = t.bytes[threadIdx.x]; }\n' CMakeLists.txt 'cmake_minimum_required(VERSION 3.18)
set(GPU 80 CACHE STRING "GPU generation")\nset(CMAKE_CUDA_ARCHITECTURES ${GPU})\nproject(p CUDA)
option(WIDE_ARGUMENTS "Pass whole tables to kernels" ON)\noption(TIMERS "Time each step" OFF)
if(WIDE_ARGUMENTS)\nadd_compile_definitions(WIDE_ARGUMENTS)\nendif()\nadd_library(k k.cu)\n'
    ends_built 'GPU=52.*WIDE_ARGUMENTS=OFF' -- sh -c 'cmake -S . -B b -DGPU=52 && cmake --build b'
}

new_login_without_the_cuda_module() {
    export PATH=${PATH/$TOOLKIT\/bin:/}
    offer_module cuda/12.4 "$TOOLKIT/bin"
    project login through-nvcc '#!/bin/sh\nexec nvcc -forward-unknown-to-host-compiler "$@"\n' \
        r.cpp '#include <mpi.h>\nint main() { return MPI_Init(0, 0); }\n' CMakeLists.txt 'cmake_minimum_required(VERSION 3.18)
set(CMAKE_CXX_COMPILER ${CMAKE_SOURCE_DIR}/through-nvcc)\nproject(p CXX)\nfind_package(MPI REQUIRED)
add_executable(app r.cpp)\ntarget_link_libraries(app MPI::MPI_CXX)\n'
    chmod +x through-nvcc
    (module load cuda/12.4 && cmake -S . -B b) >/dev/null
    ends_built 'module load cuda/12.4' -- sh -c 'cmake -S . -B b && cmake --build b'
}

old_cmake_hands_pthread_to_nvcc() {
    mkdir -p /opt/new/bin /opt/old/bin
    ln -s /usr/bin/cmake /opt/new/bin
    ln -s "$LAB/conda-cmake-3.12/bin/cmake" /opt/old/bin
    export PATH=/opt/old/bin:$PATH
    sed -i --follow-symlinks -E 's/^(compiler|linker)_flags=/&-pthread /' /usr/share/openmpi/mpic{c,xx}-wrapper-data.txt
    offer_module cmake/3.25 /opt/new/bin
    project pthread r.cu '#define OMPI_SKIP_MPICXX\n#include <mpi.h>\n__global__ void g() {}
int main() { g<<<1, 1>>>(); return MPI_Init(0, 0); }\n' CMakeLists.txt 'cmake_minimum_required(VERSION 3.12)
project(p CXX CUDA)\nfind_package(MPI REQUIRED)\nadd_executable(app r.cu)
set_target_properties(app PROPERTIES CUDA_SEPARABLE_COMPILATION ON)\ntarget_link_libraries(app MPI::MPI_CXX)\n'
    ends_built 'module load cmake/3.25|make nvcc hand flags' -- sh -c 'mkdir -p b && cd b && cmake .. && make'
}

steps() {
    each_case conda_linker_and_system_mpi default_option_on_an_old_gpu new_login_without_the_cuda_module \
        old_cmake_hands_pthread_to_nvcc
}
