# shellcheck shell=bash disable=SC2016,SC2154
# Running `cucanary build` in a case, and judging it. cases.sh sets $T, $row, $cucanary and $refuse.

# More options for `build`, and a program to start it through.
options=() through=()

# build_words COMMAND...: sets $words to the command line, for the case's row. --nvcc names nothing, or a toolkit
# in /usr/local would be found and checked even with a clean PATH.
build_words() {
    words=("$refuse" "${refused_on[$row]}" "$cucanary" build --nvcc "$T/no-toolkit" --mpi none "${options[@]}" -- "$@")
}

# build COMMAND...: leaves $built, its exit status, and $T/report.json. It judges nothing, so that a case can look for
# a loss first.
build() {
    local more=("${options[@]}") words
    local options=(--format json --output "$T/report.json" "${more[@]}")
    build_words "$@"
    built=0
    "${through[@]}" "${words[@]}" >"$T/build.log" 2>&1 || built=$?
}

# report_has [JQ OPTION...] FILTER
report_has() {
    (cd "$T" && assert_json "$@") || exit
}

reported() {
    jq -r "$1" "$T/report.json"
}

# holds FILE TEXT: that is all of it.
holds() {
    [ -e "$1" ] || fail "$1 is gone"
    [ "$(<"$1")" = "$2" ] || fail "$1 holds '$(paste -sd '|' "$1")', not '$2'"
}

# precious FILE... makes them, and kept FILE... finds them unchanged.
precious() {
    local file
    for file; do put "$file" precious; done
}

kept() {
    local file
    for file; do holds "$file" precious; done
}

absent() {
    [ ! -e "$1" ] || fail "$1 was made by a run that nobody saw"
}

# prints TEXT COMMAND...
prints() {
    local printed
    printed=$("${@:2}") || fail "it fails: ${*:2}"
    [ "$printed" = "$1" ] || fail "'$printed', not '$1', comes from: ${*:2}"
}

# still_fails STATUS: the command ran once, and its failure stands.
still_fails() {
    [ "$built" = "$1" ] || fail "exit status $built, not the command's $1"
    report_has ".status == $1 and .runs == 1 and .fixes == [] and (.set_aside | length) == 0"
}

# repaired TEXT: one repair, which names TEXT, made it pass. Without ptrace the failure may stand instead.
repaired() {
    if [ "$row" = bare ] && [ "$built" != 0 ]; then
        still_fails "$built"
    else
        [ "$built" = 0 ] || fail "exit status $built: $1 was not repaired"
        report_has --arg text "$1" '.status == 0 and .runs == 2 and (.fixes | length == 1 and (tostring | contains($text)))'
    fi
}

no_proposal() {
    report_has '.proposal == null'
}

# A line that is marked as tried must build, when it is typed in the same shell and folder.
type_any_proposal() {
    [ -z "${typed:-}" ] && [ "$(reported .proposal.tried)" = true ] || return 0
    typed=yes
    sh -c "$(reported .proposal.command)" || fail "the proposal does not build: $(reported .proposal.command)"
}

proposal_builds() {
    report_has '.proposal.tried and .proposal.summary != ""'
    type_any_proposal
}

# What holds for the last report of every case.
check_the_report() {
    local -A allowed=([open]='^ptrace(\+landlock)?$' [container]='^ptrace$' [bare]='^outputs-in-scratch$')
    local path
    [ -e "$T/report.json" ] || return 0
    report_has --arg allowed "${allowed[$row]}" \
        'if .trials == 0 then .confinement == null else .confinement // "" | test($allowed) end'
    while read -r path; do
        [[ -e $path && $path == *.cucanary-old* ]] || fail "what was set aside is not at $path"
    done < <(reported '.set_aside[]?.to')
    [ -z "$(find "$T/tmp" -mindepth 1 -maxdepth 1 -name 'cucanary*')" ] || fail "the scratch folder was left"
    type_any_proposal
}
