# shellcheck shell=bash
# PyTorch extensions that build. Those that cannot run must be named, and the others get no word. The GPU is the judge.
# Usage: CUCANARY=PROGRAM bash made.sh [CASE...]
# With ONLY_IMPORT=1 an extension is only imported, and nvidia-smi may be a stand-in. SIDE_BY_SIDE limits the cases at once.
set -euo pipefail
if ! python3 -c 'import importlib.util as u; assert u.find_spec("torch")' 2>/dev/null; then
    echo "NOT TESTED: what PyTorch's builder makes; python3 has no torch"
    exit
fi
self=$(realpath "$0")
CUCANARY=$(realpath "$CUCANARY")
# shellcheck source=tests/support/extension.sh
. "${self%/*}/../support/extension.sh"
in_place=("$python" setup.py build_ext --inplace)
asking=(--require gpu)

# A call of PyTorch's that takes a string, as nearly every extension has.
write_checked_extension() {
    write_extension
    sed -i 's/^    launch(.*/    TORCH_CHECK(address, "no address: ", 1);\n&/' tiny.cpp
    unset TORCH_EXTENSIONS_DIR
    export XDG_CACHE_HOME=$PWD.cache
    cat >runs.py <<'END'
import glob, os, sys, torch
sys.path[:0] = ["site", "."] + glob.glob(os.environ["XDG_CACHE_HOME"] + "/torch_extensions/*/tiny")
import tiny
if not os.environ.get("ONLY_IMPORT"):
    value = torch.zeros(1, dtype=torch.int32, device="cuda")
    tiny.fill(value.data_ptr())
    assert value.item() == 42, "the kernel did not run"
END
}

runs() { env -u CUDA_VISIBLE_DEVICES "$python" runs.py >runs.log 2>&1; }
in_setup() { sed -i "s|include_dirs=|$1, &|" setup.py; }
without_ninja() { sed -i 's/: BuildExtension/&.with_options(use_ninja=False)/' setup.py; }

# checked STATUS COMMAND...
checked() {
    local status=0
    "$CUCANARY" build --mpi none --budget "${BUDGET:-35}" "${asking[@]}" --format json --output report.json -- "${@:2}" \
        >build.log 2>&1 || status=$?
    from_report '*report["story"], report["proposal"], *(f["id"] + ": " + "; ".join([f["summary"], *f["evidence"], f["remedy"]])
        for f in report["findings"]), "made:", *(f["path"] for f in report.get("made", [])), *report.get("skipped", []),
        sep="\n"' >answer.log || give_up "there is no report" build.log
    echo "built at $SECONDS s"
    [ "$(from_report 'report["status"]')" = 0 ] || { tail -n 15 build.log && give_up "the command failed" answer.log; }
    [ $status = "$1" ] || give_up "exit status $status, not $1" answer.log
}

