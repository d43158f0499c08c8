# shellcheck shell=bash disable=SC2034
# clush over real ssh, with one node broken, one down and one hung.
machine=cluster
toolkit=cuda-12.9
# shellcheck source=tests/support/cluster.sh
. /opt/project/tests/support/cluster.sh

fleet() {
    local status=$1 nodes=$2
    shift 2
    report "$status" fleet --via clush --nodes "$nodes" --out reports --mpi none --nvcc "$TOOLKIT" "$@"
    nodes_are_clean || fail "fleet left files on the nodes: $(find /run/nodes -mindepth 2)"
}

steps() {
    start_ssh healthy broken down
    printf 'printf "Welcome, with no newline"\n' >/root/.bashrc

    fleet 1 'n[1-3]'
    assert_json '[.groups[] | [.hosts, .verdict]] == [[["n1"], "pass"], [["n2"], "fail"]]'
    assert_json 'any(.findings[]; .id == "cudadevrt-missing" and .hosts == ["n2"])'
    assert_json '.not_checked | length == 1 and .[0].hosts == ["n3"] and .[0].state == "down"'
    jq -e '.host == "n2" and .verdict == "fail"' reports/n2.json
    jq -e '.checked.options | index("--no-run")' reports/n1.json
    fleet 3 n1,n3 --quick

    # An option's text stays text on its way through two shells.
    # shellcheck disable=SC2016
    local odd='/tmp/$(touch /run/ran) `touch /run/ran` %h "it'\''s" !'
    fleet 3 n1 --quick --source "$odd"
    # shellcheck disable=SC2016
    assert_json --arg odd "$odd" '.not_checked[0] | .state == "error" and (.reason | contains($odd))'
    [ ! -e /run/ran ] || fail "an option was run as a command"

    fleet 0 'a[1-2]' --quick --out other --dry-run -- -R exec
    assert_json '[.groups[].hosts] == [["a1", "a2"]] and .differences == []'
    [ ! -e other ] || fail "--dry-run wrote reports"

    echo 'exec sleep 600' >/root/.bashrc
    fleet 3 n1 -- -u 1
    assert_json '.not_checked[0].state == "hung"'

    report 2 fleet --via clush --nodes 'n[1-' --out reports
    report 2 fleet --via clush --nodes n1 --out report.json
    report 2 fleet --via pdsh --nodes n1 --out reports
    PATH=/usr/local/bin exits 3 cucanary fleet --via clush --nodes n1 --out reports 2>errors
    assert_contains errors 'clush is not on PATH'
}
