# shellcheck shell=bash disable=SC2034,SC2016
# The wheels of cuBLAS and NVML beside a conda toolkit that the user cannot write to.
network=yes
suite=wide
toolkit=cuda-12.4
# shellcheck source=tests/support/pip_alone.sh
. /opt/project/tests/support/pip_alone.sh

steps() {
    users_project p l.cu '#include <cublas_v2.h>\n#include <nvml.h>\nint main(int n, char **) { int v; return n > 1 ? nvmlInit() : cublasGetProperty(MAJOR_VERSION, &v); }\n' \
        Makefile 'l: l.cu\n\tnvcc -arch=sm_80 l.cu -lcublas -lnvidia-ml -o l\n'
    builds_with_fetch 'cublas-for-cuda-12.4 nvml-for-cuda-12.4' -- make
    ! readelf -d l | grep stubs || fail "the program would load a stub in place of the driver"
    # NVML itself comes with the driver. This is a stand-in for it.
    echo 'int nvmlInit_v2(void) { return 0; }' | gcc -xc -shared -fPIC - -o "/usr/lib/$(gcc -dumpmachine)/libnvidia-ml.so.1"
    starts ./l
}
