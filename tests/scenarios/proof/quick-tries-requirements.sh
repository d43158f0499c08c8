# shellcheck shell=bash
# What --quick or --root would leave out is tried anyway, settled by facts, or gets no verdict.
toolkit=cuda-12.9
needs='openmpi-5 trixie'

steps() {
    report 0 check --quick --mpi none
    assert_canary compile skip
    report 1 pick --quick --require nccl --nvcc "$TOOLKIT" --ccbin g++
    assert_json '.stack == null and .rejected[0].findings[0].id == "library-missing"'
    printf 'canaries:\n  - name: own\n    code: "#error of the site"\n' >/opt/policy.yaml
    report 1 check --quick --mpi none --policy /opt/policy.yaml
    assert_canary site-own fail

    echo 'ignore: [glibc-c23-math-noexcept]' >/opt/policy.yaml
    report 3 check --quick --mpi none --require gpu --root "$LAB/trixie" --bind "$LAB" --nvcc "$LAB/cuda-12.9" \
        --policy /opt/policy.yaml
    assert_json '.verdict == null and (.error | contains("--against"))'

    export PATH=$LAB/openmpi-5/bin:$PATH
    report 1 check --quick --require cuda-aware-mpi
    assert_finding mpi-not-cuda-aware error 'switched off'
    OMPI_MCA_opal_cuda_support=1 report 0 check --quick --require cuda-aware-mpi
}
