# shellcheck shell=bash
# PyTorch extensions that fail to build, and what `build` makes of each. Needs PyTorch, pip and ninja.
# Usage: CUCANARY=PROGRAM bash extensions.sh [CASE...]
set -euo pipefail
if ! python3 -c 'import torch' 2>/dev/null; then
    echo "NOT TESTED: failing PyTorch extensions; python3 has no torch"
    exit
fi
self=$(realpath "$0")
# shellcheck source=tests/support/extension.sh
. "${self%/*}/../support/extension.sh"
toolkit=$(dirname "$(dirname "$(realpath "$(command -v nvcc)")")")

not_tested() {
    echo "NOT TESTED: $1"
    exit 77
}

package_folder() { "$python" -c "import importlib.util as u; print(u.find_spec('$1').submodule_search_locations[0])"; }

# Into a folder of packages that has no torch.
link_build_tools() {
    local path
    for path in "$(dirname "$(package_folder setuptools)")"/{setuptools*,_distutils_hack,pkg_resources,wheel*,packaging*}; do
        [ ! -e "$path" ] || ln -s "$path" "$1"
    done
    ln -s "$(package_folder pip)" "$1"
}

# Runs this case again in a mount namespace of its own, where the folder is empty.
hide() {
    [ -z "${HIDDEN:-}" ] || return 0
    unshare -rm mount -t tmpfs none "$1" 2>/dev/null || not_tested "no mount namespace is allowed here"
    # shellcheck disable=SC2016
    HIDDEN=$1 exec unshare -rm sh -c 'mount -t tmpfs none "$HIDDEN" && exec bash "$0" --one "$1"' "$self" "${FUNCNAME[1]}"
}

architecture_in_setup() {
    sed -i '1a os.environ["TORCH_CUDA_ARCH_LIST"] = "3.7"' setup.py
    foreseen arch-removed error
    rescued 'compute_37|Unknown CUDA arch' arch-removed "${install[@]}"
}

architecture_in_variable() {
    export TORCH_CUDA_ARCH_LIST="7.0;$TORCH_CUDA_ARCH_LIST"
    rescued compute_70 arch-removed "${install[@]}"
}

no_gpu_visible() {
    unset TORCH_CUDA_ARCH_LIST
    export CUDA_VISIBLE_DEVICES=''
    rescued 'index out of range' arch-autodetect-no-gpu "${install[@]}"
}

old_interface() {
    printf '%s\n' '#include <ATen/Dispatch.h>' '#include <ATen/core/Tensor.h>' \
        'void old(at::Tensor x) { AT_DISPATCH_FLOATING_TYPES(x.type(), "old", [] {}); }' >>tiny.cpp
    rescued DeprecatedTypeProperties 'not-toolchain torch-api-changed' "${install[@]}"
}

no_cstdint() {
    [ "$(g++ -dumpversion | cut -d. -f1)" -ge 13 ] || not_tested "before gcc 13, <iostream> brings <cstdint>"
    printf '%s\n' '#include <iostream>' 'std::uintptr_t address;' >>kernel.cu
    rescued uintptr_t '' "${install[@]}"
}

empty_submodule() {
    command -v git >/dev/null || not_tested "there is no git"
    export GIT_ALLOW_PROTOCOL=file GIT_{AUTHOR,COMMITTER}_{NAME,EMAIL}=u
    git init -q "$PWD.origin"
    touch "$PWD.origin/vectors.h"
    git -C "$PWD.origin" add .
    git -C "$PWD.origin" commit -qm one
    git init -q
    git submodule -q add "$PWD.origin" third_party
    git commit -qm one
    git submodule -q deinit -f third_party
    echo '#include <vectors.h>' >>kernel.cu
    foreseen submodule-not-fetched warning
    rescued vectors.h submodule-not-fetched "${install[@]}"
}

