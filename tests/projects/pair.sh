# shellcheck shell=bash
# One project with one toolchain, inside tests/lab/sandbox.
#
# A file in projects/ sets:
#   source=    its tree in the lab
#   needs=     other entries of the lab
#   folder=    where in that tree the user stands (default: the top)
#   command=   the user's build, for sh -c
#   options=   for every cucanary command (default: --mpi none)
#   prepare()  runs in that folder: sets the user's variables, and cuts the build down to a little
#
# A file in toolchains/ sets machine=, toolkit= and needs= as a scenario does, and:
#   install()  completes or breaks the toolchain

# shellcheck source=tests/support/builds.sh
. /opt/project/tests/support/builds.sh

plain_failed() {
    [ "$(cat "$results/plain.status")" != 0 ]
}

# Each step writes its report to $results/STEP.json, and its status is the step's.

step_plain() {
    sh -c "$command"
}

# The ids in the failed build's log tell a warning about its cause from a warning about something else.
step_explain() {
    ! plain_failed || cucanary explain --format json "$results/plain.log" >"$results/explain.json"
}

step_check() {
    cucanary check --format json --source . "${flags[@]}" >"$results/check.json"
}

step_exec() {
    cucanary exec --format json --output "$results/exec.json" "${flags[@]}" -- sh -c "$command"
}

step_fix() {
    plain_failed && jq -e 'any(.findings[]; .fixable and .severity != "note")' "$results/check.json" || return 0
    cucanary fix --format json --source . --out "$HOME/fix" "${flags[@]}" >"$results/fix.json" || return 0
    # shellcheck source=/dev/null
    . "$HOME/fix/env.sh"
    sh -c "$command" && return
    cucanary explain --format json "$results/fix.log" >"$results/fix.explained"
    return 1
}

step_rehearse() {
    local status=0
    cucanary build --dry-run --format json --output "$results/rehearse.json" "${flags[@]}" -- sh -c "$command" || status=$?
    find "$HOME" -mindepth 1 >"$results/rehearse.home"
    return $status
}

step_build() {
    ! plain_failed || ${REFUSE:+refuse "$REFUSE"} \
        cucanary build --format json --output "$results/build.json" "${flags[@]}" -- sh -c "$command"
}

step_fetch() {
    PATH=$PATH:/opt/micromamba CUCANARY_STORE=/run/store \
        cucanary build --fetch --format json --output "$results/fetch.json" "${flags[@]}" -- sh -c "$command"
}

# type_the_line STEP NAME: after that step, in the same tree, the line that it proposes as tried.
type_the_line() {
    local line
    line=$(jq -er '.proposal | select(.tried) | .command' "$results/$1.json") || return 0
    bash -c "$line" >"$results/$2.log" 2>&1 && echo 0 >"$results/$2.status" || echo 1 >"$results/$2.status"
}

# Every step gets an untouched tree and an empty home.
enter_project() {
    layers=$(mktemp -d)
    export HOME=$layers/home
    mkdir -p "$HOME" "$layers/upper" "$layers/work" "/home/src/$project"
    mount -t overlay -o "lowerdir=$LAB/$source,upperdir=$layers/upper,workdir=$layers/work" none "/home/src/$project"
    cd "/home/src/$project/$folder" || exit
    prepare
}

# run_pair RESULTS PROJECT TOOLCHAIN [STEP...]
run_pair() (
    local results=$1 project=$2 toolchain=$3 step status
    local layers source='' folder=. command='' options='--mpi none' toolkit='' flags
    shift 3
    [ $# -gt 0 ] || set -- plain explain check exec fix rehearse build
    # shellcheck disable=SC2317
    prepare() { :; }
    # shellcheck disable=SC2317
    install() { :; }
    # shellcheck source=/dev/null
    . "/opt/project/tests/projects/toolchains/$toolchain.sh"
    # shellcheck source=/dev/null
    . "/opt/project/tests/projects/projects/$project.sh"
    read -ra flags <<<"$options"
    [ -z "$toolkit" ] || use_toolkit "$toolkit"
    install
    mkdir -p "$results"
    for step; do
        rm -f "$results/$step".{json,log,status,files,explained}
        (
            enter_project
            status=0
            find "$layers/upper" -type f -printf '%P\n' >"$results/prepared.files"
            "step_$step" >"$results/$step.log" 2>&1 || status=$?
            find "$layers/upper" -type f -printf '%P\n' >"$results/$step.files"
            echo $status >"$results/$step.status"
            case $step in
            build) rm -f "$results/line.status" && { [ $status = 0 ] || type_the_line build line; } ;;
            fetch) rm -f "$results/fetch-line.status" && { [ $status = 0 ] || type_the_line fetch fetch-line; } ;;
            esac
        )
    done
)
