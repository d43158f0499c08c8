# shellcheck shell=bash
# Release 0.1.0's saved reports are read whole, and today's have all their keys.
machine=debian-11.8
# shellcheck source=tests/support/released.sh
. /opt/project/tests/support/released.sh

steps() {
    local command saved
    cp "$RELEASED"/0.1.0/reports/* .
    for command in check probe; do
        report 0 diff $command.json $command.yaml
        assert_json '.differences == [] and (.groups[0].hosts | length) == 2'
    done
    report 1 diff check.yaml probe.json
    assert_json 'any(.groups[]; .errors == ["cudadevrt-not-on-nvlink-path"])'

    break_debian_libraries
    report 1 check --no-run --against check.json --against probe.yaml
    assert_no_errors_but cudadevrt-not-on-nvlink-path
    assert_keys_kept check-debian

    # What a saved report says of its node still counts.
    build_kernel
    for saved in {check,probe}.{json,yaml}; do
        report 0 inspect --against "$saved" kernel.0
        sed -E 's/(cpu"?: "?)x86_64/\1aarch64/' "$saved" >"other-$saved"
        report 1 inspect --against "other-$saved" kernel.0
        assert_finding cpu-mismatch error released
    done
}
