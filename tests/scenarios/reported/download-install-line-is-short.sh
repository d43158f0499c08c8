# shellcheck shell=bash disable=SC2034
# The command needs two libraries, and fails at the first.
toolkit=cuda-12.4
# shellcheck source=tests/support/download.sh
. /opt/project/tests/support/download.sh

steps() {
    printf '#include <cublas_v2.h>\nint main() {}\n' >b.cu
    # shellcheck disable=SC2016
    printf '%s\n' 'NVCC := $(shell command -v nvcc)' 'LIBS = -lcublas -lnvidia-ml' 'cpu: ; true' \
        'gpu: b.cu; $(NVCC) b.cu $(LIBS) -o gpu' >Makefile
    # Only the search reads the failed step's words.
    HOW=--budget=60 asks_for library-missing 'libcublas-dev cuda-nvml-dev cuda-version=12.4' make -B gpu
}
