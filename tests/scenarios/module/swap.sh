# shellcheck shell=bash
# Three toolkits under two compilers, in a hierarchy: after each swap, nvcc and its compiler are the right ones.
needs='cuda-12.4 cuda-12.9 wheels-13.0 environment-modules'
suite=wide
# shellcheck source=tests/support/modules.sh
. /opt/project/tests/support/modules.sh

# write_module SYNTAX GCC TOOLKIT
write_module() {
    MODULEPATH=/opt/$1/core report 0 module --syntax "$1" --out "/opt/$1/gcc-$2" --name "cuda/${3#*-}" \
        --module "gcc/$2" --nvcc "$(toolkit_folder "$3")" --mpi none --family toolkit --modulepath "/opt/$1/on-$3"
}

# assert_toolchain CUDA GCC
assert_toolchain() {
    echo 'versions __CUDACC_VER_MAJOR__ __CUDACC_VER_MINOR__ __GNUC__' >versions.cu
    [ "$(nvcc -E versions.cu | sed -n '/^versions/,$p' | grep -v '^#' | xargs)" = "versions ${1/./ } $2" ] ||
        fail "not CUDA $1 with gcc $2"
    ! tr : '\n' <<<"$PATH:$LD_LIBRARY_PATH:$CUDA_HOME" | grep -F /__cucanary/ | grep -v "/$1-gcc$2-" ||
        fail "another module's paths remain"
    [[ $LD_LIBRARY_PATH != *stubs* && -z ${CUDAHOSTCXX-} && $MODULEPATH == *on-*-$1* ]]
}

swap_around() (
    start_modules "$1"
    module use "/opt/$1/core"
    export CUDA_HOME=/mine LD_LIBRARY_PATH=/first:$LAB/wheels-13.0/nvidia/cu13/lib
    environment >before
    module load gcc/11
    module load cuda/12.4
    assert_toolchain 12.4 11
    pkg-config --exists cudart-12.4
    module swap cuda/12.4 cuda/12.9
    assert_toolchain 12.9 11
    module swap gcc/11 gcc/12
    assert_toolchain 12.9 12
    module swap cuda/12.9 cuda/13.0
    assert_toolchain 13.0 12
    g++ -I"$CUDA_HOME/include" "$PROGRAMS/host_only.cpp" -lcudart -o host_only
    ./host_only
    module unload cuda
    module unload gcc
    assert_environment_is before
)

steps() {
    local gcc syntax
    for gcc in 11 12; do
        mkdir -p /opt/gcc-$gcc/bin
        ln -s /usr/bin/gcc-$gcc /opt/gcc-$gcc/bin/gcc
        ln -s /usr/bin/g++-$gcc /opt/gcc-$gcc/bin/g++
    done
    for syntax in lua tcl; do
        for gcc in 11 12; do
            site_module /opt/$syntax/core/gcc/$gcc 'conflict gcc' "prepend-path PATH /opt/gcc-$gcc/bin" \
                "prepend-path MODULEPATH /opt/$syntax/gcc-$gcc"
        done
        write_module $syntax 11 cuda-12.4
        write_module $syntax 11 cuda-12.9
        write_module $syntax 12 cuda-12.9
        write_module $syntax 12 wheels-13.0
        swap_around $syntax
    done
}
