# shellcheck shell=bash disable=SC2034,SC2016,SC2030,SC2031
# Open MPI as root and with one slot: warnings with the settings that allow it, which no fix makes. Then without ssh
# and without an interface.
suite=wide
toolkit=cuda-12.9
needs=openmpi-5
# shellcheck source=tests/support/mpi.sh
. /opt/project/tests/support/mpi.sh

is_refused() {
    ! logged world_of_two >launch.log || fail "the launch should be refused"
    assert_contains launch.log "$1"
}

follow_remedy() {
    assert_finding mpi-launch-refused warning "$1"
    eval "$(jq -r '.findings[] | select(.id == "mpi-launch-refused") | .remedy' report.json | grep -o "export $1.*")"
}

root_with_one_slot() (
    unset "${!OMPI_@}" "${!PRTE_@}"
    export OMPI_MCA_plm_rsh_agent=false
    echo 'localhost slots=1' >>/etc/openmpi/openmpi-default-hostfile
    is_refused 'run as root'
    report 0 fix --out /tmp/fix --require mpi
    assert_canary mpi-run pass
    ! grep -i 'OMPI_ALLOW\|oversubscribe' /tmp/fix/env.sh || fail "the fix switches a safety check off"
    follow_remedy OMPI_ALLOW_RUN_AS_ROOT=1
    is_refused 'not enough slots'
    follow_remedy OMPI_MCA_rmaps_base_oversubscribe=1
    world_of_two
)

one_slot_of_release_5() (
    unset "${!PRTE_@}" "${!OMPI_MCA_@}"
    echo 'localhost slots=1' >hosts
    export PATH=$LAB/openmpi-5/bin:$PATH PRTE_MCA_prte_default_hostfile=$PWD/hosts
    is_refused 'not enough slots'
    report 0 check --require mpi
    follow_remedy PRTE_MCA_rmaps_default_mapping_policy
    world_of_two
)

without_ssh() {
    unset OMPI_MCA_plm_rsh_agent
    rm -f /usr/bin/{ssh,rsh}
    is_refused plm_rsh_agent
    report 1 check --require mpi
    assert_finding mpi-launch-setting error 'no ssh'
    assert_finding mpi-launch-setting error 'export OMPI_MCA_plm_rsh_agent=false'
    assert_json '[.findings[] | select(.severity != "note")] | length == 1'
    export OMPI_MCA_plm_rsh_agent=false
    world_of_two
}

with_two_loopback_addresses() {
    ip address add 127.0.0.2/8 dev lo
    is_refused 'No network interfaces'
    report 1 check --require mpi
    assert_finding mpi-launch-setting error 'export OMPI_MCA_oob_tcp_if_include=lo'
    assert_finding mpi-launch-setting error 'seen as: No network interfaces'
}

steps() {
    root_with_one_slot
    one_slot_of_release_5
    without_ssh
    with_two_loopback_addresses
}
