# shellcheck shell=bash disable=SC2034,SC2016
# One small library: asked for without --fetch, fetched, recorded in the fix folder, and fetched again after it was lost.
network=yes
toolkit=cuda-12.4
# shellcheck source=tests/support/fetch.sh
. /opt/project/tests/support/fetch.sh

steps() {
    users_project p w.cu '#include <cuda_profiler_api.h>\nint main() {}\n' Makefile 'w: w.cu\n\tnvcc w.cu -o w\n'
    user_builds 2 --out fix -- make
    assert_json '.proposal.tried == false'
    [ ! -e "$STORE" ] || fail "a store was made without --fetch"
    as_user sh -c "$(jq -r .proposal.command report.json)" || fail "the proposal does not build"
    store_holds profiler-api-for-cuda-12.4
    starts ./w

    local recorded
    recorded=$(jq -ce '.fixes[].fetched.packages | values' fix/manifest.json)
    ! as_user cucanary store --remove "$(basename "$STORE"/profiler*)" || fail "an entry in use was removed"
    rm -r "$STORE" w
    report 0 fix --refresh fix --fetch --quick
    [ "$(jq -c '.fixes[].fetched.packages | values' fix/manifest.json)" = "$recorded" ] || fail "other packages came"
    as_user sh -c '. fix/env.sh && make'
}
