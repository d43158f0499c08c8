# shellcheck shell=bash
# A plain run, in a shell without the fault, takes nothing from a folder that another shell relies on.
suite=wide
machine=debian-11.8
needs=cuda-12.4
# shellcheck source=tests/support/proof.sh
. /opt/project/tests/support/proof.sh

# assert_still_cures FOLDER
assert_still_cures() {
    CPATH=$(target_folder cuda-12.4)/include in_folder "$1" build_with_both_fixes || fail "the cure for CPATH is gone"
    jq -e '.options | join(" ") | contains("--arch sm_80") and contains("--require lto")' "$1/manifest.json" ||
        fail "the recorded options are gone"
}

steps() {
    local folder
    CPATH=$(target_folder cuda-12.4)/include report 0 fix --arch sm_80 --require lto --mpi none
    folder=$(jq -r .folder report.json)
    assert_still_cures "$folder"

    cucanary exec --mpi none -- true
    assert_still_cures "$folder"
    report 0 fix --mpi none
    assert_still_cures "$folder"
}
