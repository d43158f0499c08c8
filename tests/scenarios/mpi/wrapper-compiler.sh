# shellcheck shell=bash disable=SC2034,SC2016
# conda's Open MPI without conda's compilers, and with the OPAL_PREFIX of another Open MPI on top: one cure uncovers the next.
suite=wide
machine=debian-11.8
needs=openmpi-5
# shellcheck source=tests/support/mpi.sh
. /opt/project/tests/support/mpi.sh

steps() {
    export PATH=$LAB/openmpi-5/bin:$PATH
    ! logged world_of_two || fail "the wrapper should lack its compiler"
    report 0 check --quick
    assert_finding mpi-wrapper-compiler-missing warning OMPI_CXX
    assert_json '[.findings[] | select(.id | contains("mpi"))] | length == 1'

    export OPAL_PREFIX=/opt
    report 1 check --quick --require mpi
    assert_finding mixed-mpi-libs error OPAL_PREFIX
    report 0 fix --out /tmp/fix --require mpi
    assert_json '[.fixes[].id][:2] == ["mixed-mpi-libs", "mpi-wrapper-compiler-missing"]'
    # shellcheck source=/dev/null
    . /tmp/fix/env.sh
    world_of_two
}
