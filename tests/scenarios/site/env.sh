# shellcheck shell=bash disable=SC2016
# On a broken toolchain, CMake and Meson build a C++, CUDA and MPI project from env's files, in a shell that has
# neither the toolkit nor the fixes. MPICH is named, while plain mpicc is Open MPI.
suite=wide
needs=cuda-12.4
# shellcheck source=tests/support/site.sh
. /opt/project/tests/support/site.sh

steps() {
    local form
    install_broken_stack
    ! $APPS/cuda/bin/nvcc "$PROGRAMS/kernel.cu" 2>plain.log || fail "the toolchain is not broken"
    for form in cmake meson; do
        cucanary env --as $form --nvcc $APPS/cuda --mpi mpicc.mpich --arch sm_80 --no-run --out 'the stack' >"stack.$form"
    done
    cmake -S "$PROGRAMS/ranks" -B by-cmake -DCMAKE_TOOLCHAIN_FILE="$PWD/stack.cmake"
    cmake --build by-cmake
    by-cmake/ranks | grep MPICH
    meson setup --native-file stack.meson by-meson "$PROGRAMS/ranks"
    ninja -C by-meson
    by-meson/ranks | grep MPICH

    exits 1 cucanary env --nvcc $APPS/cuda --quick --arch sm_35 >printed 2>said
    [ "$(cat printed)" = false ] || fail "a stack was printed in spite of an error"
    assert_contains said arch-removed
    exits 2 cucanary env --as bazel
}