# named ID TEXT COMMAND...: that is the one finding, and the extension does fail.
named() {
    checked $((${#asking[@]} > 0)) "${@:3}"
    [ "$(from_report '*(f["id"] for f in report["findings"])')" = "$1" ] || give_up "it is not named $1" answer.log
    grep -qF -e "$2" answer.log || give_up "nothing says: $2" answer.log
    grep "^$1" answer.log
    if [ -n "${ONLY_IMPORT:-}" ] && [[ $1 = no-kernel-image || $1 = built-without-gpu ]]; then return; fi
    ! runs || give_up "it runs all the same" answer.log
    echo "it fails with: $(grep Error runs.log | tail -n 1)"
}

# A line that took too long for its trial must work too.
line_cures() {
    local line
    line=$(from_report '(report["proposal"] or {}).get("command", "")')
    [ -n "$line" ] || give_up "there is no line" answer.log
    echo "typing, tried=$(from_report 'report["proposal"]["tried"]'): $line"
    sh -c "$line" >typed.log 2>&1 || give_up "the line fails" typed.log
    runs || give_up "after the line it does not run" runs.log
    "$CUCANARY" inspect --arch "$ours" --python "$python" "$(from_report 'report["made"][0]["path"]')" >inspect.log || give_up "after the line, inspect objects" inspect.log
}

unremarked() {
    checked 0 "$@"
    [ "$(from_report 'report["findings"], report["proposal"], report["skipped"]')" = '[] None []' ] ||
        give_up "a sound build got a word" answer.log
    [ "$(from_report 'any(f["has_kernels"] for f in report["made"])')" = True ] || give_up "it was not checked" answer.log
    runs || give_up "it does not run" runs.log
}

arch_list() {
    export TORCH_CUDA_ARCH_LIST=$other
    named no-kernel-image TORCH_CUDA_ARCH_LIST "${install[@]}"
    line_cures
}

arch_in_setup() {
    in_setup "extra_compile_args={'cxx': [], 'nvcc': ['-gencode=arch=compute_${other/./},code=sm_${other/./}']}"
    named no-kernel-image setup.py:5 "${in_place[@]}"
    line_cures
}

stale_build() {
    without_ninja
    TORCH_CUDA_ARCH_LIST=$other "$python" setup.py build >first.log 2>&1 || give_up "the first build fails" first.log
    named no-kernel-image 'an earlier build' "${in_place[@]}"
    line_cures
}

# As PyTorch's own example does it. Nothing is asked for, so it is a warning.
no_gpu_visible() {
    sed -i 's/^setup(/import torch\nif not torch.cuda.is_available():\n    from torch.utils.cpp_extension import CppExtension\n    CUDAExtension = lambda name, sources, **more: CppExtension(name, sources[:1], define_macros=[("CPU", 1)])\n&/' setup.py
    printf '%s\n' '#ifdef CPU' 'void launch(int *) {}' '#endif' >>tiny.cpp
    asking=()
    CUDA_VISIBLE_DEVICES='' named built-without-gpu 'is_available()' "${install[@]}" -q
    grep -qE '(env -u|unset) CUDA_VISIBLE_DEVICES' answer.log || give_up "no line shows it the GPU" answer.log
    [ -n "${ONLY_IMPORT:-}" ] || CUDA_VISIBLE_DEVICES='' line_cures
}

# One toolkit is all there is, so a library of that name stands in for the runtime of another.
other_runtime() {
    cc -shared -fPIC -xc - -Wl,-soname,libcudart.so.9.2 -o "$PWD.libcudart.so" <<<'int old_runtime;'
    echo 'extern "C" int old_runtime; int *used = &old_runtime;' >>tiny.cpp
    in_setup "extra_objects=['$PWD.libcudart.so']"
    named torch-cuda-mismatch libcudart.so.9.2 "${install[@]}"
}

kernels_left_out() {
    sed -i 's/, "kernel.cu"//' setup.py
    named undefined-symbol 'launch(int*)' "${install[@]}"
    grep -q 'has kernel.cu' answer.log || give_up "kernel.cu is not named" answer.log
}

old_string_abi() {
    sed -i '1i #undef _GLIBCXX_USE_CXX11_ABI\n#define _GLIBCXX_USE_CXX11_ABI 0' tiny.cpp
    named cxx-abi-mismatch torchCheckFail "${install[@]}"
}

# A stand-in for a wheel from the index, for an older PyTorch: it calls a function that this one does not have.
older_wheel() {
    echo 'namespace c10 { void removed(); } void (*used)() = c10::removed;' >>tiny.cpp
    local wheel
    wheel=$("$python" setup.py -q bdist_wheel --plat-name "manylinux2014_$(uname -m)" >first.log 2>&1 && echo "$PWD"/dist/*.whl) ||
        give_up "the wheel is not built" first.log
    mkdir user && cp runs.py user && cd user
    named torch-abi-mismatch 'c10::removed()' "${install[@]:0:${#install[@]}-1}" "$wheel"
    ! "$CUCANARY" inspect --python "$python" "$wheel" >inspect.log || give_up "inspect passes the wheel" inspect.log
    grep -q torch-abi-mismatch inspect.log || give_up "inspect does not name it" inspect.log
}

arch_in_load() {
    export TORCH_CUDA_ARCH_LIST=$other
    named no-kernel-image torch_extensions "$python" jit.py
    line_cures
}

sound_pip() { unremarked "${install[@]}"; }
sound_load() { unremarked "$python" jit.py; }

sound_by_ptx() {
    without_ninja
    TORCH_CUDA_ARCH_LIST=$other+PTX unremarked "${in_place[@]}"
}

ours=$(nvidia-smi --query-gpu=name,driver_version,compute_mode,uuid,compute_cap --format=csv,noheader | sed -n '1s/.*, //p')
other=$([ "${ours%.*}" = 8 ] && echo 7.5 || echo 8.0)
if [ "${1:-}" = --one ]; then
    export TORCH_CUDA_ARCH_LIST=$ours
    write_checked_extension
    "$2"
    exit
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_DATA_HOME=$work/data PIP_DISABLE_PIP_VERSION_CHECK=1 OMP_NUM_THREADS=1
cases=("$@")
[ $# -gt 0 ] || cases=(arch_list arch_in_setup stale_build no_gpu_visible other_runtime kernels_left_out old_string_abi
    older_wheel arch_in_load sound_pip sound_load sound_by_ptx)
# Each is reported as it ends, in case the whole run is cut short.
for name in "${cases[@]}"; do
    [ "$(jobs -rp | wc -l)" -lt "${SIDE_BY_SIDE:-16}" ] || wait -n
    mkdir "$name"
    (
        started=$SECONDS verdict='ok   '
        (cd "$name" && timeout -k 2 "${CASE_SECONDS:-90}" bash "$self" --one "$name") </dev/null >"$name.log" 2>&1 || {
            [ $? != 124 ] || { echo "it timed out" && tail -n 5 "$name/build.log"; } >>"$name.log" 2>&1 || true
            verdict='FAIL ' && touch failed
        }
        printf '%s\n' "$verdict $name ($((SECONDS - started)) s)"$'\n'"$(cut -c 1-330 "$name.log" | sed 's/^/      /')"
    ) &
done
wait
[ ! -e failed ]
