#!/usr/bin/env bash
# Usage: tests/quick/foreground.sh CUCANARY [TEST...]
# Under `build`, a command's pagers, prompts and background jobs behave as without it, and no way of ending leaves the
# scratch folder.
# shellcheck disable=SC2016,SC2317
set -uo pipefail
here=$(dirname "$(realpath "$0")")
cucanary=$(realpath "$1")
shift
top=$(mktemp -d)
trap 'rm -rf "$top"' EXIT

# A toolkit of this machine would only be examined each time.
build() { "$cucanary" build --mpi none --nvcc "$top/nvcc" "$@"; }
printf '#!/bin/sh\nexit 1\n' >"$top/nvcc"
chmod +x "$top/nvcc"

fail() {
    echo "$*"
    exit 1
}

# eventually COMMAND...
eventually() {
    for _ in {1..200}; do
        "$@" && return
        sleep 0.05
    done
    fail "never true: $*"
}

assert_no_scratch() { [ -z "$(find "$TMPDIR" -name 'cucanary-??????')" ] || fail "the scratch folder is left"; }

on_a_terminal() { python3 "$here/terminal.py" "$1" "$cucanary" build --mpi none --nvcc "$top/nvcc" --no-retry --; }

# It goes on only after cucanary has ended, and gives up when the test has.
job='while [ ! -e go ] && [ -e "$HOME" ]; do sleep 0.05; done; echo late; echo later >&2; touch done'

background_job() {
    JOB=$job build -- sh -c 'nohup sh -c "$JOB" &' >out 2>err </dev/null
    touch go
    eventually test -e 'done'
    eventually grep -qx late out
    eventually grep -qx later err
}

background_job_holds_only_its_own_stream() {
    JOB=$job build -- sh -c 'sh -c "$JOB" >/dev/null &' 2>err </dev/null | timeout 20 cat || fail "the pipe stays open"
    touch go
    eventually grep -qx later err
}

input_file_is_read_from_where_the_shell_was() {
    printf '%s\n' first second >input
    { read -r && build -- cat; } <input >out
    [ "$(cat out)" = second ] || fail "it read: $(cat out)"
}

# in_the_background ARGUMENT...: a script's & ignores SIGQUIT, and cucanary would leave it so.
in_the_background() {
    (ulimit -c 0 && exec env --default-signal "$cucanary" build --mpi none --nvcc "$top/nvcc" "$@") </dev/null >out 2>err &
    id=$!
}

# assert_ends_with STATUS
assert_ends_with() {
    local status=0
    wait "$id" || status=$?
    [ "$status" = "$1" ] || fail "exit status $status, not $1: $(cat err)"
    assert_no_scratch
}

first_run_gets() {
    in_the_background -- sh -c "trap 'exit 0' $1; touch started; for i in \$(seq 200); do sleep 0.05; done; exit 9"
    eventually test -e started
    kill -"$1" "$id"
    assert_ends_with 0
}

trial_runs() { grep -qsa "$HOME/slow-tria[l]" /proc/[0-9]*/cmdline; }
trial_is_gone() { ! trial_runs; }

# The compiler fails at once the first time, and lasts when a trial runs it again.
search_is_ended_by() {
    mkdir bin old-sdk
    cat >bin/cc <<END
#!/bin/sh
case \$* in *bad.c*) mkdir "$HOME/ran" 2>/dev/null || exec bash -c 'exec -a "\$0-trial" sleep 20' "$HOME/slow" ;; esac
exec $(command -v cc) "\$@"
END
    chmod +x bin/cc
    echo '#error too old' >old-sdk/stdio.h
    echo '#include <stdio.h>' >bad.c
    CPATH=$PWD/old-sdk in_the_background -- "$PWD/bin/cc" -c bad.c
    eventually trial_runs
    kill -"$1" "$id"
    assert_ends_with $((128 + $(kill -l "$1")))
    eventually trial_is_gone
}

# The command leaves cucanary no room to take in the output that it has kept.
out_of_memory_after() {
    in_the_background -- sh -c 'head -c 4000000 /dev/zero
        prlimit --pid $PPID --as=$(($(cut -d " " -f 1 /proc/$PPID/statm) * $(getconf PAGESIZE))); exit $0' "$1"
    assert_ends_with "$1"
    grep -q 'out of memory' err || fail "memory did not run out"
}

tests=("$@")
[ $# != 0 ] || tests=(
    'on_a_terminal '{less,more,git_log,polling_pager,prompts,curses,killed_pager,ctrl_z,in_the_background}
    background_job background_job_holds_only_its_own_stream input_file_is_read_from_where_the_shell_was
    {first_run_gets,search_is_ended_by}' '{USR1,USR2,QUIT,XCPU,ALRM} 'out_of_memory_after '{0,7}
)
status=0
for test in "${tests[@]}"; do
    folder=$top/${test// /-}
    mkdir -p "$folder"/{home,tmp,work}
    # shellcheck disable=SC2086
    if ! (cd "$folder/work" && HOME=$folder/home TMPDIR=$folder/tmp XDG_DATA_HOME='' $test) >"$folder/log" 2>&1; then
        echo "FAILED: $test"
        sed 's/^/    /' "$folder/log"
        status=1
    fi
done
exit $status
