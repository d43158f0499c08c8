# shellcheck shell=bash disable=SC2016
# For scenarios of what `build` says after a pass.
# shellcheck source=tests/support/rescue.sh
. /opt/project/tests/support/rescue.sh

# rebuilt PATTERN GPU FILE: the last report's line matches, was tried, and when typed gives FILE code for that GPU.
rebuilt() {
    jq -r '.story[]?, .proposal[]?' report.json
    assert_json --arg pattern "$1" '.status == 0 and .proposal.tried and (.proposal.command | test($pattern))'
    sh -c "$(jq -r .proposal.command report.json)" >typed.log 2>&1 || fail "the line fails: $(tail typed.log)"
    report 0 inspect --strict --arch "$2" "$3"
    assert_json '.files[0].runs[0].verdict == "native"'
}

# unremarked [OPTION...] -- COMMAND...
unremarked() {
    rescue 0 --mpi none "$@"
    assert_json '.findings == [] and .proposal == null and .trials == 0 and .skipped == []'
}
