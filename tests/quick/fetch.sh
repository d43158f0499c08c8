# shellcheck shell=bash disable=SC2016,SC2154,SC2034,SC2031
# `build --fetch` for a script that needs Ninja, which a stand-in package manager serves.
# shellcheck source=tests/support/cases.sh
. "$(dirname "$0")/../support/cases.sh"

prepare() {
    mkdir "$T/bin"
    ln -s /usr/bin/* "$T/bin"
    rm -f "$T"/bin/{ninja,pip*,python*,*mamba,conda}
    ln -s "$support/stand-in-micromamba" "$T/bin/micromamba"
    export PATH=$T/bin CUCANARY_STORE=$T/store STAND_IN_LOG=$T/installs
}

case_nothing_is_asked_of_the_network_without_it() {
    prepare
    build sh -c 'ninja -v'
    still_fails 127
    absent "$T/installs.calls"
    absent "$T/store"
    report_has '.proposal | .tried == false and (.command | test(" build --fetch .* -- sh -c .ninja -v.$"))'
    sh -c "$(reported .proposal.command)" >typed.log 2>&1 || fail "the proposal does not build: $(cat typed.log)"
    assert_contains typed.log 'Licences: BSD-3-Clause'
}

case_the_command_itself_is_missing() {
    prepare
    build ninja
    report_has '.status == 127 and (.proposal.command | contains("--fetch"))'
    options=(--fetch)
    build ninja
    report_has '.status == 0 and .runs == 1'
}

case_a_dry_run_downloads_nothing() {
    prepare
    options=(--fetch --dry-run)
    build sh -c 'ninja -v'
    report_has '.proposal.command | contains("--fetch") and (contains("--dry-run") | not)'
    absent "$T/installs.calls"
    absent "$T/store"
}

slow_a_download_takes_nothing_of_the_budget() {
    prepare
    rm "$T/bin/micromamba"
    printf '#!/bin/sh\ncase "$*" in *--no-deps*) sleep 6 ;; esac\nexec %s "$@"\n' "$support/stand-in-micromamba" |
        install /dev/stdin "$T/bin/micromamba"
    options=(--fetch --budget 5)
    build sh -c 'ninja -v'
    repaired ninja
}

case_without_a_network_the_failure_stands() {
    prepare
    options=(--fetch)
    STAND_IN=offline build sh -c 'ninja -v'
    still_fails 127
    report_has '.proposal == null and (.findings[0].evidence | any(contains("cannot fetch ninja")))'
}

case_another_failure_fetches_nothing() {
    prepare
    options=(--fetch)
    echo 'int main(void) { return missing; }' >bug.c
    build cc -c bug.c
    still_fails 1
    absent "$T/installs.calls"
}

run_cases "$@"
