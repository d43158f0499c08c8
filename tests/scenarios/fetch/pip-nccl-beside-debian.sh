# shellcheck shell=bash disable=SC2034,SC2016
# The wheel of NCCL beside Debian's toolkit, which stays. It has no libnccl.so of its own.
network=yes
suite=wide
machine=debian-11.8
# shellcheck source=tests/support/pip_alone.sh
. /opt/project/tests/support/pip_alone.sh

steps() {
    users_project p n.cu '#include <nccl.h>\nint main() { int v; return ncclGetVersion(&v); }\n' \
        Makefile 'n: n.cu\n\tnvcc -arch=sm_80 n.cu -lnccl -o n\n'
    builds_with_fetch nccl-for-cuda-11.8 -- make
    assert_json '.facts.nvcc.version | startswith("11.8")'
    starts ./n
}
