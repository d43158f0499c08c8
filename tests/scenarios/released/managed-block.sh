# shellcheck shell=bash
# Release 0.1.0's managed block still works, can be applied again, and is undone byte for byte.
machine=debian-11.8
# shellcheck source=tests/support/released.sh
. /opt/project/tests/support/released.sh

use_block() {
    assert_in_effect
    build_dynamic_parallelism -dlto
    nvcc --dryrun x.cu 2>said.txt
    assert_contains said.txt -DSITE
}

undo_block() {
    report 0 undo
    assert_keys_kept undo
    assert_json '.changed and (.saved // []) == []'
    cmp original /etc/nvcc.profile
    [ "$(find /etc/nvcc.profile.d -mindepth 1 ! -name 'nvcc.profile.backup-*')" = /etc/nvcc.profile.d/90-site.profile ] ||
        fail "undo should leave only the site's fragment: $(find /etc/nvcc.profile.d)"
}

steps() {
    break_debian_libraries
    cp /etc/nvcc.profile original
    unpack 0.1.0 block original
    use_block
    undo_block

    unpack 0.1.0 block original
    report 0 fix --apply --mpi none
    assert_keys_kept apply
    assert_fixes cudadevrt-not-on-nvlink-path device-lto-broken
    cmp original /etc/nvcc.profile.d/nvcc.profile.backup-*
    use_block
    undo_block
}
