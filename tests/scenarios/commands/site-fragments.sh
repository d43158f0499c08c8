# shellcheck shell=bash
# conda's profile is a hard link into its package cache, and this one has no final newline.
suite=wide
toolkit=cuda-12.4

steps() {
    local profile=$TOOLKIT/bin/nvcc.profile
    truncate -s -1 "$profile"
    ln "$profile" "$TOOLKIT/cached"
    cp "$profile" original
    mkdir "$profile.d"
    echo 'PTXAS_FLAGS += --no-such-option' >"$profile.d/90-site.profile"
    report 0 check --quick --mpi none
    assert_finding fix-stale warning 'no managed block'
    report 1 fix --apply --mpi none
    assert_finding canary-failed error 90-site.profile
    cmp original "$profile"

    printf 'PTXAS_FLAGS += -lineinfo\r\n' >"$profile.d/90-site.profile"
    report 0 fix --apply --mpi none
    assert_contains "$profile" 'PTXAS_FLAGS += -lineinfo'
    cmp original "$TOOLKIT/cached"
    report 0 check --quick --strict --mpi none
    report 0 undo
    cmp original "$profile"
    test "$(ls "$profile.d")" = 90-site.profile
}
