# shellcheck shell=bash disable=SC2016,SC2154
# The store, filled by a stand-in package manager.
# shellcheck source=tests/support/cases.sh
. "$(dirname "$0")/../support/cases.sh"

# The PATH has what the stand-in needs, and no real pip or conda.
prepare() {
    local program
    fetcher=${cucanary%/*}/tests/support/fetcher
    [ -x "$fetcher" ] || skip "tests/support/fetcher is not built"
    mkdir "$T/bin"
    for program in bash jq sed mkdir tee touch sleep chmod; do ln -s "$(command -v $program)" "$T/bin"; done
    ln -s "$support/stand-in-micromamba" "$T/bin/micromamba"
    export CUCANARY_STORE=$T/store STAND_IN_LOG=$T/installs
}

nccl() {
    PATH=$T/bin "$fetcher" libraries 11.8 nccl
}

# is_refused TEXT: a fetch fails with that message, and leaves nothing.
is_refused() {
    exits 3 nccl 2>"$T/said"
    assert_contains "$T/said" "cannot fetch nccl for CUDA 11.8: "
    assert_contains "$T/said" "$1"
    prints '' find "$T/tmp" -mindepth 1
    [ ! -d "$T/store" ] || prints '' ls "$T/store"
}

is_whole() {
    holds "$1/files/include/nccl.h" "nccl==2.27.3=h1_0"
    lists '.items | map(.kind) == ["entry"]'
}

lists() {
    "$cucanary" store --format json >report.json
    assert_json "$@"
}

# fix_folder PATH ENTRY
fix_folder() {
    mkdir -p "$1"
    jq -n --arg entry "$2" '{cucanary_fix_folder: 1, folder: "/f", toolkit: {nvcc: "/nvcc"}, files: [], fixes: [],
        environment: [{value: $entry}]}' >"$1/manifest.json"
}

case_an_entry_is_fetched_once_and_has_no_libstdcxx() {
    prepare
    entry=$(umask 077 && nccl)
    is_whole "$entry"
    prints $'libnccl.so\nlibnccl.so.2' ls "$entry/files/lib"
    prints '' find "$entry" ! -perm -o=r
    lists '.items[0] | .bytes > 0 and .holds == "nccl for CUDA 11.8" and .recipe.packages[0].licence == "BSD-3-Clause"'
    rm "$T/bin/micromamba"
    chmod -R a-w "$T/store"
    prints "$entry" nccl
    chmod -R u+w "$T/store"
}

case_nothing_of_the_users_changes() {
    prepare
    precious "$T/home/.conda/environments.txt" "$T/home/.condarc"
    before=$(find "$T/home")
    nccl
    kept "$T/home/.conda/environments.txt" "$T/home/.condarc"
    prints "$before" find "$T/home"
}

case_a_mirror_is_used_and_its_password_is_kept_out() {
    prepare
    nccl
    assert_contains "$T/installs.calls" '-c https://mirror.invalid/conda-forge'
    rm -r "$T/store"
    export STAND_IN_CHANNEL=https://ada:hunter2@mirror.invalid/t/hunter3/conda-forge
    STAND_IN=refused is_refused mirror.invalid
    nccl
    exits 1 grep -r hunter "$T/said" "$T/store" "$T/installs.calls"
}

case_no_package_manager() {
    prepare
    rm "$T/bin/micromamba"
    is_refused "micromamba is one file that needs no root"
}

case_no_network() {
    prepare
    STAND_IN=offline is_refused "the network cannot be reached"
}

case_a_refused_package() {
    prepare
    STAND_IN=refused is_refused "the server refused it"
    is_whole "$(nccl)"
}

case_a_full_disk() {
    prepare
    STAND_IN_SIZE=900000000000001 is_refused "free; set CUCANARY_STORE"
    absent "$T/installs"
    STAND_IN=full is_refused "the disk is full"
    is_whole "$(nccl)"
}

stall() {
    STAND_IN=stalls PATH=$T/bin "$fetcher" libraries 11.8 nccl &
    job=$!
    eventually test -e "$T/installs.stalled"
}

case_a_kill_in_mid_download() {
    prepare
    stall
    kill -KILL $job
    exits 137 wait $job
    lists '.items | map(.kind) == ["unfinished-entry"]'
    is_whole "$(nccl)"
}

case_a_term_in_mid_download() {
    prepare
    stall
    kill -TERM $job
    exits 143 wait $job
    prints '' find "$T/tmp" "$T/store" -mindepth 1 ! -name .cucanary-lock
}

case_ten_runs_at_once() {
    prepare
    local run jobs=()
    for run in {1..10}; do
        STAND_IN=slow nccl >"out.$run" 2>"said.$run" &
        jobs+=($!)
    done
    for run in "${jobs[@]}"; do wait "$run"; done
    prints "$(<"$T/installs")" echo "$(sort -u out.*)/files"
    is_whole "$(<out.1)"
    grep -q waiting said.*
    grep -q running said.*
}

# As on a file system whose locks hold on one node only.
case_another_nodes_fetch_is_waited_for_until_it_falls_silent() {
    prepare
    mark=$T/store/cuda-12.9-0123abcd/unfinished.other-node.77
    put "$mark" ''
    nccl >out 2>said &
    job=$!
    eventually grep -q waiting said
    [ -e "$mark" ]
    touch -d '5 minutes ago' "$mark"
    wait $job
    is_whole "$(<out)"
}

case_a_purged_entry_is_fetched_again() {
    prepare
    rm "$(nccl)/files/lib/libnccl.so.2"
    lists '.items[0].kind == "unusable-entry"'
    [ -e "$(nccl)/files/lib/libnccl.so" ]
}

case_recorded_packages_are_fetched_again() {
    prepare
    entry=$(nccl)
    lists '.items[0].recipe'
    jq .items[0].recipe report.json >recipe.json
    "$cucanary" store --remove "${entry##*/}"
    PATH=$T/bin STAND_IN_SHA256=bb exits 3 "$fetcher" exactly recipe.json
    PATH=$T/bin STAND_IN_VERSION=2.30.0 prints "$entry" "$fetcher" exactly recipe.json
    is_whole "$entry"
    jq '.packages[0].name = "--file=x"' recipe.json >odd.json
    PATH=$T/bin exits 2 "$fetcher" exactly odd.json
}

