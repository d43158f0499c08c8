# shellcheck shell=bash
# A --refresh or a second --out that proves nothing leaves the folder that works.
suite=wide
machine=debian-11.8
# shellcheck source=tests/support/proof.sh
. /opt/project/tests/support/proof.sh

steps() {
    local option
    break_debian_libraries
    report 0 fix --out /opt/fix --mpi none

    for option in --refresh --out; do
        assert_fix_leaves /opt/fix $option /opt/fix --ccbin g++-12
        stall_nvlink
        assert_fix_leaves /opt/fix $option /opt/fix --timeout 4
        restore_nvlink
    done
    in_folder /opt/fix build_with_both_fixes
}
