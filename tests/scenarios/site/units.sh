# shellcheck shell=bash disable=SC2016
# A site is spoken of in its own units: the modules that people load, and not those that they load in turn.
needs='cuda-12.4 conda-binutils_impl_linux-64-2.34'
# shellcheck source=tests/support/site.sh
. /opt/project/tests/support/site.sh

TREE=$APPS/modules

# bundle NAME MODULE...
bundle() {
    mkdir -p "$TREE/${1%/*}"
    printf 'depends_on("%s")\n' "${@:2}" >"$TREE/$1.lua"
}

# The system's linker is too old for its own C library, so GCCcore alone would fail.
write_tree() {
    local tool
    install_toolkit cuda 12.4
    install_compiler gcc-11 /usr/bin/gcc-11 /usr/bin/g++-11
    install_compiler gcc-12 /usr/bin/gcc-12 /usr/bin/g++-12
    install_mpi openmpi openmpi
    mkdir -p $APPS/binutils/bin
    for tool in as ld; do
        cp /usr/bin/$tool $APPS/binutils/bin/
        ln -sf "$LAB"/conda-binutils*-2.34/bin/*-conda-linux-gnu-$tool /usr/bin/$tool
    done
    # A stand-in for Intel's compiler without a licence.
    forward $APPS/intel/bin/icpx false
    forward $APPS/autoconf/bin/autoconf true
    lua_module $TREE/CUDA/12.4 cuda
    lua_module $TREE/binutils/2.40 binutils
    lua_module $TREE/GCCcore/.11 gcc-11
    lua_module $TREE/GCCcore/12 gcc-12
    lua_module $TREE/Autoconf/2 autoconf
    lua_module $TREE/OpenMPI/4 openmpi 'depends_on("GCC/12")'
    lua_module $TREE/intel-compilers/2025 intel 'depends_on("GCCcore/12", "binutils")'
    bundle GCC/11 GCCcore/.11 binutils/2.40
    bundle GCC/12 GCCcore/12 binutils/2.40
    bundle gompi/2022b GCC/12 OpenMPI/4
    bundle Autotools/1 GCCcore/12 Autoconf/2
}

steps() {
    write_tree
    start_modules lua
    export MODULEPATH=$TREE

    report 0 matrix --site --quick
    assert_json '[.cells[] | [(.modules | join(" ")), .verdict]] | sort == [["CUDA/12.4", "fail"],
        ["GCC/11 CUDA/12.4", "pass"], ["GCC/12 CUDA/12.4", "pass"], ["gompi/2022b CUDA/12.4", "pass"],
        ["intel-compilers/2025 CUDA/12.4", "fail"]]'
    assert_cell 'gompi/2022b CUDA/12.4' '.parts == {compiler: "GCC/12", toolkit: "CUDA/12.4", mpi: "OpenMPI/4"}'
    assert_cell 'intel-compilers/2025 CUDA/12.4' '(.load | contains("--ccbin icpx")) and (.findings | tostring | contains("icpx"))'
    assert_json '.findings == []'

    module load gompi/2022b
    report 0 pick --quick
    assert_json '.stack.load == "module unload gompi/2022b && module load GCC/12 CUDA/12.4"'
    eval "$(jq -r .stack.load report.json)" 2>said
    [ ! -s said ] || fail "Lmod complains: $(cat said)"
    [ "$LOADEDMODULES" = GCCcore/12:binutils/2.40:GCC/12:CUDA/12.4 ] || fail "loaded: $LOADEDMODULES"
}
