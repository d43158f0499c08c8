# shellcheck shell=bash
# Users' builds, and faults that several scenarios share.

PROGRAMS=/opt/project/tests/support/programs

toolkit_folder() {
    case $1 in
    wheels-*) echo "$LAB/$1"/nvidia/cu* ;;
    *) echo "$LAB/$1" ;;
    esac
}

# use_toolkit NAME: puts a toolkit of the lab first on PATH.
use_toolkit() {
    TOOLKIT=$(toolkit_folder "$1")
    export PATH=$TOOLKIT/bin:$PATH
}

# activate_conda FOLDER: what `conda activate` does besides setting PATH.
activate_conda() {
    local - script
    export CONDA_PREFIX=$1
    set +eu
    for script in "$1"/etc/conda/activate.d/*.sh; do
        # shellcheck source=/dev/null
        . "$script"
    done
}

# The folder of a conda toolkit's headers and libraries.
target_folder() {
    echo "$LAB/$1"/targets/*-linux
}

build_kernel() {
    nvcc "$PROGRAMS/kernel.cu" -o "kernel.$EUID" "$@"
}

build_dynamic_parallelism() {
    "${NVCC:-nvcc}" -rdc=true "$PROGRAMS/nested.cu" -lcudadevrt -o "nested.$EUID" "$@"
}

# builds_in_trixie LINE: in a bare Debian 13, after that line on the host, and with the shared disks mounted.
builds_in_trixie() (
    eval "$1"
    bwrap --overlay-src "$LAB/trixie" --tmp-overlay / --dev /dev --proc /proc --tmpfs /tmp --chdir /tmp --ro-bind /opt /opt \
        --ro-bind "$LAB" "$LAB" nvcc -rdc=true "$PROGRAMS/nested.cu" -lcudadevrt
)

build_with_cmake() {
    rm -rf "cmake.$EUID" && cmake -S "$PROGRAMS" -B "cmake.$EUID" && cmake --build "cmake.$EUID"
}

# A target with a C++ file and a CUDA file.
build_mixed_with_cmake() {
    rm -rf mixed && cmake -S "$PROGRAMS/mixed" -B mixed "$@" && cmake --build mixed && mixed/mixed
}

build_with_meson() {
    rm -rf "meson.$EUID" && meson setup "meson.$EUID" "$PROGRAMS" && ninja -C "meson.$EUID"
}

# Debian's profile, left with only the stubs folder in LIBRARIES.
break_debian_libraries() {
    sed -i '/^LIBRARIES/s| -L[^ ]*-linux-gnu$||' /etc/nvcc.profile
}

# make_default_compiler GCC GXX: plain gcc, g++, cc and c++ become these, as when a distribution moves on.
make_default_compiler() {
    printf '#!/bin/sh\nexec %s "$@"\n' "$1" >/usr/local/bin/gcc
    printf '#!/bin/sh\nexec %s "$@"\n' "$2" >/usr/local/bin/g++
    chmod +x /usr/local/bin/{gcc,g++}
    ln -sf gcc /usr/local/bin/cc && ln -sf g++ /usr/local/bin/c++
}

# use_conda_compiler NAME: the same, for the compiler in a conda environment of the lab.
use_conda_compiler() {
    make_default_compiler "$LAB/$1"/bin/*-conda-linux-gnu-gcc "$LAB/$1"/bin/*-conda-linux-gnu-g++
}

# assert_healthy_toolkit RELEASE LAYOUT [WARNING]: no finding but that warning, and facts that the toolkit confirms.
# shellcheck disable=SC2016
assert_healthy_toolkit() {
    report 0 check --arch all --mpi none
    assert_json --arg warning "${3:-}" '[.findings[] | select(.severity != "note") | .id] | join(" ") == $warning'
    assert_json '[.canaries[] | select(.required) | .status] | length > 10 and all(. == "pass")'
    assert_json --arg version "$(nvcc --version | sed -n 's/.*, V//p')" --arg release "$1" --arg layout "$2" \
        '.facts | .nvcc.version == $version and .nvcc.layout == $layout and .host_compiler.supported
         and (.tools | length == 5 and all(.version | startswith($release + ".")))
         and ([.headers.version, (.cudadevrt[], .cudart[] | select(.used) | .version)] == [$release, $release, $release])'
    assert_json --arg listed "$(nvcc --list-gpu-code)" \
        '[.facts.archs[] | select(test("[0-9]$"))] | sort == ($listed | split("\n") | sort)'
    assert_json '.facts.host_compiler.version == "'"$("$(jq -r .facts.host_compiler.path report.json)" -dumpfullversion)"'"'
    if command -v cuobjdump >/dev/null; then
        assert_json --arg dumped "$(cuobjdump -lelf "$(jq -r '.facts.cudadevrt[0].path' report.json)" | grep -o 'sm_[0-9]*')" \
            '.facts.cudadevrt[0].archs | map(rtrimstr("a") | rtrimstr("f")) | unique == ($dumped | split("\n") | unique)'
    fi
    if [ -n "${3:-}" ]; then
        ! logged build_dynamic_parallelism -dlto || fail "device LTO works, so the warning is not true"
    fi
}

# recipe HEADING [PAGE]: the first code block under it in docs/recipes.md, or in that page of the manual.
recipe() {
    awk -v heading="## $1" '$0 == heading { found = 1 } found && /^```/ { if (inside++) exit; next } inside' \
        "/opt/project/docs/${2:-recipes.md}"
}