pip_of_another_python() {
    "$python" -m venv --without-pip "$PWD.other"
    link_build_tools "$PWD.other"/lib/*/site-packages
    mkdir "$PWD.bin"
    printf '%s\n' "#!$PWD.other/bin/python" 'from pip._internal.cli.main import main' 'raise SystemExit(main())' >"$PWD.bin/pip"
    chmod +x "$PWD.bin/pip"
    PATH=$PWD.bin:$PATH
    foreseen pip-of-another-python warning
    rescued "No module named 'torch'" pip-of-another-python pip "${install[@]:3}"
}

# Without a network an isolated build can fetch no setuptools, so the tree brings its own way to it.
isolated() {
    mkdir backend
    link_build_tools backend
    printf '%s\n' '[build-system]' 'requires = []' 'build-backend = "builder"' 'backend-path = ["backend"]' >pyproject.toml
    echo 'from setuptools.build_meta import *' >backend/builder.py
    rescued "No module named 'torch'" pip-build-isolation "$python" -m pip install "${install[@]:5}"
}

# One toolkit is all there is, so a linked copy of PyTorch stands in for one that was built with the major before.
other_release() {
    local torch
    torch=$(package_folder torch)
    mkdir "$PWD.older"
    cp -rs "$torch" "$PWD.older"
    [ ! -d "$torch/../nvidia" ] || ln -s "${torch%/*}/nvidia" "$PWD.older"
    rm -f "$PWD.older"/torch/{version.py,__pycache__/version.*}
    sed -E "/^cuda/s/'[0-9.]+'/'12.4'/" "$torch/version.py" >"$PWD.older/torch/version.py"
    export PYTHONPATH=$PWD.older${PYTHONPATH:+:$PYTHONPATH}
    rescued mismatches torch-cuda-mismatch "${install[@]}"
}

no_nvcc() {
    hide "$toolkit"
    unset CUDA_HOME CUDA_PATH
    rescued 'nvcc|CUDA_HOME' nvcc-not-found "${install[@]}"
}

home_with_a_colon() {
    export CUDA_HOME=:$toolkit
    rescued bin/nvcc '' "${install[@]}"
}

home_is_gone() {
    export CUDA_HOME=$PWD/gone
    rescued bin/nvcc '' "${install[@]}"
}

absent_compilers() {
    export CC=gcc-absent CXX=g++-absent
    rescued absent 'host-compiler-not-found build-compiler-not-found' "${install[@]}"
}

no_cusparse_header() {
    [ ! -e /usr/local/include/cusparse.h ] || hide /usr/local/include
    cp -rs "$toolkit" "$PWD.toolkit"
    find "$PWD.toolkit" -name cusparse.h -delete
    # Links to folders still lead into the real toolkit.
    for link in include lib64; do
        [ ! -L "$toolkit/$link" ] || ln -sfn "$(realpath --relative-to "$toolkit" "$toolkit/$link")" "$PWD.toolkit/$link"
    done
    export CUDA_HOME=$PWD.toolkit PATH=$PWD.toolkit/bin:$PATH
    echo '#include <ATen/cuda/CUDAContextLight.h>' >>tiny.cpp
    foreseen library-missing error
    rescued cusparse.h library-missing "${install[@]}"
}

no_python_header() {
    hide "$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')"
    rescued Python.h library-missing "${install[@]}"
}

hidden_standard_header() {
    mkdir "$PWD.sdk"
    echo '#error this is not <optional>' >"$PWD.sdk/optional"
    export CPATH=$PWD.sdk
    foreseen harmful-setting error
    rescued 'this is not' '' "${install[@]}"
}

load_without_ninja() {
    local folder
    mkdir "$PWD.bin"
    for folder in ${PATH//:/ }; do
        [ "$folder" = "$toolkit/bin" ] || cp -ns "$folder"/* "$PWD.bin" 2>/dev/null || true
    done
    rm -f "$PWD.bin"/{ninja,nvcc,python*}
    PATH=$toolkit/bin:$PWD.bin
    rescued 'Ninja is required' 'library-missing torch-cannot-build' "$python" jit.py
}

stale_lock() {
    local status=0
    mkdir -p site/tiny
    touch site/tiny/lock
    timeout 25 "$python" jit.py >plain.log 2>&1 || status=$?
    [ $status = 124 ] || give_up "load() does not wait" plain.log
    timeout -k 5 40 "$CUCANARY" build --mpi none -- "$python" jit.py >build.log 2>&1 || true
    if ! is_built; then
        grep -qF "rm $PWD/site/tiny/lock" build.log || give_up "the lock is not named" build.log
        rm "$PWD/site/tiny/lock"
        "$python" jit.py
    fi
    is_built
}

if [ "${1:-}" = --one ]; then
    write_extension
    "$2"
    exit
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_DATA_HOME=$work/data PIP_DISABLE_PIP_VERSION_CHECK=1
export TORCH_CUDA_ARCH_LIST=${TORCH_CUDA_ARCH_LIST:-$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader | head -n 1)}
cases=("$@")
[ $# -gt 0 ] || cases=(architecture_in_setup architecture_in_variable no_gpu_visible old_interface no_cstdint empty_submodule
    pip_of_another_python isolated other_release no_nvcc home_with_a_colon home_is_gone absent_compilers no_cusparse_header
    no_python_header hidden_standard_header load_without_ninja stale_lock)
for name in "${cases[@]}"; do
    mkdir "$name"
    (
        status=0
        cd "$name"
        timeout -k 5 170 bash "$self" --one "$name" </dev/null || status=$?
        echo "$status $SECONDS" >"../$name.end"
    ) >"$name.log" 2>&1 &
done
wait

failures=0
for name in "${cases[@]}"; do
    read -r status seconds <"$name.end"
    case $status in
    0) echo "ok    $name ($seconds s)" ;;
    77) echo "SKIP  $name" ;;
    *) echo "FAIL  $name (status $status, $seconds s)" && failures=$((failures + 1)) ;;
    esac
    cut -c 1-240 "$name.log" | sed 's/^/      /'
done
[ $failures = 0 ]