case_an_entry_in_use_is_not_removed() {
    prepare
    entry=$(USED_BY=$T/srv/fix nccl)
    fix_folder "$T/srv/fix" "$entry"
    fix_folder "$T/home/.local/share/cucanary/old" "$entry"
    lists '(.items | map(.kind) == ["entry", "fix-folder"]) and (.items[0].used_by | length == 2)'
    precious "$T/home/.local/share/cucanary/old/mine"
    exits 2 "$cucanary" store --remove old
    rm "$T/home/.local/share/cucanary/old/mine"
    "$cucanary" store --remove old
    exits 2 "$cucanary" store --remove "${entry##*/}" 2>said
    assert_contains said "$T/srv/fix"
    is_whole "$entry"
    rm -r "$T/srv/fix"
    cp -a "$entry" "${entry%/*}/backup"
    exits 2 "$cucanary" store --remove backup
    rm -r "${entry%/*}/backup"
    precious "$entry/bin/mine"
    exits 2 "$cucanary" store --remove "${entry##*/}"
    rm "$entry/bin/mine"
    "$cucanary" store --remove "${entry##*/}"
    lists '.items == []'
}

case_what_cucanary_did_not_make_stays() {
    prepare
    entry=$(nccl)
    mv "$entry" "$T/srv/moved"
    ln -s "$T/srv/moved" "$T/store/link"
    files=("$entry/mine" "$T/store/thesis/unfinished.v.2" "$T/store/file" "$T/home/.local/share/cucanary/notes/mine")
    precious "${files[@]}"
    for name in "${entry##*/}" thesis file notes link link/ . .. '' '*' ../srv/moved "$T/srv/moved"; do
        exits 2 "$cucanary" store --remove "$name"
    done
    rm "$T/store/link"
    exits 3 nccl
    kept "${files[@]}"
    [ -e "$T/srv/moved/files/include/nccl.h" ]
}

run_cases "$@"
