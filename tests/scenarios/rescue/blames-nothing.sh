# shellcheck shell=bash disable=SC2016
# Failures that no setting causes.
toolkit=cuda-13.2
# shellcheck source=tests/support/rescue.sh
. /opt/project/tests/support/rescue.sh

source_bug() {
    in_new_folder bug && hello_sources
    echo 'int broken(void) { return missing; }' >>greet.c
    local silent
    for silent in '' -s; do
        CFLAGS=-O1 rescue 2 -- make $silent
        assert_json '[.findings[] | [.id, .layer, .culprit]] == [["not-toolchain", "compile", null]] and .fixes == []'
        assert_json '.trials <= 3 and .proposal == null'
    done
    test "$(echo ./*)" = './CMakeLists.txt ./Makefile ./greet.c ./main.c ./main.o ./report.json'
}

flaky() {
    in_new_folder flaky
    CFLAGS='-O1 -g' rescue 1 -- sh -c '[ -e /tmp/seen ] || { touch /tmp/seen; exit 1; }'
    assert_json '[.findings[] | [.id, .severity, .culprit]] == [["flaky-step", "error", null]] and .fixes == [] and .runs == 1'
}

budget() {
    in_new_folder slow
    rescue 3 --budget 1 -- sh -c '[ ! -e ran ] || sleep 600; touch ran; exit 3'
    assert_json '.runs == 1 and (.findings[0].evidence | any(contains("--budget")))'
}

steps() {
    source_bug
    flaky
    budget
}
