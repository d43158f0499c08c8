# shellcheck shell=bash disable=SC2016
# Builds whose own files spell out or remember a toolkit's layout, a compiler or an architecture.
machine=debian-11.8
needs=cuda-12.4
# shellcheck source=tests/support/rescue.sh
. /opt/project/tests/support/rescue.sh

script_wants_nvidias_layout() {
    project layout Makefile 'NVCC=/usr/local/cuda-9.0/bin/nvcc\nk.o: k.cu; $(NVCC) -c k.cu\n' prepare '#!/bin/sh
test -d "$1/targets/$(uname -m)-linux/lib" || { echo "CUDA runtime library not found"; exit 1; }
sed -i "s,^NVCC=.*,NVCC=$1/bin/nvcc," Makefile\n'
    chmod +x prepare
    rescue 1 -- sh -c './prepare /usr && make'
    assert_json '.findings[0].id != "nvcc-not-found"'
    type_the_line
}

recipe_names_its_authors_compiler() {
    project ccbin Makefile 'k: k.cu; nvcc -ccbin /usr/bin/gcc-6 k.cu -o k\n'
    ends_built 'NVCC_APPEND_FLAGS=-ccbin=' -- make
}

folder_keeps_the_nvcc_of_findcuda() {
    cmake_project kept C 'find_package(CUDA REQUIRED)\nadd_custom_target(k ALL ${CUDA_NVCC_EXECUTABLE} -arch=sm_35 -c ../k.cu)'
    PATH=$LAB/cuda-12.4/bin:$PATH cmake -S . -B b >/dev/null
    ends_built 'mv .*CMakeCache.txt' -- cmake --build b
    assert_json '.findings[0].id == "stale-build-folder"'
}

steps() {
    each_case script_wants_nvidias_layout recipe_names_its_authors_compiler folder_keeps_the_nvcc_of_findcuda
}
