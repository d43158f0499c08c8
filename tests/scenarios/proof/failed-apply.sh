# shellcheck shell=bash
# A second --apply that proves nothing leaves the fix that works.
suite=wide
machine=debian-11.8
# shellcheck source=tests/support/proof.sh
. /opt/project/tests/support/proof.sh

steps() {
    break_debian_libraries
    report 0 fix --apply --mpi none

    stall_nvlink
    assert_fix_leaves /etc/nvcc.profile.d --apply --timeout 4
    restore_nvlink
    assert_fix_leaves /etc/nvcc.profile.d --apply --ccbin g++-12
    build_with_both_fixes
}
