# shellcheck shell=bash disable=SC2016
# What only CMake reads is an error only when CMake is required, and a CMake that is too old is not nvcc's fault.
suite=wide
toolkit=cuda-12.4

steps() {
    export CUDACXX=/opt/gone/bin/nvcc CUDAHOSTCXX=/opt/gone/bin/g++
    ! logged build_mixed_with_cmake >/dev/null || fail "the variables do not break the build"
    report 0 check --quick --mpi none
    report 1 check --quick --mpi none --require cmake
    assert_finding nvcc-not-found error CUDACXX
    assert_finding host-compiler-not-found error CUDAHOSTCXX
    cucanary exec --quick --mpi none -- cmake -S "$PROGRAMS/mixed" -B cured
    unset CUDACXX CUDAHOSTCXX

    ! logged build_mixed_with_cmake -DSTANDARD=20 >/dev/null || skip "this CMake knows CUDA20"
    report 1 check --mpi none --require cmake,c++20
    assert_finding build-system-unfit error 'CMake 3.25'
    assert_no_errors_but build-system-unfit
}
