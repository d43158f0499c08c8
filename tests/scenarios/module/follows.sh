# shellcheck shell=bash
# The system's gcc is too new. The module supplies one, follows a loaded one in either order, and survives a move.
needs='cuda-12.4 gcc-15'
# shellcheck source=tests/support/site.sh
. /opt/project/tests/support/site.sh

# after_loading 'MODULE...' GCC NVCC: what g++ and nvcc's host compiler then are.
after_loading() {
    module purge
    # shellcheck disable=SC2086
    module load $1
    [ "$(g++ -dumpversion | cut -d. -f1) $(host_major 2>said) $(host_major -ccbin "$CUDAHOSTCXX")" = "$2 $3 $3" ] ||
        fail "after $1, g++ is not $2 or nvcc does not run $3"
    [ -z "${CC-}${CXX-}" ] || fail "it sets CC or CXX"
}

# Neither the module's own compiler nor one that a variable names may hide that the loaded one does not run.
broken_compiler_fails() (
    install_compiler gcc-8 false false
    lua_module /opt/m/GCC/8 gcc-8
    report 0 matrix --site --quick --mpi none
    assert_cell 'GCC/8 cuda/12.4' '.verdict == "fail"'
    assert_cell 'GCC/11 cuda/12.4' '.verdict == "pass"'
    module load GCC/8 cuda
    ! build_kernel || fail "nvcc takes another compiler for a broken one"
    report 1 check --quick --mpi none
    assert_finding host-compiler-not-found error $APPS/gcc-8
    NVCC_PREPEND_FLAGS='-ccbin /usr/bin/g++-12' report 1 check --quick --mpi none
    assert_finding module-compiler-bypassed error 'the compiler of the module GCC/8 does not work'
    rm $APPS/gcc-8/bin/g++
    report 1 check --quick --mpi none
    assert_finding module-compiler-bypassed error $APPS/gcc-8/bin/gcc
)

steps() {
    install_toolkit cuda 12.4
    install_compiler gcc-11 /usr/bin/gcc-11 /usr/bin/g++-11
    install_compiler gcc-15 "$LAB"/gcc-15/bin/*-conda-linux-gnu-gcc "$LAB"/gcc-15/bin/*-conda-linux-gnu-g++
    use_conda_compiler gcc-15
    lua_module /opt/first/GCC/11 gcc-11
    lua_module /opt/first/GCC/15 gcc-15
    report 0 module --out /opt/first --name cuda/12.4 --nvcc $APPS/cuda --mpi none --no-run
    mkdir /opt/m
    (cd /opt/first && tar --exclude-vcs -c -- *) | tar -C /opt/m -x
    rm -r /opt/first
    start_modules lua
    export MODULEPATH=/opt/m
    [ "$(module --terse --show_hidden avail 2>&1 | grep -c 'cuda.*12.4')" = 1 ] || fail "the fix folder is listed"

    after_loading cuda 15 12
    after_loading 'cuda GCC/11' 11 11
    after_loading 'GCC/11 cuda' 11 11
    [ ! -s said ] || fail "nvcc says: $(cat said)"
    report 0 check --quick --strict --mpi none
    NVCC_PREPEND_FLAGS='-ccbin /usr/bin/g++-12' report 0 check --quick --strict --mpi none
    assert_finding module-compiler-bypassed note NVCC_PREPEND_FLAGS

    after_loading 'GCC/15 cuda' 15 12
    assert_contains said "does not take $APPS/gcc-15/bin/g++"
    [ "$(host_major -allow-unsupported-compiler)" = 15 ]
    report 1 check --quick --strict --mpi none
    assert_finding module-compiler-bypassed warning GCC/15

    module purge
    broken_compiler_fails
    rm -r /opt/m/__cucanary
    ! module load cuda 2>said || fail "it loads without its folder"
    assert_contains said missing
}
