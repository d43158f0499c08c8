# shellcheck shell=bash disable=SC2034,SC2016
# NCCL beside Debian's toolkit, which stays. The link has an rpath of its own, as an MPI's wrapper gives.
network=yes
suite=wide
machine=debian-11.8
# shellcheck source=tests/support/fetch.sh
. /opt/project/tests/support/fetch.sh

steps() {
    users_project p n.cu '#include <nccl.h>\nint main() { int v; return ncclGetVersion(&v); }\n' \
        Makefile 'n: n.cu\n\tnvcc -arch=sm_80 n.cu -lnccl -Xlinker -rpath=/opt/other -o n\n'
    builds_with_fetch nccl-for-cuda-11.8 -- make
    assert_json '.facts.nvcc.version | startswith("11.8")'
    starts ./n
    as_user env -i ldd ./n | grep 'libstdc++.* => /\(usr/\)\?lib' || fail "the system's C++ library is hidden"
}
