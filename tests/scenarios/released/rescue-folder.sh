# shellcheck shell=bash
# The fix folder of a rescue by release 0.2.0 still works, and a refresh keeps its fixes.
toolkit=cuda-12.4
# shellcheck source=tests/support/released.sh
. /opt/project/tests/support/released.sh

use_folder() {
    # shellcheck source=/dev/null
    . /opt/fix/env.sh
    [ "$CPATH $CFLAGS" = '/opt/mine -O1' ] || fail "the environment was not cured: $CPATH $CFLAGS"
    assert_in_effect
    make -B hello
}

steps() {
    break_a_build
    ! make hello || fail "the faults do not break the build"
    unpack 0.2.0 folder-rescue "$TOOLKIT/bin/nvcc.profile"
    (
        use_folder
        report 0 fix --refresh /opt/fix
        assert_json '(.dropped // []) + (.saved // []) == []'
    )
    use_folder
}
