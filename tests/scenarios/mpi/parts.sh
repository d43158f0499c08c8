# shellcheck shell=bash disable=SC2034,SC2016,SC2153
# Parts that are absent or do not fit.
suite=wide
toolkit=cuda-12.9
needs=gfortran-7
# shellcheck source=tests/support/mpi.sh
. /opt/project/tests/support/mpi.sh

steps() {
    report 1 check --quick --require cuda-aware-mpi
    assert_finding mpi-not-cuda-aware error 'MPIX_CUDA_AWARE_SUPPORT is 0'
    report 1 check --quick --mpiexec /opt/mpiexec
    assert_finding mpi-not-found error /opt/mpiexec

    OMPI_FC=$(echo "$LAB"/gfortran-7/bin/*-conda-linux-gnu-gfortran.bin) report 1 check --quick --require mpi-fortran
    assert_finding mpi-fortran-module-mismatch error 'different version of GNU Fortran'

    MPI_HOME=/usr OMPI_CC=$(echo "$TOOLKIT"/bin/*-conda-linux-gnu-cc) report 1 check --quick --require mpi
    assert_finding conda-linker-system-mpi error libmpi.so
    assert_finding mpi-header-not-found note MPI_HOME

    rm "$OPEN_MPI_4/include/mpi.h"
    ! logged world_of_two || fail "the header should be missing"
    report 0 check --quick
    assert_finding mpi-header-not-found warning 'development package'

    rm /usr/bin/mpi{cc,cxx,c++,CC}
    report 0 check --quick
    assert_json '.facts.mpi == null and .findings == []'
    report 1 check --quick --require mpi
    assert_finding mpi-not-found error 'on PATH'
}
