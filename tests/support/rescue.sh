# shellcheck shell=bash
# For scenarios of `cucanary build`.

# shellcheck source=tests/support/rehearsal.sh
. /opt/project/tests/support/rehearsal.sh

# rescue STATUS [OPTION...] -- COMMAND...: leaves the report in report.json, and the command's output in rescue.log.
rescue() {
    local wanted=$1 status=0
    shift
    cucanary build --format json -o /tmp/work/report.json "$@" >/tmp/work/rescue.log 2>&1 </dev/null || status=$?
    [ "$PWD" = /tmp/work ] || cp /tmp/work/report.json .
    [ "$status" = "$wanted" ] || { tail -n 20 /tmp/work/rescue.log && jq -r '.story[]?' report.json; } >&2
    [ "$status" = "$wanted" ] || fail_on_report "exit status $status, not $wanted: cucanary build $*"
    keep_report
}

# rescued VARIABLE ENTRY COMMAND...: the command passes at last, for the loss of that alone. ENTRY may be empty.
# shellcheck disable=SC2016
rescued() {
    rescue 0 -- "${@:3}"
    assert_json --arg variable "$1" --arg entry "$2" \
        '[.fixes[].culprit | [.variable, .entry // ""]] == [[$variable, $entry]] and .findings == [] and .status == 0
         and all(.fixes[]; .proven_by | index("command"))'
}

# type_the_line: the last report proposes a line that was tried, and it builds.
type_the_line() {
    assert_json '.proposal.tried and .status != 0'
    local line
    line=$(jq -r .proposal.command report.json)
    # `module` is a function of this shell.
    if [[ $line = *'module '* ]]; then (eval "$line"); else ${RUN_AS:+"$RUN_AS"} sh -c "$line"; fi ||
        fail "the line fails when typed: $line"
}

# left_to_the_user STATUS VARIABLE ENTRY COMMAND...: that alone is blamed, the failure stands, and the line builds.
# shellcheck disable=SC2016
left_to_the_user() {
    rescue "$1" -- "${@:4}"
    assert_json --arg variable "$2" --arg entry "$3" \
        '[.findings[].culprit | values | [.variable, .entry // ""]] == [[$variable, $entry]] and .runs == 1'
    type_the_line
}

# with_the_folder COMMAND...: runs it as a user would after a rescue.
# shellcheck source=/dev/null
with_the_folder() (
    . "$(jq -r .folder /tmp/work/report.json)/env.sh"
    "$@"
)

# in_new_folder NAME: makes it and goes there.
in_new_folder() {
    mkdir -p "/tmp/work/$1" && cd "/tmp/work/$1" || exit
}

hello_sources() {
    printf '#include <stdio.h>\nint greet(void) { return puts("hello") < 0; }\n' >greet.c
    printf 'int greet(void);\nint main(void) { return greet(); }\n' >main.c
    # shellcheck disable=SC2016
    printf 'hello: main.o greet.o\n\t$(CC) $(LDFLAGS) $^ -o $@\n' >Makefile
    printf 'cmake_minimum_required(VERSION 3.18)\nproject(hello C)\nadd_executable(hello main.c greet.c)\n' >CMakeLists.txt
}

# cure_row NAME COMMAND: in a copy of the current folder, the command fails by itself. It passes under `build`, with
# each of its parts given directly, and whole inside sh -c; and then with the fix folder alone.
cure_row() (
    local sources=$PWD way words
    for way in alone direct shell again; do
        cp -r "$sources" "/tmp/$1-$way" && cd "/tmp/$1-$way" || exit
        case $way in
        alone) ! sh -c "$2" >/dev/null 2>&1 </dev/null || fail "$1 builds without help" ;;
        shell) rescue 0 -- sh -c "$2" ;;
        direct)
            while read -ra words; do rescue 0 -- "${words[@]}"; done <<<"${2// && /$'\n'}"
            ;;
        again) with_the_folder sh -c "$2" >/dev/null || fail "$1 does not build with the fix folder" ;;
        esac
        [ $way != shell ] || jq -c --arg name "$1" '[$name, .runs, .trials, .fixes[].summary]' report.json
    done
)

# name_row ID TEXT COMMAND: it fails under `build`, with that finding first.
name_row() {
    cucanary build --format json -o report.json -- sh -c "$3" >/tmp/work/rescue.log 2>&1 </dev/null && fail "it builds: $3"
    keep_report
    assert_json ".findings[0].id == \"$1\""
    assert_finding "$1" error "$2"
}

# shellcheck disable=SC2034
WITH_CMAKE='cmake -S . -B out && cmake --build out'

# project NAME [FILE TEXT]...: a new folder with k.cu and these files. TEXT is a format for printf.
# shellcheck disable=SC2059
project() {
    in_new_folder "$1" && cp "$PROGRAMS/kernel.cu" k.cu
    while [ $# -gt 1 ]; do
        printf "$3" >"$2"
        shift 2
    done
}

mixed_project() {
    in_new_folder "$1" && cp "$PROGRAMS"/mixed/* .
}

# cmake_project NAME LANGUAGES TEXT [FILE TEXT]...
cmake_project() {
    project "$1" CMakeLists.txt "cmake_minimum_required(VERSION 3.18)\nproject(p $2)\n$3\n" "${@:4}"
}

# name_or_cure TEXT COMMAND: it fails by itself, and `build` names TEXT in a cure or in the first finding.
# shellcheck disable=SC2016
name_or_cure() {
    ! sh -c "$2" >/dev/null 2>&1 </dev/null || fail "it builds without help: $2"
    cucanary build --format json -o report.json -- sh -c "$2" >/tmp/work/rescue.log 2>&1 </dev/null || true
    assert_json --arg text "$1" 'if .status == 0 then .fixes else .findings[0] | [.summary, .remedy] end | tostring | contains($text)'
}

# fails_alone COMMAND TEXT: in a copy of the current folder it fails, and says TEXT.
fails_alone() (
    cp -r "$PWD" "$PWD-alone" && cd "$PWD-alone" || exit
    ! sh -c "$1" >alone.log 2>&1 </dev/null || fail "it builds without help: $1"
    assert_contains alone.log "$2"
)

# ends_built PATTERN [OPTION...] -- COMMAND...: the command is repaired, or it fails and the proposed line builds when
# typed. The repairs, or the line, match PATTERN, and so they do in a dry run.
# RUN_AS names a function that runs things as another user.
# shellcheck disable=SC2016
ends_built() {
    local pattern=$1
    shift
    foreseen "$pattern" "$@"
    ${RUN_AS:+"$RUN_AS"} cucanary build --format json -o /tmp/work/last.json "$@" >/tmp/work/rescue.log 2>&1 </dev/null || true
    mv /tmp/work/last.json report.json || fail "there is no report: $(tail /tmp/work/rescue.log)"
    keep_report
    jq -r '.story[]?, .proposal[]?, (.findings[] | .id + ": " + .summary)' report.json
    assert_json --arg pattern "$pattern" \
        'if .status == 0 then [.fixes[].summary] | join("; ") else .proposal.command // "" end | test($pattern)'
    ! jq -e '.status != 0' report.json >/dev/null || type_the_line
}

# each_case FUNCTION...: each runs as a job, which keeps its settings to itself and `set -e` in force. So one miss does
# not hide the next.
each_case() {
    local name missed='' started
    for name; do
        started=$SECONDS
        "$name" &
        wait $! || missed+=" $name"
        echo "$name: $((SECONDS - started)) s"
    done
    [ -z "$missed" ] || fail "missed:$missed"
}
