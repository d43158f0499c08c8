#!/usr/bin/env bash
# Usage: tests/quick/inputs.sh CUCANARY
# No report, capture or error is written over a file that the command was given to read.
set -euo pipefail
cucanary=$(realpath "${1:?usage: tests/quick/inputs.sh CUCANARY}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
failed=0

# refused FILE ARGUMENT...
refused() {
    local status=0 before
    before=$(cksum <"$1")
    "$cucanary" "${@:2}" >printed 2>told || status=$?
    if [ $status != 2 ] || [ "$(cksum <"$1")" != "$before" ] || ! grep -qE 'would overwrite|file of its own' told; then
        echo "FAIL  ${*:2}: status $status, $(cat told)"
        failed=$((failed + 1))
    fi
}

mkdir -p nodes image/etc
"$cucanary" probe --format json --output nodes/a.json || [ $? = 1 ]
echo '{"schema": 1, "cells": [{"verdict": "pass"}]}' >baseline.json
echo text | tee image.sif image/etc/os-release own.cu >build.log
echo 'canaries: [{name: own, source: own.cu}]' >policy.yaml
echo 'against: nodes' >nodes.yaml
ln -s baseline.json link
ln baseline.json second-name
ln -s absent dangling

for name in baseline.json nodes/../baseline.json link second-name; do
    refused baseline.json matrix --baseline baseline.json --format json --output $name
done
refused baseline.json matrix --baseline - --output link <second-name
refused baseline.json matrix --baseline link --no-such-option --format json --output link
refused image.sif matrix --site --root image.sif --format html --output image.sif
refused image/etc/os-release check --root image --format json --output image/etc/os-release
refused nodes/a.json check --against nodes --output nodes/a.json
refused nodes/a.json check --against nodes --capture nodes/a.json
refused nodes/a.json check --policy nodes.yaml --output nodes/a.json
refused nodes/a.json diff nodes --output nodes/a.json
refused policy.yaml check --policy policy.yaml --output policy.yaml
CUCANARY_POLICY=policy.yaml refused policy.yaml check --capture policy.yaml
refused own.cu check --policy policy.yaml --output own.cu
refused build.log check --replay build.log --output build.log
refused build.log explain build.log --output build.log
refused own.cu inspect own.cu --output own.cu
refused link check --capture link --output baseline.json
refused link check --capture dangling --output ./absent

# A report still replaces an earlier one.
"$cucanary" explain --list --output build.log
grep -q mixed-toolkits build.log
[ $failed = 0 ]
