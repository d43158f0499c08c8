# shellcheck shell=bash
# When the fault is really gone, its fix goes too, and the report says so.
suite=wide
machine=debian-11.8
# shellcheck source=tests/support/proof.sh
. /opt/project/tests/support/proof.sh

# assert_dropped FOLDER: of fragments.
assert_dropped() {
    assert_json '.changed and [.fixes[].id] == ["device-lto-broken"]'
    [ ! -e "$1/50-cudadevrt-not-on-nvlink-path.profile" ] || fail "the needless fragment is still there"
    assert_json '[.dropped[]?.id] == ["cudadevrt-not-on-nvlink-path"] and (.dropped[0].summary | length > 0)'
}

mend_debian_libraries() {
    sed -i "/^LIBRARIES.*stubs$/s|$| -L$(debian_libraries)|" /etc/nvcc.profile
}

steps() {
    break_debian_libraries
    report 0 fix --out /opt/fix --mpi none
    mend_debian_libraries
    report 0 fix --refresh /opt/fix
    assert_dropped /opt/fix/nvcc.profile.d
    in_folder /opt/fix build_with_both_fixes

    break_debian_libraries
    report 0 fix --apply --mpi none
    mend_debian_libraries
    report 0 fix --apply --mpi none
    assert_dropped /etc/nvcc.profile.d
    build_with_both_fixes
}
