# shellcheck shell=bash disable=SC2034,SC2016
# Intel MPI from its own wheels: all that cucanary knows of it is in probe/mpi/vendors/intel.c.
toolkit=cuda-12.9
needs=pypi-impi-devel
# shellcheck source=tests/support/mpi.sh
. /opt/project/tests/support/mpi.sh

steps() {
    export I_MPI_ROOT=$LAB/$needs
    PATH=$I_MPI_ROOT/bin:$PATH report 0 check --require mpi
    assert_mpi_passes
    assert_json '.facts.mpi | .vendor == "intel" and (.version | startswith("2021.")) and .cuda_aware == null'
    assert_json 'all(.findings[]; .id == "host-flag-to-nvcc")'
    # The wheel's libmpi.so and libmpi.so.12 are equal copies, not links.
    cp -as "$I_MPI_ROOT" /opt/links
    I_MPI_ROOT=/opt/links PATH=/opt/links/bin:$PATH LD_LIBRARY_PATH=/opt/links/lib report 0 check --quick --require mpi
    assert_json 'all(.findings[]; .id == "host-flag-to-nvcc")'
    report 0 probe --mpi "$I_MPI_ROOT/bin/mpigcc"
    assert_json '.facts.mpi.wrapper | endswith("/mpigxx")'
}
