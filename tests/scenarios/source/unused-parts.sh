# shellcheck shell=bash disable=SC2016
# What the described build does not use is a note, and what will stop it is an error.
# shellcheck source=tests/support/source.sh
. /opt/project/tests/support/source.sh
machine=debian-11.8

idle_lto() {
    project plain <<<'__global__ void k() {}'
    cucanary check --quick --mpi none --source plain --format json >report.json || true
    assert_finding device-lto-broken note 'shows no -dlto'
    project linked -dlto <<<'__global__ void k() {}'
    cucanary check --quick --mpi none --source linked --format json >report.json || true
    assert_finding device-lto-broken warning
}

only_mpi() {
    local check=(check --quick --mpi mpicc.openmpi --source ranks)
    mkdir ranks
    printf '%s\n' '#include <mpi.h>' '#include <mpi-ext.h>' '#if !defined(HOST_BUFFERS) && !MPIX_CUDA_AWARE_SUPPORT' \
        '#error device buffers' '#endif' >ranks/a.c
    echo 'a.o: a.c; mpicc.openmpi $(CPPFLAGS) -c a.c' >ranks/Makefile
    fails_with 'device buffers' make -C ranks
    report 1 "${check[@]}"
    assert_no_errors_but mpi-not-cuda-aware
    assert_finding mpi-not-cuda-aware error a.c:3

    export CPPFLAGS=-DHOST_BUFFERS
    rm /usr/bin/nvcc
    make -C ranks
    report 0 "${check[@]}"
    assert_finding mpi-not-cuda-aware note 'gets past'
    assert_finding nvcc-not-found note 'no CUDA'
    report 1 "${check[@]}" --arch sm_80
    assert_finding nvcc-not-found error
    echo 'k.o: k.cu; nvcc -c k.cu' >>ranks/Makefile
    report 1 "${check[@]}"
    assert_finding nvcc-not-found error
}

steps() {
    idle_lto
    only_mpi
}
