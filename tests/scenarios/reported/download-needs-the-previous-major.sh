# shellcheck shell=bash disable=SC2034
# The code calls a function whose parameters CUDA 13 changed.
toolkit=wheels-13.0
suite=wide
# shellcheck source=tests/support/download.sh
. /opt/project/tests/support/download.sh

steps() {
    echo 'void hint(void *p) { cudaMemAdvise(p, 8, cudaMemAdviseSetReadMostly, 0); }' >m.cu
    rule 'nvcc -arch=sm_80 -c m.cu'
    asks_for cuda-api-removed 'cuda-nvcc cuda-version=12.9' make
}
