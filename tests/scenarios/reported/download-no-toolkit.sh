# shellcheck shell=bash disable=SC2034
# There is no nvcc at all.
# shellcheck source=tests/support/download.sh
. /opt/project/tests/support/download.sh

steps() {
    echo '#include <cublas_v2.h>' >b.cu
    rule 'nvcc -arch=sm_80 -c b.cu'
    asks_for nvcc-not-found 'cuda-nvcc libcublas-dev' make
}
