# shellcheck shell=bash
# For scenarios of --fetch. They run as an ordinary user, who has micromamba and no pip.
# shellcheck source=tests/support/rescue.sh
. /opt/project/tests/support/rescue.sh

RUN_AS=as_user
STORE=/home/user/.local/share/cucanary/store

# users_project NAME [FILE TEXT]...: as `project`, in a folder that the user owns.
users_project() {
    [ -x /opt/micromamba/micromamba ] || skip "micromamba is not installed"
    export PATH=/opt/micromamba:$PATH
    rm -rf /usr/bin/pip* /usr/lib/python3/dist-packages/pip
    project "$@"
    chown -R 65534:65534 .
}

# user_builds STATUS [OPTION...] -- COMMAND...: leaves report.json, and all that was printed in build.log.
user_builds() {
    local wanted=$1 status=0
    shift
    as_user cucanary build --mpi none --format json -o /tmp/work/last.json "$@" >build.log 2>&1 </dev/null || status=$?
    mv /tmp/work/last.json report.json || fail "there is no report: $(tail build.log)"
    grep '^cucanary' build.log || true
    jq -r '.story[]?' report.json
    [ $status = "$wanted" ] || { tail -n 20 build.log && fail_on_report "exit status $status, not $wanted: build $*"; }
    keep_report
}

# builds_with_fetch PATTERN [OPTION...] -- COMMAND...: under that one command. The store's entries then match PATTERN.
builds_with_fetch() {
    local pattern=$1
    shift
    user_builds 0 --fetch "$@"
    grep -qE 'Fetching .* [0-9.]+ [kMG]B to download' build.log || fail "no size was shown"
    assert_contains build.log 'Licences: '
    store_holds "$pattern"
}

# store_holds PATTERN: the names of all entries, in order and with spaces between them, without their checksums.
store_holds() {
    local names
    names=$(cd "$STORE" && for name in */; do echo "${name%-*}"; done | xargs)
    [[ $names =~ ^$1$ ]] || fail "the store holds '$names', and not $1"
}

# starts PROGRAM: with no variable set.
starts() {
    as_user env -i "$1" || fail "$1 does not start"
}

# Runs a function with only a loopback network.
offline() {
    # shellcheck disable=SC2016
    unshare -n bash -Eeuc "$(declare -f; declare -p RUN_AS STORE)"'; "$@"' offline "$@"
}

# shellcheck disable=SC2034
PROGRAM_SOURCE='#include <cstdio>\n#include <string>\n__global__ void touch(int *p) { *p = 1; }\nint main() { puts(std::to_string(CUDART_VERSION).c_str()); }\n'
