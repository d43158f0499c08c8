# shellcheck shell=bash disable=SC2034,SC2016
# Kernels that call across files and libraries are rehearsed with their device link. The real build is the judge.
suite=wide
toolkit=cuda-13.2
needs=pypi-scikit-build-core
# shellcheck source=tests/support/rescue.sh
. /opt/project/tests/support/rescue.sh

chain_of_kernels() {
    local number
    project "$@"
    rm k.cu
    for number in {1..9}; do
        printf '__device__ int d%d();\n__device__ int d%d() { return d%d(); }\n' $((number + 1)) "$number" $((number + 1)) >"d$number.cu"
    done
    echo '__device__ int d10() { return 0; } __global__ void k() { d1(); } int main() { k<<<1, 1>>>(); }' >>d1.cu
}

# agrees STATUS COMMAND...
agrees() {
    local real=0
    rescue "$1" --dry-run --no-retry --mpi none -- "${@:2}"
    assert_json '.rehearsal.compiled < 3'
    "${@:2}" >real.log 2>&1 || real=1
    [ $real = "$1" ] || fail "the real build does not agree: $(tail -n 3 real.log)"
    rm -f ./*.o ./*.a
}

with_make() {
    chain_of_kernels make Makefile 'O = $(patsubst %%.cu,%%.o,$(sort $(wildcard *.cu)))\nL = -L$(wildcard $(TOOLKIT)/targets/*/lib)
%%.o: %%.cu; nvcc -arch=sm_80 -dc $<\nall.a: $(O); ar rcs $@ $^\nlinked.o: $(O); nvcc -arch=sm_80 -dlink $^ -o $@
archive: all.a; nvcc -arch=sm_80 $^ -o $@\nby-host: $(O) linked.o; g++ $^ $(L) -lcudadevrt -lcudart -o $@
no-device-link: $(O); g++ $^ $(L) -lcudart -o $@\nno-runtime: $(O) linked.o; g++ $^ -o $@
no-nvml: $(O); nvcc -arch=sm_80 $^ -lnvidia-ml -o $@\n'
    local goal
    for goal in 0:archive 0:by-host 1:no-device-link 1:no-runtime 1:no-nvml; do
        agrees "${goal%:*}" make -j2 TOOLKIT="$TOOLKIT" "${goal#*:}"
    done
}

with_scikit_build() {
    export PATH=$LAB/pypi-scikit-build-core/bin:$PATH
    chain_of_kernels wheel pyproject.toml '[build-system]\nrequires = ["scikit-build-core"]
build-backend = "scikit_build_core.build"\n[project]\nname = "kernels"\nversion = "1"\n' CMakeLists.txt \
        'cmake_minimum_required(VERSION 3.18)\nproject(p CUDA)\nset(CMAKE_CUDA_SEPARABLE_COMPILATION ON)\nfile(GLOB sources *.cu)
add_library(kernels MODULE ${sources})\ntarget_link_libraries(kernels $ENV{EXTRA})\ninstall(TARGETS kernels DESTINATION .)\n'
    agrees 0 pip install --no-build-isolation --no-index --target site .
    EXTRA=absent agrees 1 pip install --no-build-isolation --no-index --target site .
}

steps() {
    each_case with_make with_scikit_build
}
