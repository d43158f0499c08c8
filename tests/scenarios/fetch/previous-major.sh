# shellcheck shell=bash disable=SC2034,SC2016
# Code for CUDA 12 on 13.0. The first toolkit's cuRAND is in /usr/local/include, and must not leak into the build.
network=yes
suite=wide
toolkit=wheels-13.0
# shellcheck source=tests/support/fetch.sh
. /opt/project/tests/support/fetch.sh

steps() {
    mkdir -p /usr/local/include && echo '#define FIRST_TOOLKIT' >/usr/local/include/curand.h
    users_project p m.cu '#include <curand.h>\n#ifdef FIRST_TOOLKIT\nint leaked;\n#endif\nvoid hint(void *p) { cudaMemAdvise(p, 8, cudaMemAdviseSetReadMostly, 0); }\nint main() {}\n' \
        Makefile 'm: m.cu\n\tnvcc -arch=sm_80 m.cu -o m\n'
    user_builds 2 --fetch --nvcc "$TOOLKIT" -- make
    assert_finding cuda-api-removed error 'since --nvcc names this one'
    [ ! -e "$STORE" ] || fail "a toolkit that was named has been replaced"
    builds_with_fetch 'cuda-12\.[0-9]+-curand' -- make
    starts ./m
    ! nm m | grep leaked || fail "a header of the first toolkit was used"
}
