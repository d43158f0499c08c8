# shellcheck shell=bash disable=SC2034,SC2016
# A V100 here, which CUDA 13 has dropped; and a saved node with driver 535, which runs no CUDA 13. Both drivers are stand-ins.
network=yes
suite=wide
toolkit=wheels-13.0
# shellcheck source=tests/support/fetch.sh
. /opt/project/tests/support/fetch.sh

# shellcheck source=tests/support/driver.sh
. /opt/project/tests/support/driver.sh

steps() {
    users_project v100 t.cu "$PROGRAM_SOURCE" Makefile 't: t.cu\n\tnvcc -arch=sm_70 t.cu -o t\n'
    stand_in_nvidia_smi 580.65.06 13.0 'Tesla V100-SXM2-32GB:7.0'
    builds_with_fetch cuda-12.9 -- make
    starts ./t
    report 0 inspect --arch V100 t

    # This build passes with 13.0, and would not run there.
    users_project for-a-node t.cu "$PROGRAM_SOURCE" Makefile 't: t.cu\n\tnvcc -arch=sm_80 t.cu -o t\n'
    stand_in_nvidia_smi 535.183.01 12.2 'NVIDIA A100-SXM4-80GB:8.0'
    cucanary probe --format json -o /tmp/work/node.json
    rm -r /usr/local/bin/nvidia-smi "$STORE"
    builds_with_fetch 'cuda-12\.[0-2]' --against /tmp/work/node.json -- make
    [[ $(./t) == 12* ]] || fail "it was built with CUDA $(./t)"

    # With no toolkit, and CUDA 13 in the store already.
    PATH=${PATH/$TOOLKIT\/bin:/}
    rm -r t "$STORE"
    builds_with_fetch 'cuda-13\.[0-9]+' -- make
    rm t
    builds_with_fetch 'cuda-12\.[0-2] cuda-13\.[0-9]+' --against /tmp/work/node.json -- make
    [[ $(./t) == 12* ]] || fail "it was built with CUDA $(./t)"
}
