# shellcheck shell=bash disable=SC2016
# A launch cure that was proven on a login node does not reach the nodes that share its folder.
suite=wide
toolkit=cuda-12.9
# shellcheck source=tests/support/mpi.sh
. /opt/project/tests/support/mpi.sh

# sourcing_leaves VALUE
sourcing_leaves() {
    test "$(sh -c '. /tmp/fix/env.sh; echo "${OMPI_MCA_pml-none}"')" = "$1"
    test "$(tcsh -fc 'source /tmp/fix/env.csh; printenv OMPI_MCA_pml || echo none')" = "$1"
}

steps() {
    export OMPI_MCA_pml=ucx UCX_TLS=self,sm,tcp
    local summary='unset OMPI_MCA_pml, on the node login only'
    hostname login
    report 0 fix --out /tmp/fix --require mpi
    sourcing_leaves none

    # With this, Open MPI takes UCX without a fabric, as it would on a node that has one.
    hostname compute
    export OMPI_MCA_pml_ucx_tls=any OMPI_MCA_pml_ucx_devices=any
    sourcing_leaves ucx
    assert_json --arg summary "$summary" 'any(.fixes[]; .summary == $summary)'
    for command in exec build; do
        test "$(cucanary $command --out /tmp/fix -- printenv OMPI_MCA_pml)" = ucx
    done
    report 0 fix --refresh /tmp/fix
    assert_json --arg summary "$summary" 'any(.kept[]; .summary == $summary)'
    cucanary env --out /tmp/fix --as cmake >toolchain.cmake
    ! grep OMPI_MCA_pml toolchain.cmake || fail "a file for any node holds the cure"

    hostname second-login
    unset OMPI_MCA_pml_ucx_tls OMPI_MCA_pml_ucx_devices
    cucanary exec --out /tmp/fix --require mpi -- sh -c 'test -z "${OMPI_MCA_pml-}"'
    sourcing_leaves none
    hostname login
    sourcing_leaves none
}
