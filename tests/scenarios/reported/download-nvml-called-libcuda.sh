# shellcheck shell=bash disable=SC2034
# -lnvidia-ml is NVML, whose stub is in another package than that of libcuda.
toolkit=cuda-12.9
# shellcheck source=tests/support/download.sh
. /opt/project/tests/support/download.sh

steps() {
    printf 'extern "C" int nvmlInit(int *);\nint main() { int v; return nvmlInit(&v); }\n' >w.cu
    rule 'nvcc -arch=sm_80 w.cu -lnvidia-ml'
    asks_for library-missing "cuda-nvml-dev 'cuda-version<=12.9'" make
}
