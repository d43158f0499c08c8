# shellcheck shell=bash
# Each socket on which a rank listens has its filter, and ranks that must use TCP still meet.
toolkit=cuda-12.9
suite=wide
# shellcheck source=tests/support/mpi.sh
. /opt/project/tests/support/mpi.sh

steps() {
    export OMPI_MCA_btl=self,tcp OMPI_MCA_btl_tcp_if_include=lo
    strace -f -Y --seccomp-bpf -e trace=listen,setsockopt -o calls cucanary check --require mpi --format json >report.json
    assert_canary mpi-run pass
    [ "$(grep -c '<mpi-c> listen(' calls)" -ge 2 ] || fail "no rank listens"
    [ "$(grep -c '<mpi-c> listen(' calls)" = "$(grep -c '<mpi-c> setsockopt(.*SO_ATTACH_FILTER' calls)" ] ||
        fail "a rank hears every interface"
}
