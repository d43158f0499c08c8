# shellcheck shell=bash disable=SC2016,SC2154
# Every form of the report names the cure or the proposal.
# shellcheck source=tests/support/cases.sh
. "$(dirname "$0")/../support/cases.sh"

# Each format has its own escapes and line breaks.
letters() {
    sed -E 's/&[#a-zA-Z0-9]+;//g' | tr -cd '[:alnum:]'
}

# told FORM: the letters of what `build` says about go.sh, without the command's own output.
told() {
    local options=(--format "$1") words
    [ "$1" != quiet ] || options=(-q)
    build_words ./go.sh
    { "${words[@]}" 2>&1 || true; } | { grep -vxFf "$T/plain.log" || true; } | letters
}

# every_form_matches PATTERN
every_form_matches() {
    local form silent=()
    ! ./go.sh 2>"$T/plain.log" || fail "it builds without help"
    for form in quiet junit markdown html prometheus yaml; do
        [[ $(told $form) =~ $1 ]] || silent+=("$form")
    done
    [ ${#silent[@]} = 0 ] || fail "not told in: ${silent[*]}"
}

case_cure_is_named_in_every_form() {
    program go.sh 'cc $CFLAGS -c good.c'
    export CFLAGS='-O1 -fbogus'
    every_form_matches 'fbogus.*CFLAGS|CFLAGS.*fbogus'
}

case_proposal_is_named_in_every_form() {
    program go.sh 'cc $CFLAGS -c unused.c'
    export CFLAGS='-Wall -Werror'
    build ./go.sh
    proposal_builds
    every_form_matches "$(reported .proposal.command | letters)|$(reported .proposal.summary | letters)"
}

run_cases "$@"
