# shellcheck shell=bash disable=SC2034
# The extensions of tests/gpu/made.sh with a real PyTorch. nvidia-smi is a stand-in, so they are imported and not run.
suite=wide
toolkit=cuda-13.2
needs=torch-cuda
minutes=45
# shellcheck source=tests/support/driver.sh
. /opt/project/tests/support/driver.sh

steps() {
    stand_in_nvidia_smi 595.45.04 13.2 'NVIDIA H100:9.0'
    PATH=$LAB/torch-cuda/bin:$PATH CUCANARY=$(command -v cucanary) ONLY_IMPORT=1 SIDE_BY_SIDE=2 BUDGET=300 CASE_SECONDS=900 \
        bash /opt/project/tests/gpu/made.sh | tee made.log
    [ "$(grep -c '^ok' made.log)" = 12 ]
}
