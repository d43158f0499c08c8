# shellcheck shell=bash
# Where Slurm's sbatch is, and no job, the site's transport is left alone: a job would inherit the change.
machine=cluster
toolkit=cuda-12.9
suite=wide
# shellcheck source=tests/support/mpi.sh
. /opt/project/tests/support/mpi.sh

steps() {
    export OMPI_MCA_pml=ucx UCX_TLS=self,sm,tcp
    exits 125 cucanary exec --format json --output report.json --require mpi -- true
    assert_finding mpi-transport-unavailable error 'a login node may lack'
    assert_json '.fixes == []'
    SLURM_JOB_ID=1 report 1 check --require mpi
    assert_json 'any(.findings[]; .id == "mpi-transport-unavailable" and .fixable)'
}
