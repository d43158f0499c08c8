# shellcheck shell=bash
# Runs one scenario, inside tests/lab/sandbox. A scenario is a file tests/scenarios/AREA/NAME.sh that sets:
#
#   machine=   plain (default), debian-11.8, trixie, root-debian-11 or root-debian-13
#   toolkit=   a toolkit of the lab to put on PATH; $TOOLKIT is then its folder
#   needs=     other toolchains of the lab, each at $LAB/NAME
#   suite=     wide, for a slow one: `make test-wide` runs it, and `make test` does not
#   network=   yes, for one that downloads from the real registries; any other has only loopback
#   minutes=   how long it may take (default 15)
#   fault()    breaks the toolchain or the environment
#   build()    the user's build (default: compile and link a kernel)
#   expect=    the finding's id; several for several faults. No other error may be reported
#   severity=  error (default), or warning for a fault that the build survives or that is optional
#   builds=    yes, if the user's build passes in spite of the fault
#   evidence=  text that the finding must contain
#   options=   for every cucanary command (default: --mpi none)
#   cure=      folder, apply, both or none (default)
#   explains=  the id that the failed build's log must give, if the log cannot show `expect`; or "nothing"
#   verify()   more checks on report.json, before the cure
#   after_folder()  more checks, with the fix folder in effect
#   after_apply()   more checks, after --apply
#
# The runner sees the build fail, `check` and `explain` name the fault, and the unchanged build pass after each cure.
# A scenario that defines steps() runs that instead. Any command that fails, fails the scenario.
set -Eeuo pipefail
trap 'echo "failed at ${BASH_SOURCE[0]##*/}:$LINENO: $BASH_COMMAND" >&2' ERR
# shellcheck source=tests/support/assert.sh
. /opt/project/tests/support/assert.sh
# shellcheck source=tests/support/builds.sh
. /opt/project/tests/support/builds.sh

toolkit='' expect='' severity=error builds=no evidence='' options='--mpi none' cure=none explains=''
fault() { :; }
# shellcheck disable=SC2119
build() { build_kernel; }
verify() { :; }
after_folder() { :; }
after_apply() { :; }

see_the_fault() {
    if [ "$builds" = yes ]; then
        build || fail "the build should survive this fault"
    else
        ! logged build >build.log || fail "the fault does not break the build"
        cat build.log
    fi
    report "$([ "$severity" = error ] && echo 1 || echo 0)" check "${flags[@]}"
    local id
    for id in $expect; do
        assert_finding "$id" "$severity" "$evidence"
    done
    # shellcheck disable=SC2086
    assert_no_errors_but $expect
    verify
}

explain_the_log() {
    [ "$builds" = no ] && [ "$explains" != nothing ] || return 0
    report 1 explain build.log
    # shellcheck disable=SC2016
    assert_json --arg ids "${explains:-$expect}" \
        '.findings[0] | [.id] + (.alternatives // []) | any(IN($ids | split(" ")[]))'
}

cure_in_a_folder() (
    report 0 fix --out /tmp/fix "${flags[@]}"
    for id in $expect; do
        assert_json "any(.fixes[]; .id == \"$id\" and (.proven_by | length > 0)) and all(.findings[]; .id != \"$id\" or .severity == \"note\")"
    done
    # shellcheck source=/dev/null
    . /tmp/fix/env.sh
    build || fail "the build still fails with the fix folder"
    after_folder
)

cure_for_everyone() {
    report 0 fix --apply "${flags[@]}"
    assert_json .changed
    build || fail "the build still fails after --apply"
    after_apply
}

steps() {
    fault
    see_the_fault
    explain_the_log
    case $cure in folder | both) cure_in_a_folder ;; esac
    case $cure in apply | both) cure_for_everyone ;; esac
}

mkdir -m 777 /tmp/work
cd /tmp/work
# shellcheck source=/dev/null
. "$1"
read -ra flags <<<"$options"
[ -z "$toolkit" ] || use_toolkit "$toolkit"
steps
