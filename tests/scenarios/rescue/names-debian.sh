# shellcheck shell=bash disable=SC2016
# Failures on Debian's CUDA 11.8 and Open MPI that `build` must not cure.
suite=wide
machine=debian-11.8
# shellcheck source=tests/support/mpi.sh
. /opt/project/tests/support/mpi.sh
# shellcheck source=tests/support/rescue.sh
. /opt/project/tests/support/rescue.sh

steps() {
    project numa numa.cu '#include <cuda.h>\nint f() { return CU_MEM_LOCATION_TYPE_HOST_NUMA; }\n'
    name_row toolkit-too-old 12.2 'nvcc -c numa.cu'
    project aware Makefile 'a.o: a.c\n\tmpicc -c a.c\n' \
        a.c '#include <mpi.h>\n#include <mpi-ext.h>\n#if !MPIX_CUDA_AWARE_SUPPORT\n#error "no CUDA"\n#endif\n'
    rescue 2 -- make
    assert_finding mpi-not-cuda-aware error a.c:3
    project root && mpicc "$WORLD"
    unset OMPI_ALLOW_RUN_AS_ROOT{,_CONFIRM}
    name_row mpi-launch-refused OMPI_ALLOW_RUN_AS_ROOT 'mpiexec -n 2 ./a.out'
}
