# shellcheck shell=bash disable=SC2034
# Users' MPI builds and launches.

WORLD=/opt/project/tests/support/programs/world.c
OPEN_MPI_4=$(echo /usr/lib/*-linux-gnu/openmpi)

# The usual settings of a container: scenarios run as root, perhaps on one core and without ssh.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1 \
    PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe OMPI_MCA_plm_rsh_agent=false

# Builds, and launches with nothing but the environment's settings.
world_of_two() {
    mpicc "$WORLD" -o world || return
    timeout -k 2 60 mpiexec -n 2 ./world </dev/null >world.log || { cat world.log && return 1; }
    [ "$(grep -cx 'world of 2' world.log)" = 2 ]
}

# cured_launch VARIABLE OPTION...: `fix` proves one change, to this variable, and the unchanged launch then passes.
cured_launch() (
    report 0 fix --out "/tmp/fix-$1" --require mpi "${@:2}"
    assert_json "[.fixes[] | select(.proven_by == [\"mpi-run\"]) | .summary | test(\"set $1[=,]\")] == [true]"
    # shellcheck source=/dev/null
    . "/tmp/fix-$1/env.sh"
    world_of_two
)

# use_alternatives WRAPPERS LAUNCHER: each is openmpi or mpich.
use_alternatives() {
    update-alternatives --quiet --set mpi "/usr/bin/mpicc.$1"
    update-alternatives --quiet --set mpirun "/usr/bin/mpirun.$2"
}

assert_mpi_passes() {
    assert_json '[.canaries[] | select(.id | IN("mpi-c", "mpi-cxx", "mpi-nvcc", "mpi-wrapper-link", "mpi-run")) | .status]
        == ["pass", "pass", "pass", "pass", "pass"]'
    assert_json 'all(.findings[]; .severity == "note" or .id == "device-lto-broken")'
}
