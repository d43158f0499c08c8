# shellcheck shell=bash disable=SC2016,SC2154
# A search that is suspended, or that meets a great many variables or much output.
# shellcheck source=tests/support/cases.sh
. "$(dirname "$0")/../support/cases.sh"

# A trial's writes cannot be seen, so its process is watched.
find_the_writer() {
    writer=$(grep -lsxzF -f "$T/writer.name" /proc/[0-9]*/cmdline | head -n 1) || true
    [ -n "$writer" ]
}

writer_rests() {
    local status=${writer%/*}/status before
    before=$(grep ctxt_switches "$status") || fail "the trial has ended"
    sleep 0.3
    [ "$(grep ctxt_switches "$status")" = "$before" ]
}

writer_works() {
    ! writer_rests
}

case_ctrl_z_stops_the_trial_too() {
    needs python3
    put "$T/writer.name" @/writer.py
    put "$T/writer.py" 'import time' 'with open("progress", "wb", 0) as file:' \
        '    for _ in range(500): file.write(b"."); time.sleep(0.02)'
    program go.sh '[ -e @/srv/seen ] && exec python3 @/writer.py' 'touch @/srv/seen; exit 1'
    build_words ./go.sh
    # A job of its own, as under an interactive shell.
    set -m
    "${words[@]}" >"$T/build.log" 2>&1 &
    job=$!
    set +m
    trap 'kill -TERM $job; kill -CONT -- -$job; wait -f $job || true' EXIT
    eventually find_the_writer
    eventually writer_works
    kill -TSTP -- -$job
    writer_rests || writer_rests || writer_rests || fail "the trial goes on while cucanary is stopped"
    kill -CONT -- -$job
    eventually writer_works
}

case_3000_variables_take_under_100_mb() {
    needs python3
    local number
    for number in {1..3000}; do export "SITE_$number=/apps/package-$number/1.2.3"; done
    put part.c '#ifdef OLD' '#error too old' '#endif'
    program go.sh 'cc ${SITE_1777:+-DOLD} -c part.c'
    put "$T/measure.py" 'import resource, subprocess, sys' 'status = subprocess.call(sys.argv[1:])' \
        'print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024, file=open("@/megabytes", "w"))' \
        'sys.exit(status)'
    through=(python3 "$T/measure.py")
    build ./go.sh
    [ "$(<"$T/megabytes")" -lt 100 ] || fail "it took $(<"$T/megabytes") MB"
    still_fails 1
    proposal_builds
}

slow_80_mb_of_output_hide_no_cure() {
    program go.sh 'yes "one more line of progress, with nothing in it about a compiler" | head -c 80000000' \
        'cc $CFLAGS -c good.c 2>/dev/null'
    export CFLAGS=-fbogus
    build ./go.sh
    still_fails 1
    proposal_builds
}

run_cases "$@"
