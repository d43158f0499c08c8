# shellcheck shell=bash disable=SC2034,SC2016
# CUDA 12.4 takes no gcc after 13, and the only one here is 15.
network=yes
suite=wide
toolkit=cuda-12.4
needs=gcc-15
# shellcheck source=tests/support/fetch.sh
. /opt/project/tests/support/fetch.sh

steps() {
    rm -f /usr/bin/{*g++*,*gcc*,c++,cc,clang*} "$TOOLKIT"/bin/*-conda-*
    use_conda_compiler gcc-15
    users_project p t.cu "$PROGRAM_SOURCE" Makefile 't: t.cu\n\tnvcc -arch=sm_80 t.cu -o t\n'
    builds_with_fetch gcc-13 -- make
    assert_json '.facts.nvcc.version | startswith("12.4")'
    starts ./t
}
