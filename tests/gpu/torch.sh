# shellcheck shell=bash
# What --require torch says, against what a real load_inline of one kernel does on this GPU. Needs PyTorch and ninja.
set -euo pipefail
if ! python3 -c 'import torch' 2>/dev/null; then
    echo "NOT TESTED: PyTorch extensions; python3 has no torch"
    exit
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cat >extension.py <<'END'
import torch
from torch.utils.cpp_extension import load_inline

kernel = """
__global__ void store(int *value) { *value = 42; }
void fill(torch::Tensor tensor)
{
    store<<<1, 1>>>(tensor.data_ptr<int>());
    const cudaError_t error = cudaGetLastError();
    TORCH_CHECK(!error, cudaGetErrorString(error));
}
"""
tensor = torch.empty(1, dtype=torch.int32, device="cuda")
load_inline("store", "void fill(torch::Tensor);", kernel, functions="fill").fill(tensor)
assert tensor.item() == 42
END

# real works | real fails TEXT: builds and runs the extension.
real() {
    local seen=works
    TORCH_EXTENSIONS_DIR=$(mktemp -dp .) python3 ../extension.py >build.log 2>&1 || seen=fails
    echo "load_inline $seen"
    if [ "$seen" != "$1" ] || { [ "$1" = fails ] && ! grep -qiE "$2" build.log; }; then
        tail -n 20 build.log
        return 1
    fi
}

# says STATUS FINDINGS TEXT COMMAND ARGUMENT...: the exit status, the errors and warnings, and text in the report.
says() {
    local status=0
    "$CUCANARY" "$4" --format json "${@:5}" >report.json || status=$?
    python3 - "$status" "$@" <<'END'
import json, sys
status, wanted, findings, text = sys.argv[1:5]
report = json.load(open("report.json"))
found = [finding for finding in report.get("findings", []) if finding["severity"] != "note"]
# Which pip is first on PATH is this machine's affair.
found = [finding for finding in found if finding["id"] != "pip-of-another-python"]
seen = " ".join(finding["severity"] + ":" + finding["id"] for finding in found)
ran = " ".join(canary["id"] + "=" + canary["status"] for canary in report.get("canaries", []))
print(*sys.argv[5:], "->", status, seen, report.get("error") or "")
assert (status, seen) == (wanted, findings) and text in json.dumps([found, report.get("error"), ran]), (found, ran)
END
}
check() { says "$1" "$2" "$3" check --mpi none --require torch "${@:4}"; }
explains() {
    { "$CUCANARY" explain --format json build.log || true; } |
        python3 -c 'import json, sys; id = json.load(sys.stdin)["findings"][0]["id"]; assert id == sys.argv[1], id' "$1"
}

native=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader | head -n 1)
older=$((${native%.*} - 1)).0

no_list() {
    unset TORCH_CUDA_ARCH_LIST
    check 0 '' torch-kernel=pass
    real works
}

older_cubin() {
    export TORCH_CUDA_ARCH_LIST=$older
    check 1 error:no-kernel-image torch-kernel=fail
    check 1 error:no-kernel-image "add $native to TORCH_CUDA_ARCH_LIST" --quick
    real fails 'no kernel image'
}

older_ptx() {
    export TORCH_CUDA_ARCH_LIST=$older+PTX
    check 0 '' torch-kernel=pass
    real works
}

comma() {
    export TORCH_CUDA_ARCH_LIST=$older,$native
    check 1 error:arch-variable-refused comma
    real fails 'Unknown CUDA arch'
    explains arch-variable-refused
    says 0 '' torch-kernel=pass fix --mpi none --require torch --out fix
    # shellcheck source=/dev/null
    . fix/env.sh
    [ "$TORCH_CUDA_ARCH_LIST" = "$older;$native" ]
    real works
}

comma_under_build() {
    TORCH_CUDA_ARCH_LIST=$older,$native TORCH_EXTENSIONS_DIR=$PWD "$CUCANARY" build --mpi none -- python3 ../extension.py 2>build.log ||
        { tail -n 20 build.log && return 1; }
    grep -F "$older;$native" build.log
}

absent_cxx() {
    export CXX=g++-absent
    check 1 error:host-compiler-not-found CXX=g++-absent
    real fails 'g\+\+-absent'
}

launcher_in_cc() {
    export CC='env gcc'
    check 1 error:stray-argument 'export CC=gcc'
    real fails 'nvcc fatal'
}

little_address_space() {
    ulimit -v 4000000
    check 3 '' '4000000 KiB (ulimit -v)' --require gpu
    check 3 '' '4000000 KiB (ulimit -v)'
    says 0 '' gpu-kernel=skip check --mpi none
    grep -qF '(ulimit -v)' report.json
    real fails 'memory|failed to map'
}

no_jit() {
    export CUDA_DISABLE_PTX_JIT=1 TORCH_CUDA_ARCH_LIST=$older+PTX
    check 1 error:ptx-jit-disabled torch-kernel=fail
    check 1 error:ptx-jit-disabled CUDA_DISABLE_PTX_JIT=1 --quick
    real fails 'JIT compilation was disabled'
    explains ptx-jit-disabled
}

# The warning is for a plain nvcc, which builds PTX for an older GPU.
no_jit_but_a_cubin() {
    export CUDA_DISABLE_PTX_JIT=1
    check 0 warning:ptx-jit-disabled torch-kernel=pass --require gpu
    real works
}

# A real build takes a minute, so the cases overlap.
export TORCH_CUDA_ARCH_LIST=$native CUDA_CACHE_DISABLE=1
cases=(no_list older_cubin older_ptx comma comma_under_build absent_cxx launcher_in_cc little_address_space no_jit
    no_jit_but_a_cubin)
for name in "${cases[@]}"; do
    while [ "$(jobs -rp | wc -l)" -ge "$(nproc)" ]; do wait -n || true; done
    mkdir "$name"
    (
        cd "$name"
        "$name"
        touch passed
    ) >"$name.log" 2>&1 &
done
wait

failures=0
for name in "${cases[@]}"; do
    if [ -e "$name/passed" ]; then echo "ok    $name"; else echo "FAIL  $name" && failures=$((failures + 1)); fi
    sed 's/^/      /' "$name.log"
done
[ $failures = 0 ]
