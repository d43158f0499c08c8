# shellcheck shell=bash disable=SC2034
# Debian 13's glibc breaks CUDA 12.9 and not 13.2, in whatever form the image comes, and looking changes nothing.
suite=wide
needs=images
# shellcheck source=tests/support/images.sh
. /opt/project/tests/support/images.sh

both_releases() {
    report 1 check --root "$LAB/images/12.9$1"
    assert_finding glibc-c23-math-noexcept error
    assert_no_errors_but glibc-c23-math-noexcept
    report 0 check --root "$LAB/images/13.2$1"
    assert_json '.facts | .os.version == "13" and (.nvcc.path | startswith("/usr/local/cuda")) and .mpi == null'
    assert_canary cudadevrt pass
    assert_nothing_left
}

steps() {
    local before
    before=$(fingerprint "$LAB/images")
    export NVCC_APPEND_FLAGS=--no-such-option CUDA_HOME=/host/cuda
    both_releases ''
    cp report.json folder.json
    RUN_AS=nobody both_releases ''
    both_releases .oci.tar
    RUN_AS=nobody both_releases .squashfs
    [ "$(fingerprint "$LAB/images")" = "$before" ] || fail "an image was changed"

    cp report.json squashfs.json
    report 0 diff folder.json squashfs.json
    assert_json '.groups[0].hosts == ["folder.json", "squashfs.json"]'
}
