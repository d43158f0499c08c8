# shellcheck shell=bash
# What PyTorch's headers include must be found. They are stand-ins here, and real in tests/gpu/extensions.sh.
# shellcheck source=tests/support/torch.sh
. /opt/project/tests/support/torch.sh
machine=debian-11.8

steps() {
    use_stand_in_torch 11.8
    mkdir -p site/torch/include/{torch,ATen/cuda} site/nvidia/cu13/include shadow
    printf '#include <%s>\n' Python.h optional >site/torch/include/torch/extension.h
    printf '#include <%s>\n' cusparse.h cusolverDn.h >site/torch/include/ATen/cuda/CUDAContextLight.h
    touch site/nvidia/cu13/include/{cusparse,cusolverDn}.h
    rm -f /usr/{,local/}include/{cusparse,cusolverDn}.h
    report 0 check --quick --mpi none --require torch
    assert_finding library-missing warning 'cusparse.h, cusolverDn.h'
    eval "$(jq -r '.findings[].remedy' report.json | sed -n 's/.*have them: //p')"
    echo '#error not this one' >shadow/optional
    CPATH=$PWD/shadow report 1 check --no-run --mpi none --require torch
    assert_canary torch-cuda-headers pass
    assert_canary torch-headers fail
    assert_finding harmful-setting error "$PWD/shadow"
}
