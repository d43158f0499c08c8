# shellcheck shell=bash
# A secret inside a flag, a value or a URL is in no report, message, capture or kept file.
toolkit=cuda-12.4
# shellcheck source=tests/support/secrets.sh
. /opt/project/tests/support/secrets.sh

in_flags() (
    local format
    export CXXFLAGS='-DAPI_KEY=hunter1 -DKEY_LENGTH=4' MAKEFLAGS=DB_PASSWORD=hunter2
    # The compiler quotes this one's value alone.
    echo 'int login = DB_PASSWORD;' >login.h
    export NVCC_APPEND_FLAGS="-DDB_PASSWORD=hunter3 -include $PWD/login.h"
    report 1 check --mpi none --capture said/capture.json --keep said/kept
    cp report.json said
    assert_contains said/capture.json '-DAPI_KEY=*** -DKEY_LENGTH=4'
    grep -rqF 'identifier "***"' said/kept || fail "no compiler quoted the secret"
    report 1 check --replay said/capture.json
    assert_json .replayed.same_findings
    export NVCC_APPEND_FLAGS=--password=hunter7
    for format in text yaml junit markdown html prometheus; do
        exits 1 cucanary check --quick --mpi none -v --format $format >said/$format
    done
)

in_a_log() {
    echo 'fatal error: cannot reach https://me:hunter4@host/ or ssh://git@host' >build.log
    cucanary explain --redact build.log >said/explained || true
    assert_contains said/explained 'https://me:***@host/ or ssh://git@host'
}

in_messages() {
    exits 2 cucanary explain https://me:hunter5@host/build.log 2>said/error
    exits 127 cucanary exec --no-fix --quick --mpi none -- DB_PASSWORD=hunter6 make 2>>said/error
    assert_contains said/error 'https://me:***@host/'
    assert_contains said/error "cannot run 'DB_PASSWORD=***'"
    HOME=/home/alice exits 127 cucanary exec --redact --no-fix --quick --mpi none -- /home/alice/go 2>said/remark
    assert_contains said/remark "cannot run '<home>/go'"
}

steps() {
    mkdir said
    in_flags
    in_a_log
    in_messages
    assert_no_secret said
}
