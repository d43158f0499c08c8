# shellcheck shell=bash
# A generated fragment that someone edited is saved before it is replaced or removed.
suite=wide
machine=debian-11.8
# shellcheck source=tests/support/proof.sh
. /opt/project/tests/support/proof.sh

steps() {
    local fragment=/etc/nvcc.profile.d/50-cudadevrt-not-on-nvlink-path.profile
    break_debian_libraries
    report 0 fix --apply --mpi none

    edit_by_hand $fragment 'PTXAS_FLAGS += -lineinfo'
    report 0 fix --apply --mpi none
    assert_edit_saved
    build_with_both_fixes

    edit_by_hand $fragment 'PTXAS_FLAGS += -v'
    report 0 undo
    assert_edit_saved
}
