# shellcheck shell=bash
# A module that is written again keeps what was demanded of it.
suite=wide
toolkit=cuda-12.9

write_module() { report "$1" module --out /opt/modules --mpi none --no-run "${@:2}"; }

steps() {
    write_module 0 --arch sm_80 --require cmake
    local file
    file=$(jq -r .module.file report.json)
    assert_json 'has("kept_options") | not'

    cucanary module --out /opt/modules --mpi none --no-run >again.txt
    assert_contains "$file" '"CUDAARCHS", "80'
    assert_contains again.txt 'Kept from the module that is there: --arch sm_80 --require cmake.'
    assert_contains again.txt 'is up to date'

    write_module 0 --arch sm_90
    assert_json '.changed and .kept_options == ["--require", "cmake"]'
    assert_contains "$file" '"CUDAARCHS", "90'

    rm "$file"
    write_module 0
    ! grep CUDAARCHS "$file" || fail "a module that was removed is remembered"
}
