# shellcheck shell=bash disable=SC2034,SC2016
# Parts of two MPIs, in each way that they meet, and a library that the loader does not find.
suite=wide
toolkit=cuda-12.9
needs='openmpi-5 mvapich-4'
# shellcheck source=tests/support/mpi.sh
. /opt/project/tests/support/mpi.sh

finds() {
    report 1 check --quick --require mpi
    assert_finding "$1" error "$2"
    assert_no_errors_but "$1"
}

library_of_another_release() (
    mpicxx -x c++ "$WORLD" -o world
    export LD_LIBRARY_PATH=$LAB/openmpi-5/lib
    ! logged ./world >run.log || fail "the program should not start"
    assert_contains run.log 'undefined symbol: ompi_'
    finds mixed-mpi-libs "take $LD_LIBRARY_PATH off"
    report 0 fix --out /tmp/fix --require mpi
    # shellcheck source=/dev/null
    . /tmp/fix/env.sh
    world_of_two
)

header_of_another_family() (
    OMPI_CPPFLAGS=-I$(echo /usr/include/*/mpich)
    export OMPI_CPPFLAGS
    ! logged world_of_two >/dev/null || fail "the program should crash"
    finds mixed-mpi-libs "header and library"
)

wrappers_of_two() (
    mkdir bin
    ln -s /usr/bin/mpicc.mpich bin/mpicc
    PATH=$PWD/bin:$PATH finds mixed-mpi-libs "C and C++ wrappers"
)

no_run_path() (
    export PATH=$LAB/mvapich-4/bin:$PATH
    sed -i 's/-Wl,-rpath,[^ "]*//g' "$LAB"/mvapich-4/bin/mpi{cc,cxx}
    export MPICH_CC=gcc MPICH_CXX=g++
    ! logged world_of_two || fail "the program should not start"
    finds runtime-lib-not-found "$LAB/mvapich-4/lib"
    report 0 fix --out /tmp/fix --require mpi
    # shellcheck source=/dev/null
    . /tmp/fix/env.sh
    world_of_two
)

steps() {
    library_of_another_release
    header_of_another_family
    wrappers_of_two
    no_run_path
}
