# shellcheck shell=bash disable=SC2034,SC2016
# No Cray can be had. A script stands in for its drivers, in front of the real MPICH.
toolkit=cuda-12.9

steps() {
    mkdir bin include
    cp /usr/include/*/mpich/*.h include
    echo '#define CRAY_MPICH_VERSION 8.1.25.17' >include/cray_version.h
    install /dev/stdin bin/cc <<END
#!/bin/sh
[ "\$1" != --cray-print-opts=all ] || exec echo "-I$PWD/include -Wl,--as-needed,-lmpich,--no-as-needed \${CRAY_ACCEL_TARGET:+-L$PWD -lmpi_gtl_cuda}"
exec mpicc.mpich -I$PWD/include "\$@"
END
    ln -s cc bin/CC
    ar rc libmpi_gtl_cuda.a
    export PATH=$PWD/bin:$PATH CRAYPE_VERSION=2.7.20 CRAY_MPICH_DIR=$PWD MPICH_GPU_SUPPORT_ENABLED=1
    report 1 check --quick --require cuda-aware-mpi
    assert_finding cray-gtl-not-linked error
    assert_no_errors_but cray-gtl-not-linked
    CRAY_ACCEL_TARGET=nvidia80 report 0 check --quick --require cuda-aware-mpi
    assert_json 'all(.findings[]; .id == "host-flag-to-nvcc")'
    assert_json '.facts.mpi | [.vendor, .version, .cuda_enabled] == ["cray", "8.1.25", true]'
    assert_json '.facts.mpi.library | test("/libmpich[.]so")'
}
