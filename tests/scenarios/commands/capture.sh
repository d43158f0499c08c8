# shellcheck shell=bash disable=SC2034,SC2016
# A capture of a broken toolkit in a user's home is judged alike where there is no toolkit, and names nobody.
needs=cuda-12.4

judgement() { jq -c '[.verdict, (.findings[] | [.id, .severity, .fixable]), (.canaries[] | [.id, .status])]' report.json; }

capture() (
    mkdir -p /home/alice /home/j/bob/include /opt/alice_tools
    ln -s "$LAB/cuda-12.4" /home/alice/cuda
    hostname gpu17.example.org
    sed -i /^INCLUDES/d "$LAB/cuda-12.4/bin/nvcc.profile"
    export USER=alice HOME=/home/alice CPATH=/home/j/bob/include PATH=/home/alice/cuda/bin:$PATH:/opt/alice_tools
    export CUDA_LICENCE_KEY=hunter2 CFLAGS=-DKEY=hunter2 DATABASE_URL=hunter3 SLURM_JOB_NODELIST='gpu[18-19]'
    ! build_kernel || fail "the fault does not break the build"
    echo 'cuda: ">=13"' >/opt/policy.yaml
    report 1 check --quick --policy /opt/policy.yaml --capture capture.json
    assert_finding cuda-headers-not-found error
    assert_json 'has("capture") | not'
    judgement >live.txt
    ! grep -E 'alice|bob|gpu17|gpu\[|example|hunter' capture.json || fail "the capture holds a name or a secret"
)

refuses() {
    report 2 check --replay "$1"
    assert_json --arg text "$2" '.error | contains($text)'
}

damaged() {
    head -c 3000 capture.json >cut.json
    refuses cut.json 'not valid JSON'
    refuses live-report.json 'not a capture'
    jq '.version = "9.0" | .observation.facts.colour = 1' capture.json >newer.json
    refuses newer.json 'saved by cucanary 9.0'
    jq '.cucanary_capture += 1 | del(.observation)' capture.json >newer.json
    refuses newer.json 'format 2 needs a newer cucanary'
    jq '.cucanary_capture = "one"' capture.json >edited.json
    refuses edited.json 'not the number of a format'
    jq '.observation.canaries += [null]' capture.json >edited.json
    refuses edited.json incomplete
    local path status
    # Whichever fact is lost, the answer is a verdict or a refusal.
    for path in $(jq -c '.observation | paths | select(length == 3 and .[0] == "facts")' capture.json | sed -n '1~4p'); do
        jq --argjson path "$path" '.observation |= delpaths([$path])' capture.json >edited.json
        status=0
        cucanary check --replay edited.json >/dev/null 2>&1 || status=$?
        [ $status -le 2 ] || fail "exit status $status without $path"
    done
    exits 2 cucanary check --replay capture.json --arch sm_80
    exits 2 cucanary check --replay capture.json -o capture.json
    exits 3 cucanary check --capture absent/capture.json
}

steps() {
    capture
    cp report.json live-report.json
    rm -r /home/alice "$LAB/cuda-12.4/bin"
    report 1 check --replay capture.json
    [ "$(judgement)" = "$(cat live.txt)" ] || fail "the replay differs: $(judgement) $(cat live.txt)"
    assert_json '.replayed.same_findings and .facts.nvcc.path == "/HOME1/cuda/bin/nvcc"'
    assert_finding policy-violation error
    sed 's/$/\r/' capture.json | exits 1 cucanary check --replay - >replay.txt
    assert_contains replay.txt 'This is a capture'
    damaged

    mkdir -p empty/usr/bin
    report 1 check --root empty --capture empty.json
    report 1 check --replay empty.json
    assert_finding nvcc-not-found error 'inside the image'
}
