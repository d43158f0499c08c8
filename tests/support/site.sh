# shellcheck shell=bash
# A site's module trees over the lab's real toolchains. Everything is installed under /opt/apps, as on a shared disk.
# shellcheck source=/dev/null
. /opt/project/tests/support/modules.sh

APPS=/opt/apps

# forward FILE PROGRAM: a program under another name.
forward() {
    mkdir -p "$(dirname "$1")"
    printf '#!/bin/sh\nexec %s "$@"\n' "$2" >"$1"
    chmod +x "$1"
}

# install_toolkit NAME RELEASE: the lab's toolkit in NVIDIA's layout, without conda's compilers.
install_toolkit() {
    local from=$LAB/cuda-$2 to=$APPS/$1 name
    mkdir -p "$to/bin"
    cp "$from"/bin/nvcc{,.profile} "$to/bin/"
    for name in bin/{bin2c,crt,cudafe++,fatbinary,nvlink,ptxas} nvvm; do
        ln -s "$from/$name" "$to/$name"
    done
    cp -as "$from/targets" "$to/"
    ln -s "$(cd "$to" && echo targets/*)/include" "$to/include"
    ln -s "$(cd "$to" && echo targets/*)/lib" "$to/lib64"
}

# install_compiler NAME GCC G++
install_compiler() {
    local name
    for name in gcc cc; do forward "$APPS/$1/bin/$name" "$2"; done
    for name in g++ c++; do forward "$APPS/$1/bin/$name" "$3"; done
}

# install_mpi NAME openmpi|mpich: Debian's, with wrappers that run the compilers on PATH.
install_mpi() {
    local name
    mkdir -p "$APPS/$1/bin"
    for name in mpicc mpicxx mpic++ mpiexec mpirun; do
        ln -s "/usr/bin/$name.$2" "$APPS/$1/bin/$name"
    done
    [ "$2" != mpich ] || ln -s /usr/bin/hydra_pmi_proxy "$APPS/$1/bin/"
}

# The parts of both trees. CUDA 12.4 refuses gcc 15, and 13.2 has no V100. A copy of 12.9 has the founding fault.
install_site() {
    install_toolkit cuda-12.4 12.4
    install_toolkit cuda-12.9 12.9
    install_toolkit cuda-13.2 13.2
    install_toolkit cuda-12.9-patched 12.9
    sed -i /^INCLUDES/d $APPS/cuda-12.9-patched/bin/nvcc.profile
    install_compiler gcc-11 /usr/bin/gcc-11 /usr/bin/g++-11
    install_compiler gcc-12 /usr/bin/gcc-12 /usr/bin/g++-12
    install_compiler gcc-15 "$LAB"/gcc-15/bin/*-conda-linux-gnu-gcc "$LAB"/gcc-15/bin/*-conda-linux-gnu-g++
    install_mpi openmpi openmpi
    install_mpi mpich mpich
}

# lua_module FILE FOLDER [LINE...]: as EasyBuild writes them.
lua_module() {
    mkdir -p "${1%/*}"
    printf '%s\n' "local root = \"$APPS/$2\"" 'prepend_path("PATH", pathJoin(root, "bin"))' "${@:3}" >"$1.lua"
}

# tcl_module FILE FOLDER [LINE...]
# shellcheck disable=SC2016
tcl_module() {
    site_module "$1" "set prefix $APPS/$2" 'prepend-path PATH $prefix/bin' "${@:3}"
}

# other_modules lua|tcl TREE COUNT: applications. Each leaves a mark in /tmp/loaded if its file is ever run.
other_modules() {
    local number
    mkdir -p "$APPS/application/bin" "$2"/application{0..49}
    forward "$APPS/application/bin/application" true
    for ((number = 0; number < $3; number++)); do
        if [ "$1" = lua ]; then
            printf '%s\n' "prepend_path(\"PATH\", \"$APPS/application/bin\")" \
                'if mode() == "load" then io.open("/tmp/loaded", "a"):close() end' >"$2/application$((number % 50))/$number.lua"
        else
            printf '%s\n' '#%Module' "prepend-path PATH $APPS/application/bin" \
                'if {[module-info mode load]} { close [open /tmp/loaded a] }' >"$2/application$((number % 50))/$number"
        fi
    done
}

# A user's build: a kernel that launches a kernel, and with "mpi" an MPI program linked to it.
build_on_stack() {
    build_dynamic_parallelism "${@:2}" || return
    [ "$1" != mpi ] || { nvcc -c "$PROGRAMS/mixed/launch.cu" "${@:2}" &&
        mpicxx -DOMPI_SKIP_MPICXX "$PROGRAMS/ranks/main.cpp" launch.o -L"$CUDA_HOME/lib64" -lcudart_static -ldl -lrt -o program; }
}

# The major version of the compiler that nvcc runs.
host_major() {
    echo 'major __GNUC__' >major.cu
    nvcc -E major.cu "$@" | sed -n '/^major/,$p' | grep -v '^#' | xargs | cut -d' ' -f2
}

# Each module of the line must also be what gives its part, since a build would pass on the system's tools too.
uses_own_modules() {
    local part
    for part in toolkit:nvcc compiler:g++ mpi:mpicxx; do
        [ "$(jq ".parts.${part%:*}" <<<"$1")" = null ] || [[ $(command -v "${part#*:}") == "$APPS"/* ]] || return
    done
}

# builds_after_load CELL [NVCC FLAG...]
builds_after_load() (
    eval "$(jq -r .load <<<"$1")" && uses_own_modules "$1" &&
        build_on_stack "$(jq -r 'if .mpi or .parts.mpi then "mpi" else "plain" end' <<<"$1")" "${@:2}"
)

# Every verdict of report.json is that of a real build after the cell's own line.
assert_verdicts_agree() {
    local cell cells built
    mapfile -t cells < <(jq -c '.cells[]' report.json)
    for cell in "${cells[@]}"; do
        builds_after_load "$cell" >build.log 2>&1 && built=pass || built=fail
        echo "$built: $(jq -r '[.load, .findings[0].id, .fixable] | join(" ")' <<<"$cell")"
        [ "$built" = "$(jq -r .verdict <<<"$cell")" ] || { cat build.log && jq . <<<"$cell" && fail "the build says $built"; }
    done
}

# assert_cell 'MODULE...' FILTER
# shellcheck disable=SC2016
assert_cell() {
    assert_json --arg modules "$1" "[.cells[] | select(.modules | join(\" \") == \$modules)] | length == 1 and (.[0] | $2)"
}

# One fault is in the toolkit, and one in the shell: /usr/include hides the C++ library's own headers.
install_broken_stack() {
    install_toolkit cuda 12.4
    sed -i /^LIBRARIES/d $APPS/cuda/bin/nvcc.profile
    export CPLUS_INCLUDE_PATH=/opt/mine:/usr/include
}
