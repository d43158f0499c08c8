# shellcheck shell=bash disable=SC2016
# The cure is one of the project's own options, or one less of the command's.
suite=wide
toolkit=cuda-13.2
# shellcheck source=tests/support/rescue.sh
. /opt/project/tests/support/rescue.sh

option_that_the_error_names() {
    cmake_project named CXX 'option(APP_GPU_80 "Build for compute capability 8.0" OFF)\nif(NOT APP_GPU_80)
message(FATAL_ERROR "No GPU architecture is enabled, and none was detected. Pass -DAPP_GPU_80=ON.")\nendif()'
    ends_built ' -DAPP_GPU_80=ON' --arch A100 -- sh -c 'rm -rf b && cmake -S . -B b'
}

architecture_in_an_included_makefile() {
    project included rules.mk 'GPU_CC ?= 70\nGEN = $(foreach c,$(GPU_CC),-gencode arch=compute_$(c),code=sm_$(c))\n' \
        Makefile 'include rules.mk\nk.o: k.cu; nvcc $(GEN) -c k.cu\n'
    ends_built 'make -B GPU_CC=80' --arch A100 -- make -B
    assert_json '.findings[0].id == "arch-removed"'
}

architecture_in_the_command_and_no_gpu() {
    project given Makefile 'k.o: k.cu; nvcc -arch=sm_$(COMPUTE) -c k.cu\n'
    ends_built 'make COMPUTE=[789]' -- make COMPUTE=60
    assert_json '.proposal.summary | test("No GPU is known")'
}

architectures_are_demanded() {
    project demanded CMakeLists.txt 'cmake_minimum_required(VERSION 3.10)\nproject(p CXX)\nenable_language(CUDA)
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
message(FATAL_ERROR "Name your GPU generation in CMAKE_CUDA_ARCHITECTURES: a number, or native.")\nendif()
add_executable(k k.cu)\n'
    ends_built 'CMAKE_CUDA_ARCHITECTURES=[0-9]' -- sh -c 'cmake -S . -B b -GNinja && cmake --build b'
    assert_json '.findings[0].id == "missing-setting"'
}

library_option_set_to_true() {
    cmake_project true C 'add_executable(app m.c)\nif(CUDA_nppicom_LIBRARY)
target_link_libraries(app ${CUDA_nppicom_LIBRARY})\nendif()' m.c 'int main(void) { return 0; }\n'
    ends_built 'Release +&& cmake --build' -- \
        sh -c 'cmake -S . -B b -DCMAKE_BUILD_TYPE=Release -DCUDA_nppicom_LIBRARY=true && cmake --build b'
}

source_insists_on_cuda_aware_mpi() {
    project aware Makefile 'a.o: a.cpp; mpicxx $(CPPFLAGS) -c a.cpp\n' a.cpp '#include <mpi.h>\n#include <mpi-ext.h>
#if !defined(HOST_BUFFERS) && !MPIX_CUDA_AWARE_SUPPORT\n#error this solver hands device buffers to MPI\n#endif\n'
    ends_built 'CPPFLAGS=-DHOST_BUFFERS' --require mpi --no-run -- make -B
}

configure_wants_cuda_home() {
    cmake_project home C 'add_library(x x.c)' configure '#!/bin/sh
test -f "$CUDA_HOME/include/cuda.h" || { echo "configure: error: no cuda.h below CUDA_HOME" >&2; exit 1; }\n'
    chmod +x configure
    fails_alone './configure --with-cuda' 'no cuda.h'
    rescue 0 -- ./configure --with-cuda
    with_the_folder ./configure --with-cuda
}

makefile_names_its_authors_tools() {
    project author Makefile 'CUDA = /usr/local/cuda-8.0\nHOST = /usr/bin/g++-4.8
k.o: k.cu; $(CUDA)/bin/nvcc -ccbin $(HOST) -arch=sm_$(ccap) -c k.cu\n'
    ends_built 'ccap=80.* HOST=' --arch A100 -- make ccap=20
}

# The failed run's cache lies in a folder that must go too.
architecture_after_a_plain_mkdir() {
    cmake_project mkdir CUDA 'add_library(k k.cu)'
    ends_built 'ARCHITECTURES=80' --arch A100 -- sh -c 'mkdir b && cd b && cmake -DCMAKE_CUDA_ARCHITECTURES=35 .. && make'
}

option_holds_a_word_for_many_architectures() {
    cmake_project word CXX 'set(APP_GPU_ARCH All CACHE STRING "")\nif(APP_GPU_ARCH STREQUAL All)\nset(APP_GPU_ARCH 53)\nendif()
add_custom_target(k ALL nvcc -gencode arch=compute_${APP_GPU_ARCH},code=sm_${APP_GPU_ARCH} -c ${CMAKE_SOURCE_DIR}/k.cu)'
    ends_built 'DAPP_GPU_ARCH=80' --arch A100 -- sh -c 'cmake -S . -B b && cmake --build b'
}

architecture_that_no_option_reaches() {
    cmake_project fixed CXX 'add_custom_target(k ALL nvcc -gencode arch=compute_35,code=sm_35 -c ${CMAKE_SOURCE_DIR}/k.cu)'
    cp CMakeLists.txt before
    ends_built 'sed -i.orig .* CMakeLists.txt' --arch A100 -- sh -c 'cmake -S . -B b && cmake --build b'
    type_the_line
    cmp before CMakeLists.txt.orig
    # A second edit would overwrite the copy.
    cp before CMakeLists.txt && rm -r b
    rescue 2 --arch A100 -- sh -c 'cmake -S . -B b && cmake --build b'
    assert_json '.proposal == null and (.findings[0].remedy | startswith("edit CMakeLists.txt:3"))'
}

host_link_lacks_the_runtime() {
    project runtime Makefile 'app: k.o; $(CXX) k.o -o app $(LDLIBS)\nk.o: k.cu; nvcc -c k.cu\n'
    ends_built 'LDLIBS=.-lcudart' -- make
    ! ldd app | grep 'not found' || fail "the program would not start"
}

steps() {
    each_case architecture_that_no_option_reaches option_that_the_error_names architecture_in_an_included_makefile architecture_in_the_command_and_no_gpu \
        architectures_are_demanded library_option_set_to_true source_insists_on_cuda_aware_mpi configure_wants_cuda_home \
        makefile_names_its_authors_tools architecture_after_a_plain_mkdir option_holds_a_word_for_many_architectures \
        host_link_lacks_the_runtime
}
