# shellcheck shell=bash disable=SC2034,SC2016
# conda's Open MPI 5 and MVAPICH, whose wrappers run conda's compilers.
toolkit=cuda-12.9
needs='openmpi-5 mvapich-4'
# shellcheck source=tests/support/mpi.sh
. /opt/project/tests/support/mpi.sh

steps() {
    OMPI_MCA_opal_cuda_support=1 PATH=$LAB/openmpi-5/bin:$PATH report 3 check --require cuda-aware-mpi
    assert_mpi_passes
    assert_json '.facts.mpi | [.vendor, .version[:2], .cuda_aware, .cuda_enabled] == ["openmpi", "5.", true, true]'
    assert_json 'any(.canaries[]; .id == "mpi-device-buffer" and .status == "skip" and (.reason | contains("nothing was seen")))'
    report 0 probe --mpi "$LAB/openmpi-5/bin/mpicc"
    assert_json '.facts.mpi | .cuda_enabled == false and (.wrapper | endswith("/openmpi-5/bin/mpicxx"))'

    PATH=$LAB/mvapich-4/bin:$PATH report 0 check
    assert_mpi_passes
    assert_json '.facts.mpi | [.vendor, .cuda_aware] == ["mvapich", false]'
}
