# shellcheck shell=bash disable=SC2034,SC2016
# The makefile goes past the nvcc on PATH, so the fetched toolkit must be put in its own variable.
network=yes
suite=wide
toolkit=cuda-13.2
# shellcheck source=tests/support/fetch.sh
. /opt/project/tests/support/fetch.sh

steps() {
    users_project p m.cu 'void hint(void *p) { cudaMemAdvise(p, 8, cudaMemAdviseSetReadMostly, 0); }\nint main() {}\n' \
        Makefile "CUDA = $TOOLKIT"'\nm: m.cu\n\t$(CUDA)/bin/nvcc -arch=sm_80 -cudart shared m.cu -o m\n'
    user_builds 2 --fetch -- make
    assert_json '.proposal.command | test("CUDA=.*/store/cuda-12")'
    type_the_line
    starts ./m
}
