# shellcheck shell=bash disable=SC2034
# The toolkit's CCCL package is not installed.
toolkit=cuda-12.4
# shellcheck source=tests/support/download.sh
. /opt/project/tests/support/download.sh

steps() {
    rm -r "$(target_folder cuda-12.4)"/include/{nv,cub,thrust,cuda} "$TOOLKIT"/conda-meta/cuda-cccl*
    printf '#include <cuda_fp16.h>\n__global__ void h(__half *p) { *p = __float2half(1); }\n' >h.cu
    rule 'nvcc -c h.cu'
    asks_for cccl-headers-missing 'cuda-cccl cuda-version=12.4' make
}
