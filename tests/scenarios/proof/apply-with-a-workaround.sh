# shellcheck shell=bash
# The admin's own workaround hides the fault from the admin alone, so --apply looks past it.
suite=wide
machine=debian-11.8
# shellcheck source=tests/support/proof.sh
. /opt/project/tests/support/proof.sh

steps() {
    local variable
    break_debian_libraries
    for variable in LIBRARIES NVCC_APPEND_FLAGS; do
        (
            export "$variable=-L$(debian_libraries)"
            report 0 fix --apply --mpi none
        )
        build_with_both_fixes || fail "with $variable set, the fix was not written"
        [ $variable = NVCC_APPEND_FLAGS ] || report 0 undo
    done

    LIBRARIES=-L$(debian_libraries) NVCC_APPEND_FLAGS=-L$(debian_libraries) report 0 fix --apply --mpi none
    build_with_both_fixes || fail "a second run took the fix away"
    assert_json '.changed == false and (.dropped // []) == []'
}
