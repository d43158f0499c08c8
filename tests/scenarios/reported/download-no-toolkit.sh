# shellcheck shell=bash disable=SC2034
# There is no nvcc at all.
# shellcheck source=tests/support/download.sh
. /opt/project/tests/support/download.sh

steps() {
    rule "nvcc -arch=sm_80 -c $PROGRAMS/kernel.cu"
    asks_for nvcc-not-found cuda-nvcc make
}
