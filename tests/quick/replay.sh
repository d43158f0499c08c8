#!/usr/bin/env bash
# Usage: tests/quick/replay.sh CUCANARY
# Judges every saved capture again, the released ones too, and compares the findings with those that it lists.
set -euo pipefail
cucanary=$(realpath "${1:?usage: tests/quick/replay.sh CUCANARY}")
cd "$(dirname "$(realpath "$0")")/.."
captures=(captures/*.json{,.gz} released/*/capture.json.gz)
failed=0

findings() {
    jq -r '.error // ([.findings[] | "\(.severity) \(.id)"] | tojson)'
}

for capture in "${captures[@]}"; do
    expected=$(gzip -dcf "$capture" | findings)
    # Status 1 only says that there are errors.
    found=$(gzip -dcf "$capture" | { "$cucanary" check --replay - --format json || [ $? = 1 ]; } | findings) ||
        found="no verdict: $found"
    if [ "$found" != "$expected" ]; then
        printf 'FAIL  tests/%s\n      expected: %s\n      found:    %s\n' "$capture" "$expected" "$found"
        failed=$((failed + 1))
    fi
done
echo "replay: $((${#captures[@]} - failed)) passed, $failed failed"
[ $failed = 0 ]
