# shellcheck shell=bash
# For tests of `cucanary build --dry-run`.

# tree_state FOLDER...: the names, modes, times and bytes of all in them.
tree_state() {
    find "$@" -printf '%p %m %T@ %l\n' 2>/dev/null | sort
    find "$@" -type f -exec cksum {} + 2>/dev/null | sort
}

# foreseen PATTERN [OPTION...] -- COMMAND...: a dry run changes nothing here or at home. It foresees a failure or a
# repair, and its fixes, line, story or first finding match PATTERN. RUN_AS is as for ends_built.
# shellcheck disable=SC2016
foreseen() {
    local before report status=0 home
    home=$(${RUN_AS:+"$RUN_AS"} sh -c 'echo "$HOME"')
    before=$(tree_state . "$home")
    report=$(${RUN_AS:+"$RUN_AS"} cucanary build --dry-run --format json "${@:2}" 2>/dev/null </dev/null) || status=$?
    [ "$(tree_state . "$home")" = "$before" ] || fail "the dry run changed: $(diff <(echo "$before") <(tree_state . "$home"))"
    jq -r '"dry run: " + ([.proposal.command, .fixes[].summary, .findings[0].id, .error | values] | join("; "))' <<<"$report"
    jq -e --arg pattern "$1" --argjson status $status '.runs == 0 and ($status == 1 or ($status == 0 and .fixes != []))
        and ([.proposal.command, ([.fixes[].summary] | join("; ")), .findings[0].id, .story[] | values]
             | any(test($pattern) or contains("needs a fix folder")))' \
        <<<"$report" >/dev/null || fail "a dry run, with exit status $status, does not foresee '$1': $(jq -r '.story[]' <<<"$report")"
}
