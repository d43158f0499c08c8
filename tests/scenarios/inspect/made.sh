# shellcheck shell=bash disable=SC2034,SC2016
# A build that passes, with code for another GPU.
toolkit=cuda-13.2
# shellcheck source=tests/support/made.sh
. /opt/project/tests/support/made.sh

steps() {
    project fixed Makefile 'GPU_CC ?= 80\napp: k.cu\n\tnvcc -gencode arch=compute_$(GPU_CC),code=sm_$(GPU_CC) k.cu -o app\n'
    rescue 1 --dry-run --mpi none --arch H100 -- make
    assert_finding no-kernel-image error sm_80
    echo 'ignore: [no-kernel-image]' >/tmp/policy.yaml
    rescue 0 --dry-run --policy /tmp/policy.yaml --mpi none --arch H100 -- make
    assert_json '.findings == []'
    rescue 1 --mpi none --arch H100 -- make
    assert_finding no-kernel-image error Makefile:1
    assert_json '[.made[].path] == ["app"] and .runs == 1'
    rebuilt 'make GPU_CC=90' sm_90 app
    unremarked --arch H100 -- make
}
