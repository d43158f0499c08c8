# shellcheck shell=bash disable=SC2016
# What lies around PyTorch: its toolkit, pip, ninja, its cache and the project's setup.py. PyTorch is a stand-in.
# shellcheck source=tests/support/torch.sh
. /opt/project/tests/support/torch.sh
toolkit=cuda-12.4
needs=cuda-13.2
quick=(--quick --mpi none --require torch)

setup_beside_cmake() {
    mkdir tree
    printf '%s\n' 'project(x CUDA)' 'set(CMAKE_CUDA_ARCHITECTURES 30)' >tree/CMakeLists.txt
    printf '%s\n' 'from torch.utils.cpp_extension import CUDAExtension' >tree/setup.py
    report 0 check "${quick[@]}" --source tree
    assert_json '.project.build_system == "setuptools" and all(.findings[]; .id != "arch-removed")'
    echo 'os.environ["TORCH_CUDA_ARCH_LIST"] = "3.7+PTX;8.0"' >>tree/setup.py
    report 1 check "${quick[@]}" --source tree
    assert_finding arch-removed error 'setup.py:2 asks for sm_37'
}

wrong_home() {
    CUDA_HOME=$LAB/cuda-13.2 report 1 check "${quick[@]}"
    assert_finding torch-cuda-mismatch error "export CUDA_HOME=$TOOLKIT"
    CUDA_HOME=/tmp report 1 check "${quick[@]}"
    assert_no_errors_but cuda-home-incomplete
    export CUDA_HOME=:$TOOLKIT
    report 1 check "${quick[@]}"
    assert_no_errors_but cuda-home-malformed
    report 0 build --output report.json --mpi none --require torch -- sh -c '"$CUDA_HOME/bin/nvcc" --version'
    unset CUDA_HOME
}

refused_cxx() {
    printf '%s\n' 'MINIMUM_GCC_VERSION = (5, 0, 0)' 'CUDA_GCC_VERSIONS: VersionMap = {' \
        "    '12.0': ((6, 0, 0), (13, 0))," "    '12.4': (MINIMUM_GCC_VERSION, (12, 0))," '}' >>site/torch/utils/cpp_extension.py
    CC=gcc-11 report 1 check "${quick[@]}"
    assert_no_errors_but torch-refuses-cxx
    assert_finding torch-refuses-cxx error 'g++-11'
    CXX=g++-11 report 0 check "${quick[@]}"
    TORCH_DONT_CHECK_COMPILER_ABI=1 report 0 check "${quick[@]}"
    use_stand_in_torch 12.4
}

stale_lock() {
    local lock
    lock=$PWD/cache/torch_extensions/$(python3 -c 'import sys; print("py%d%d" % sys.version_info[:2])')_cu124/_C/lock
    export XDG_CACHE_HOME=$PWD/cache
    mkdir -p "${lock%/*}" cache/torch_extensions/py27_cu124/_C
    touch "$lock" cache/torch_extensions/py27_cu124/_C/lock
    report 1 check "${quick[@]}"
    assert_finding torch-stale-lock error "now: rm $lock"
    cucanary build --mpi none -- python3 -c 'if 0: import torch' 2>told
    assert_contains told "rm $lock"
    report 0 check "${quick[@]}" 9<"$lock"
    rm "$lock"
}

other_pip() (
    python3 -m venv --without-pip venv
    mv site/torch venv/lib/*/site-packages
    unset PYTHONPATH
    mkdir bin
    install /dev/stdin bin/pip <<<'#!/usr/bin/python3'
    mv /usr/bin/ninja venv/bin
    PATH=$PWD/bin:$PATH report 0 check "${quick[@]}" --python venv/bin/python
    assert_finding library-missing warning "export PATH=$PWD/venv/bin"
    PATH=$PWD/venv/bin:$PWD/bin:$PATH
    sed -i /environ/d tree/setup.py
    report 125 exec --output /dev/stdout --quick --no-fix --mpi none -- pip install --no-build-isolation ./tree
    assert_finding pip-of-another-python error "$PWD/venv/bin/python -m pip"
    PATH=${PATH//$TOOLKIT/} report 1 check "${quick[@]}"
    assert_finding nvcc-not-found error cuda-version=12.4
)

steps() {
    use_stand_in_torch 12.4
    setup_beside_cmake
    wrong_home
    refused_cxx
    stale_lock
    other_pip
}
