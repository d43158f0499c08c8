# shellcheck shell=bash disable=SC2034
# NCCL is not asked for when it is installed out of sight. It is a stand-in of one function.
toolkit=cuda-12.4
suite=wide
# shellcheck source=tests/support/download.sh
. /opt/project/tests/support/download.sh

# is_used FOLDER LIBRARY: with a copy there, the remedy downloads nothing, and the build passes and starts after it.
is_used() {
    mkdir -p "$1"/{include,lib}
    echo 'extern "C" int ncclGetVersion(int *);' >"$1/include/nccl.h"
    echo 'int ncclGetVersion(int *v) { return *v = 0; }' | gcc -xc -shared -fPIC - -Wl,-soname,"$2" -o "$1/lib/$2"
    ! make >/dev/null 2>&1 || fail "it builds without help"
    report 1 check --mpi none --require nccl
    assert_finding library-missing error "installed as $1/lib/$2"
    sh -c "$(jq -r '.findings[] | select(.id == "library-missing").remedy' report.json) && make && ./n"
}

steps() {
    nccl_project
    (export NCCL_HOME=/opt/nccl && is_used "$NCCL_HOME" libnccl.so)
    (export VIRTUAL_ENV=/opt/venv && is_used "$VIRTUAL_ENV/lib/python3.11/site-packages/nvidia/nccl" libnccl.so.2)
    is_used "$TOOLKIT" libnccl.so
}
