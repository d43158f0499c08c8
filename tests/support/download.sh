# shellcheck shell=bash
# For builds that only a download can mend. The sandbox has no network, so the line is read and not typed.

# shellcheck source=tests/support/rehearsal.sh
. /opt/project/tests/support/rehearsal.sh

# rule COMMAND: a makefile that runs it.
rule() {
    printf 'all:\n\t%s\n' "$1" >Makefile
}

nccl_project() {
    printf '#include <nccl.h>\nint main() { int v; return ncclGetVersion(&v); }\n' >n.cu
    rule 'nvcc -arch=sm_80 n.cu -lnccl -o n'
}

# asks_for ID WORDS COMMAND...: it fails for a user without root, and the remedy has these words in a line of its own
# that installs under their home. HOW is an option to give instead of --no-retry.
# shellcheck disable=SC2016
asks_for() {
    RUN_AS=as_user foreseen "$1" "${HOW:---no-retry}" --mpi none -- "${@:3}"
    ! as_user "${@:3}" >/dev/null 2>&1 || fail "it builds without help: ${*:3}"
    ! as_user cucanary build "${HOW:---no-retry}" --mpi none --format json -o found.json -- "${@:3}" &>/dev/null ||
        fail "it builds: ${*:3}"
    cp found.json report.json && keep_report
    jq -r '.findings[0] | .summary, .remedy' report.json
    assert_json --arg id "$1" --arg words "create -p \"\$p\" -c conda-forge $2 && " \
        '.findings[0] | .id == $id and (.remedy | split("\n") | map(select(test("conda-forge|install -p|apt install")))[0]
                                        | contains("p=\"$HOME/") and contains($words))'
}
