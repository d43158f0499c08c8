# shellcheck shell=bash disable=SC2016
# The build lacks a file that this machine has. A header and a library of one function stand in for NCCL.
suite=wide
toolkit=cuda-12.9
needs='cuda-13.2 full-cuda-13.2 pypi-scikit-build-core'
# shellcheck source=tests/support/rescue.sh
. /opt/project/tests/support/rescue.sh

# nccl_project NAME PREFIX LIBRARY
nccl_project() {
    project "$1" n.cu '#include <nccl.h>\nint main() { int v; return ncclGetVersion(&v); }\n' \
        Makefile 'n: n.cu; nvcc -arch=sm_80 n.cu -lnccl -o n\n'
    mkdir -p "$2"/{include,lib}
    echo 'extern "C" int ncclGetVersion(int *);' >"$2/include/nccl.h"
    gcc -xc -shared -fPIC - -o "$2/lib/$3" <<<'int ncclGetVersion(int *v) { return *v = 0; }'
}

nccl_in_the_venv() {
    python3 -m venv --without-pip /opt/venv
    nccl_project venv "$(echo /opt/venv/lib/python3*/site-packages)/nvidia/nccl" libnccl.so.2
    export VIRTUAL_ENV=/opt/venv PATH=/opt/venv/bin:$PATH
    ends_built nccl -- make -B
}

nccl_built_next_door() {
    nccl_project door/tests /tmp/work/door/build libnccl.so
    printf 'ifneq ($(NCCL_HOME),)\nFLAGS += -I$(NCCL_HOME)/include\nendif\nn.o: n.cu; nvcc $(FLAGS) -c $<\n' >Makefile
    ends_built 'door/build' -- make
    assert_json '.status != 0' # a stray copy is never taken unasked
}

nccl_in_the_conda_prefix() {
    nccl_project prefix "$TOOLKIT" libnccl.so
    ends_built 'nccl|cuda-12.9/(include|lib)' -- make -B
}

link_lacks_the_stubs() {
    use_toolkit cuda-13.2
    project stubs d.cu '#include <cuda.h>\nint main() { return cuInit(0); }\n' Makefile "LIB = $TOOLKIT/lib"'
d: d.o; $(CXX) $< -L$(LIB) -lcuda -lcudart -o $@\nd.o: d.cu; nvcc -c $<\n'
    fails_alone make 'cannot find -lcuda'
    rescue 0 -- make
    rm d && with_the_folder make
}

makefile_looks_in_cuda_home() {
    cmake_project home CUDA 'add_executable(k k.cu)' \
        Makefile 'CUDA_HOME ?= /usr/local/cuda\nk.o: k.cu; $(CUDA_HOME)/bin/nvcc -arch=sm_80 -c k.cu\n'
    fails_alone 'make -B' 'No such file'
    rescue 0 -- make -B
}

submodule_not_fetched() {
    export GIT_CONFIG_GLOBAL=/tmp/work/gitconfig PATH=$LAB/pypi-scikit-build-core/bin:$PATH
    printf '[user]\nname=u\nemail=u@example.org\n[protocol "file"]\nallow=always\n' >"$GIT_CONFIG_GLOBAL"
    cmake_project engine C 'add_executable(e e.c)\ninstall(TARGETS e)' e.c 'int main(void) { return 0; }\n'
    git init -q && git add . && git commit -qm one
    cmake_project user C 'add_subdirectory(engine)' pyproject.toml '[build-system]\nrequires = ["scikit-build-core"]
build-backend = "scikit_build_core.build"\n[project]\nname = "user"\nversion = "1"\n'
    git init -q && git submodule -q add /tmp/work/engine engine && git add . && git commit -qm one
    git submodule -q deinit -f engine
    ends_built 'submodule update --init' -- pip install --no-build-isolation --no-index .
}

# The toolkit in use has no cuRAND, and the compiler finds another release's in /usr/local/include.
curand_of_another_toolkit() {
    mkdir -p /usr/local/include
    ln -s "$LAB"/full-cuda-13.2/targets/*/include/curand*.h /usr/local/include
    project curand d.cu '#include <curand_kernel.h>\n#include <chrono>\n' Makefile 'd.o: d.cu; nvcc -arch=sm_80 -c d.cu\n'
    name_row mixed-toolkits curand 'make -B d.o'
}

steps() {
    each_case nccl_in_the_venv nccl_built_next_door nccl_in_the_conda_prefix link_lacks_the_stubs \
        makefile_looks_in_cuda_home submodule_not_fetched curand_of_another_toolkit
}
