# shellcheck shell=bash
# Three faults that only the builder meets, cured by one fix. PyTorch is a stand-in.
suite=wide
# shellcheck source=tests/support/torch.sh
. /opt/project/tests/support/torch.sh
toolkit=cuda-12.4

# The comma is mended before any search, in which each run that passes would be a whole build.
comma_under_build() (
    mkdir comma && cd comma || exit
    printf 'import os\nif "," in (archs := os.environ["TORCH_CUDA_ARCH_LIST"]):\n' >build.py
    printf '    raise ValueError(f"Unknown CUDA arch ({archs}) or GPU not supported")\n' >>build.py
    TORCH_CUDA_ARCH_LIST=8.0,9.0 report 0 build --output report.json --mpi none -- python3 build.py
    assert_json '[.fixes[].id] == ["arch-variable-refused"] and all(.story[]; contains("without some") | not)'
)

steps() {
    use_stand_in_torch 12.4
    comma_under_build
    export TORCH_CUDA_ARCH_LIST=8.0,9.0 CC='env gcc'
    ! logged link_like_torch || fail "conda's prefix has the headers in include"
    report 1 check --mpi none --require torch
    assert_no_errors_but arch-variable-refused
    assert_finding arch-variable-refused error comma
    assert_finding cuda-headers-not-found warning CUDA_HOME
    report 0 fix --out fix --mpi none --require torch
    assert_canary torch-extension pass
    assert_canary torch-cuda-headers pass
    assert_json 'any(.fixes[]; .id == "stray-argument" and .proven_by == ["torch-extension"])'
    # shellcheck source=/dev/null
    . fix/env.sh
    [ "$TORCH_CUDA_ARCH_LIST $CC" = '8.0;9.0 gcc' ]
    link_like_torch
    test ! -e /tmp/imported
}
