# shellcheck shell=bash disable=SC2034,SC2016
# A machine with no CUDA at all. make ignores the failure of a rule whose empty $(NVCC) leaves a - in front.
network=yes
suite=wide
# shellcheck source=tests/support/fetch.sh
. /opt/project/tests/support/fetch.sh

steps() {
    users_project plain t.cu "$PROGRAM_SOURCE" Makefile 't: t.cu\n\tnvcc -arch=sm_80 t.cu -o t\n'
    user_builds 2 -- make
    assert_json '.proposal | (.command | test("^cucanary build --fetch .*-- make$")) and .tried == false'
    [ ! -e "$STORE" ] || fail "a store was made without --fetch"
    builds_with_fetch 'cuda-[0-9.]+' -- make
    starts ./t

    users_project silent t.cu "$PROGRAM_SOURCE" Makefile 'NVCC := $(shell command -v nvcc)\nt: t.cu\n\t$(NVCC) -O2 t.cu -o t\n'
    offline user_builds 0 --fetch -- make
    starts ./t

    # Nothing says beforehand that this script needs CUDA.
    users_project script t.cu "$PROGRAM_SOURCE" make.py 'import subprocess\nsubprocess.check_call(["nvcc", "t.cu", "-o", "t"])\n'
    offline user_builds 1 -- python3 make.py
    assert_json '.proposal.tried and (.proposal.command | contains("--fetch"))'
    offline user_builds 0 --fetch -- python3 make.py
    starts ./t

    users_project with-cmake t.cu "$PROGRAM_SOURCE" CMakeLists.txt \
        'cmake_minimum_required(VERSION 3.18)\nproject(p CUDA)\nadd_executable(t t.cu)\nset_target_properties(t PROPERTIES CUDA_RUNTIME_LIBRARY Shared)\n'
    offline user_builds 0 --fetch --arch 80 -- sh -c "$WITH_CMAKE"
    starts out/t
}
