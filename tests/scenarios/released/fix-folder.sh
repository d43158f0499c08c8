# shellcheck shell=bash
# Release 0.1.0's fix folder for Debian's broken profile still works, and can be refreshed.
machine=debian-11.8
# shellcheck source=tests/support/released.sh
. /opt/project/tests/support/released.sh

use_folder() (
    # shellcheck source=/dev/null
    . /opt/fix/env.sh
    assert_in_effect
    build_dynamic_parallelism -dlto
)

steps() {
    break_debian_libraries
    unpack 0.1.0 folder-debian
    use_folder
    report 0 fix --refresh /opt/fix
    assert_keys_kept fix
    assert_fixes cudadevrt-not-on-nvlink-path device-lto-broken
    assert_json 'any(.canaries[]; .title == "architecture sm_80")'
    use_folder
}
