# shellcheck shell=bash disable=SC2016
# Shared by tests/released/record, which keeps what a release wrote, and the scenarios that read it back.
# shellcheck source=tests/support/package.sh
. /opt/project/tests/support/package.sh
# shellcheck source=tests/support/safety.sh
. /opt/project/tests/support/safety.sh
# shellcheck source=tests/support/site.sh
. /opt/project/tests/support/site.sh

RELEASED=/opt/project/tests/released
[ "$(uname -m)" = x86_64 ] || skip "the release's files name x86_64 folders"

# unpack RELEASE NAME [PROFILE]
unpack() {
    "$RELEASED/archive" unpack "${3:-/etc/nvcc.profile}" <"$RELEASED/$1/written/$2.txt"
}

# For cuda-12.0: a default compiler that is too new, and another toolkit's headers.
break_the_environment() {
    use_conda_compiler gcc-15
    NVCC_PREPEND_FLAGS="-DMINE -I$(target_folder cuda-12.4)/include"
    export NVCC_PREPEND_FLAGS
}

# A project that needs no nvcc, and two settings that each break its build.
break_a_build() {
    mkdir -p /opt/old-sdk/include
    echo '#error stale' >/opt/old-sdk/include/stdio.h
    printf '#include <stdio.h>\nint main(void) { return puts("hello") < 0; }\n' >hello.c
    export CPATH=/opt/mine:/opt/old-sdk/include CFLAGS='-O1 -fno-such-flag'
}

# assert_kept LIST: the input has every line of that list of each release. It may have more.
assert_kept() {
    local lost lists=("$RELEASED"/*/names/"$1.txt")
    [ -s "${lists[0]}" ] || fail "there is no list $1"
    lost=$(comm -13 <(sort -u) <(sort -u "${lists[@]}"))
    [ -z "$lost" ] || fail "released, but gone from $1: $lost"
}

# Each command alone, and with each spelling of each of its options.
list_options() {
    local command
    for command in $(commands); do
        echo "$command"
        cucanary "$command" --help | sed -nE 's/^  ((-.),|   ) (--[a-z-]+).*/\2 \3/p' | xargs printf "$command %s\n"
    done
}

list_findings() {
    cucanary explain --list --format json | jq -r '.rules[].id'
}

# A flag that nvcc refuses keeps this quick: the other canaries are listed, and skipped.
list_canaries() {
    NVCC_APPEND_FLAGS=--no-such-flag report 1 check --require mpi,mpi-fortran,cuda-aware-mpi,gpu,lto,driver-api,offload \
        --require clang-cuda,c++03,c++11,c++14,c++17,c++20,c++23,c++26,cublas,cufft,curand,cusolver,cusparse,nvrtc,cudnn,nccl
    jq -r '.canaries[].id' report.json
}

# The path of every key in report.json, such as .canaries[].id.
list_keys() {
    jq -r 'paths | select(last | type == "string") | map(if type == "string" then "." + . else "[]" end) | add' report.json
}

# The same for all that the schema describes, however its definitions are arranged.
list_schema_keys() {
    jq -r '. as $root
        | def keys_below($path): objects
            | (.properties // {} | to_entries[] | "\($path).\(.key)" as $key | $key, (.value | keys_below($key))),
              (.items | keys_below($path + "[]")),
              (.additionalProperties | keys_below($path + ".*")),
              (.then, .else, (.allOf, .anyOf, .oneOf | arrays[]) | keys_below($path)),
              (."$ref" | strings | split("/")[1:] as $place | $root | getpath($place) | keys_below($path));
        keys_below("")' /opt/project/docs/report.schema.json
}

# sample_reports ACTION: for machine=cluster and cuda-12.9, makes a report of each command that no other scenario covers,
# and calls ACTION NAME after each.
sample_reports() {
    local action=$1 quick=(--quick --mpi none)
    report 0 probe
    "$action" probe
    cp report.json probe.json
    NVCC_APPEND_FLAGS=--no-such-flag report 1 check "${quick[@]}"
    "$action" check
    cp report.json check.json
    report 1 diff probe.json check.json
    "$action" diff
    report 0 matrix --quick --nvcc "$TOOLKIT" --ccbin g++
    "$action" matrix
    report 1 explain /opt/project/tests/logs/cudadevrt-not-on-nvlink-path/device-link.log
    "$action" explain
    report 0 explain --list
    "$action" explain-list
    report 0 inspect --arch sm_80 "$(target_folder cuda-12.9)/lib/libcudadevrt.a"
    "$action" inspect
    report 0 fleet --via clush --nodes n1,n2 --out reports "${quick[@]}" -- -R exec
    "$action" fleet
    report 2 check --no-such-option
    "$action" error
    cucanary exec --format json --output report.json --nvcc "$TOOLKIT" "${quick[@]}" -- true
    "$action" exec
}

# sample_site_reports ACTION: the same for the commands since 0.2.0, on a site with cuda-12.4 and a broken copy of it.
sample_site_reports() (
    local action=$1 quick=(--quick --mpi none)
    install_toolkit sound 12.4
    install_toolkit broken 12.4
    sed -i /^INCLUDES/d $APPS/broken/bin/nvcc.profile
    lua_module $APPS/modules/cuda/12.4 sound
    lua_module $APPS/modules/cuda/12.4-broken broken
    start_modules lua
    export MODULEPATH=$APPS/modules
    report 0 matrix --site --mpi none --quick
    "$action" matrix-site
    cp report.json survey.json
    jq '.cells[1] += (.cells[0] | {verdict, findings})' survey.json >worse.json
    report 1 diff survey.json worse.json
    "$action" diff-surveys
    report 0 pick "${quick[@]}"
    "$action" pick
    module load cuda/12.4
    cucanary env --format json --output report.json "${quick[@]}" >/dev/null
    "$action" env
    cucanary build --format json --output report.json "${quick[@]}" -- true
    "$action" build
    echo 'int main(void) { return typo; }' >typo.c
    exits 1 cucanary build --format json --output report.json "${quick[@]}" --no-retry -- cc -c typo.c
    "$action" build-failed
)

assert_keys_kept() {
    list_keys | assert_kept "keys-$1"
}

# The nvcc in effect is sound, and neither it nor check calls its fix stale.
assert_in_effect() {
    nvcc --version 2>said.txt
    [ ! -s said.txt ] || fail "nvcc says: $(cat said.txt)"
    report 0 check --quick --strict --mpi none
    assert_json 'all(.findings[]; .id != "fix-stale")'
}

# assert_fixes ID...: the report lists these fixes, and has dropped and saved nothing.
assert_fixes() {
    assert_json --arg ids "$*" '($ids | split(" ")) - [.fixes[].id] == [] and (.dropped // []) + (.saved // []) == []'
}
