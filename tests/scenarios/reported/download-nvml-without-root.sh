# shellcheck shell=bash disable=SC2034
# A toolkit in NVIDIA's layout lacks NVML's header, and apt is not for this user.
needs=cuda-12.4
# shellcheck source=tests/support/download.sh
. /opt/project/tests/support/download.sh

steps() {
    mkdir -p /opt/cuda/bin
    cp -a "$LAB"/cuda-12.4/{nvvm,targets} /opt/cuda
    cp -a "$LAB"/cuda-12.4/bin/{crt,cudafe++,fatbinary,nvcc,nvcc.profile,nvlink,ptxas} /opt/cuda/bin
    export PATH=/opt/cuda/bin:$PATH
    echo '#include <nvml.h>' >w.cu
    rule 'nvcc -c w.cu'
    asks_for library-missing "cuda-nvml-dev 'cuda-version<=12.4'" make
    assert_finding library-missing error 'or, as root: apt install cuda-nvml-dev-12-4'
}
