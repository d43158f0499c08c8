# shellcheck shell=bash
# Release 0.1.0's fix folder that chooses a host compiler and edits the environment.
toolkit=cuda-12.0
needs='cuda-12.4 gcc-15'
# shellcheck source=tests/support/released.sh
. /opt/project/tests/support/released.sh

use_folder() {
    # shellcheck source=/dev/null
    . /opt/fix/env.sh
    [ "$NVCC_PREPEND_FLAGS" = -DMINE ] || fail "the environment was not cured"
    assert_in_effect
    build_kernel
}

steps() {
    break_the_environment
    ! logged build_kernel >build.log || fail "the faults do not break the build"
    unpack 0.1.0 folder-edits "$TOOLKIT/bin/nvcc.profile"
    (
        use_folder
        # Here only the manifest can tell what the faults were.
        report 0 fix --refresh /opt/fix
        assert_fixes host-gcc-too-new mixed-toolkits
    )
    use_folder
}
