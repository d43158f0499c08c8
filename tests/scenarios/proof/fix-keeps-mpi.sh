# shellcheck shell=bash
# One folder on PATH holds another toolkit's tools and the only MPI. Taking it off PATH is no cure.
suite=wide
machine=debian-11.8
needs=cuda-13.2
# shellcheck source=tests/support/proof.sh
. /opt/project/tests/support/proof.sh
# shellcheck source=tests/support/mpi.sh
. /opt/project/tests/support/mpi.sh

use_fix() {
    [[ $PATH == *:/opt/other/bin:* ]] || fail "the fix took the MPI's folder off PATH"
    build_dynamic_parallelism
    world_of_two
}

steps() {
    mkdir -p /opt/other/bin
    ln -s "$LAB"/cuda-13.2/bin/{ptxas,nvlink,fatbinary,cudafe++} /opt/other/bin
    ln -s /usr/bin/opal_wrapper /opt/other/bin/mpicc
    ln -s /usr/bin/opal_wrapper /opt/other/bin/mpicxx
    ln -s /usr/bin/orterun /opt/other/bin/mpiexec
    rm /usr/bin/mpi*
    export PATH=/opt/other/bin:$PATH
    world_of_two
    ! logged build_dynamic_parallelism >build.log || fail "the fault does not break the build"

    report 0 fix --out /opt/fix --no-run
    in_folder /opt/fix use_fix
    assert_canary mpi-c pass
    assert_json 'any(.fixes[]; .id == "mixed-toolkits" and any(.files[]; endswith(".profile")))'

    report 0 fix --out /opt/required --no-run --require mpi
    in_folder /opt/required use_fix
}
