# shellcheck shell=bash disable=SC2016
# From Debian 12 to a bare Debian 13, which has no module system: diff lists just the stacks whose real build breaks.
suite=wide
needs='cuda-12.4 cuda-12.9 cuda-13.2 gcc-15 trixie'
# shellcheck source=tests/support/site.sh
. /opt/project/tests/support/site.sh

steps() {
    local tree=$APPS/modules release cell cells broke=()
    install_site
    for release in 12.4 12.9 13.2; do
        lua_module $tree/CUDA/$release cuda-$release 'setenv("CUDA_HOME", root)'
    done
    lua_module $tree/GCC/15 gcc-15
    start_modules lua
    export MODULEPATH=$tree
    local options=(--site --mpi none)

    report 0 matrix "${options[@]}"
    cp report.json today.json
    report 0 matrix "${options[@]}" --root "$LAB/trixie" --bind "$LAB"
    assert_json '.os.version == "13" and (.cells | length) == 6'
    cp report.json next.json

    mapfile -t cells < <(jq -c '.cells[]' today.json)
    for cell in "${cells[@]}"; do
        if builds_after_load "$cell" && ! builds_in_trixie "$(jq -r .load <<<"$cell")"; then
            broke+=("$(jq -r .load <<<"$cell")")
        fi
    done
    report 1 diff today.json next.json
    assert_json --arg lines "$(printf '%s\n' "${broke[@]}")" '[.broke[].load] == ($lines | split("\n"))'
    assert_json '[.broke[].load] == ["module load CUDA/12.9", "module load CUDA/12.4"] and .broke[0].fixable
        and .mended + .altered + .added + .removed == [] and .unchanged == 4'
    report 1 diff next.json today.json
    assert_json '.broke == [] and (.mended | length) == 2'
    exits 1 cucanary diff today.json next.json | tee changes.txt
    assert_contains changes.txt '2 stacks broke'
    ! grep -F 13.2 changes.txt || fail "a stack that still works is listed"
}
