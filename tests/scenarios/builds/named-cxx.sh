# shellcheck shell=bash disable=SC2016
# The user's C++ compiler is newer than nvcc's. It stays, and nvcc follows it. clang as CXX is no fault.
suite=wide
toolkit=cuda-13.2
needs=gcc-15
expect=mixed-cxx-compilers
options='--mpi none --require cmake'
cure=folder
explains=nothing

fault() {
    CC=clang-16 CXX=clang++-16 report 0 check --mpi none
    assert_json '.findings == []'
    assert_canary mixed-link pass
    CXX=g++-99 report 0 check --quick --mpi none
    assert_finding build-compiler-not-found warning g++-99
    CXX=$(echo "$LAB"/gcc-15/bin/*-conda-linux-gnu-g++)
    export CXX
}
build() { build_mixed_with_cmake; }
after_folder() { [ "$CUDAHOSTCXX" = "$CXX" ] && [ "$("$CXX" -dumpversion)" != 12 ]; }
