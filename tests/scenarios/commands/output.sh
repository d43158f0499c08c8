# shellcheck shell=bash
toolkit=cuda-12.4

steps() {
    hostname node-secret
    install -d /home/alice && ln -s "$TOOLKIT" /home/alice/cuda
    local probe=(env USER=alice HOME=/home/alice cucanary probe --nvcc /home/alice/cuda)
    "${probe[@]}" --format json >report.json
    "${probe[@]}" --format yaml --output report.yaml
    python3 -c 'import json, yaml
a, b = json.load(open("report.json")), yaml.safe_load(open("report.yaml"))
assert a["facts"] == b["facts"] and a["host"] == b["host"] == "node-secret" and a.keys() == b.keys()'
    env USER=alice HOME=/home/alice cucanary check --quick -v --redact --nvcc /home/alice/cuda >redacted.txt
    assert_contains redacted.txt '<home>/cuda/bin/nvcc'
    env USER=alice HOME=/home/alice cucanary check --quick --redact --format json --nvcc /home/alice/cuda >>redacted.txt
    install -d /home/bob /tmp/scratch/bob && ln -s "$TOOLKIT" /tmp/scratch/bob/cuda
    env USER=alice HOME=/home/alice cucanary probe --redact --nvcc /tmp/scratch/bob/cuda >>redacted.txt
    ! grep -e alice -e bob -e node-secret redacted.txt || fail "--redact left a name"

    jq '.host = "gpu-alpha"' report.json >a.json
    jq '.host = "gpu-beta" | .facts.os.glibc = "2.17"' report.json >b.json
    exits 1 cucanary diff --redact a.json b.json >redacted.txt
    assert_contains redacted.txt host2
    ! grep 'gpu-[ab]' redacted.txt || fail "--redact left a node's name"

    exits 1 cucanary check --quick --mpi none --arch 35 --format junit >junit.xml
    python3 -c 'import xml.etree.ElementTree as tree
suite = tree.parse("junit.xml").find("testsuite")
assert int(suite.get("failures")) == len(suite.findall("*/failure")) > 0 and suite.find("*/skipped") is not None'

    script -qec 'cucanary check --quick --mpi none' terminal.txt >/dev/null
    grep -q $'\r\033\\[K\\[[0-9]*/' terminal.txt || fail "no progress on a terminal"
    assert_contains terminal.txt $'\033[32m'
    NO_COLOR=1 script -qec 'cucanary check --quick --mpi none' terminal.txt >/dev/null
    ! grep -q $'\033\\[32m' terminal.txt || fail "NO_COLOR was ignored"
    cucanary check --quick --mpi none >log.txt 2>&1
    ! grep -q $'\033' log.txt || fail "escape codes in a log"
    test -z "$(cucanary check --quick --mpi none -q)"
    exits 3 cucanary probe >/dev/full
    exits 2 cucanary --jobs 0
    exits 2 cucanary chek
}
