# shellcheck shell=bash
# Runs cases of `cucanary build` that need only cc and sh:
#
#   bash tests/quick/FILE.sh CUCANARY [PATTERN]
#
# A file sources this one, defines its cases, and ends with `run_cases "$@"`.
#
#   case_NAME()   a case; any command that fails, fails it
#   slow_NAME()   one that is too slow for `make quick`; SLOW=1 runs these instead
#   rows=         the machines to run each on, of open, container and bare (default: open)
#
# PATTERN, an extended regular expression, picks cases of both kinds by "NAME/ROW".
#
# Each case has a clean environment and a folder $T of its own. It starts in the project, $T/p, and $T/srv stands for
# the rest of the machine. A faulty cucanary runs a script with any variable missing, so write each place that a script
# changes with @/ before it: `put` makes that a literal path into $T.

support=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
# shellcheck source=tests/support/assert.sh
. "$support/assert.sh"
# shellcheck source=tests/support/build_checks.sh
. "$support/build_checks.sh"
# shellcheck source=tests/support/small_projects.sh
. "$support/small_projects.sh"

rows=open
declare -A refused_on=([open]='' [container]='namespaces,landlock' [bare]='namespaces,landlock,ptrace')

# needs PROGRAM...
needs() {
    local program
    for program; do
        command -v "$program" >/dev/null || skip "$program is not installed"
    done
}

# eventually COMMAND...: waits until it succeeds.
eventually() {
    local deadline=$((SECONDS + 30))
    until "$@"; do
        [ $SECONDS -lt $deadline ] || fail "it never came about: $*"
        sleep 0.02
    done
}

# run_case FUNCTION: sets no status of its own, so that `set -e` holds inside.
run_case() (
    set -Eeuo pipefail
    trap 'echo "failed at ${BASH_SOURCE[0]##*/}:$LINENO: $BASH_COMMAND" >&2' ERR
    # shellcheck disable=SC2046
    export -n $(compgen -e)
    export PATH=/usr/bin:/bin HOME=$T/home TMPDIR=$T/tmp
    mkdir "$T"/{p,srv,home,tmp}
    cd "$T/p"
    plain_sources
    "$1"
    check_the_report
)

run_cases() {
    local cucanary refuse kind=case pattern=${2:-} function row name T status failed=0 ran=0 started
    cucanary=$(realpath "${1:?Usage: bash $0 CUCANARY [PATTERN]}")
    refuse=${cucanary%/*}/tests/support/refuse
    [ -x "$refuse" ] || refuse=$(command -v refuse) || fail "tests/support/refuse is not built; \`make quick\` builds it"
    [ -z "${SLOW:-}" ] || kind=slow
    [ -z "$pattern" ] || kind='case|slow'
    for function in $(compgen -A function | grep -E "^($kind)_"); do
        for row in $rows; do
            name=${function#*_}/$row
            [[ $name =~ $pattern ]] || continue
            T=$(realpath "$(mktemp -d)") && [ -d "$T" ] || exit
            started=$SECONDS ran=$((ran + 1))
            run_case "$function" >"$T/case.log" 2>&1 </dev/null
            status=$?
            if [ $status = 0 ]; then
                echo "ok    $name ($((SECONDS - started)) s)"
            elif [ $status = 77 ] && [ -z "${CI:-}" ]; then
                echo "SKIP  $name: NOT TESTED, because $(tail -n 1 "$T/case.log")"
            else
                failed=$((failed + 1))
                echo "FAIL  $name"
                { tail -qn 12 "$T/build.log" && jq -r '.story[]?' "$T/report.json"; } 2>/dev/null |
                    cat - "$T/case.log" | tail -n 40 | cut -c 1-300 | sed 's/^/      /'
            fi
            rm -rf "$T"
        done
    done
    [ $ran -gt 0 ] || [ -z "$pattern" ] || fail "no case matches '$pattern'"
    [ $failed = 0 ]
}
