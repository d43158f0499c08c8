# shellcheck shell=bash
suite=wide
toolkit=cuda-13.2
options='--mpi none --require cmake'
expect=arch-variable-refused
evidence="export CUDAARCHS='80;86'"
cure=folder

fault() { export CUDAARCHS=80,86; }
build() { build_with_cmake; }

verify() {
    ! CUDAARCHS=8.0 logged build >dotted.log || fail "CMake takes 8.0"
    assert_contains dotted.log 'is not one of the following'
    CUDAARCHS=8.0 report 0 check --quick --mpi none
    assert_finding arch-variable-refused warning 'export CUDAARCHS=80'
}
