# shellcheck shell=bash
# Module trees that real EasyBuild writes from its own easyconfigs, over the lab's toolchains.
# shellcheck source=tests/support/site.sh
. /opt/project/tests/support/site.sh

# A module gets only the folders that exist. Debian's gcc and Open MPI have the versions of toolchains 2022a and 2022b.
install_easybuild_software() {
    local release tool folder
    install_toolkit software/CUDA/12.4.0 12.4
    # EasyBuild refuses a folder that leads out of the prefix.
    rm $APPS/software/CUDA/12.4.0/nvvm && cp -as "$LAB/cuda-12.4/nvvm" $APPS/software/CUDA/12.4.0/
    for release in 11.3.0:2.38 12.2.0:2.39; do
        install_compiler "software/GCCcore/${release%:*}" "/usr/bin/gcc-${release%%.*}" "/usr/bin/g++-${release%%.*}"
        folder=$APPS/software/binutils/${release#*:}-GCCcore-${release%:*}
        mkdir -p "$folder/bin"
        for tool in as ld; do cp /usr/bin/$tool "$folder/bin/"; done
    done
    install_mpi software/OpenMPI/4.1.4-GCC-12.2.0 openmpi
}

# easybuild_tree FOLDER Lua|Tcl [OPTION OR EASYCONFIG...]
easybuild_tree() (
    start_modules lua
    export EB_PYTHON=$LAB/easybuild/bin/python EASYBUILD_ALLOW_USE_AS_ROOT_AND_ACCEPT_CONSEQUENCES=1
    local unneeded=M4,Bison,flex,help2man,pkgconf,Perl,Autotools,zlib,numactl,libevent,libfabric,PMIx,UCC,UCX,hwloc
    local syntax=(--module-syntax="$2")
    [ "$2" = Lua ] || syntax+=(--disable-module-depends-on)
    "$LAB/easybuild/bin/eb" --installpath-software=$APPS/software --installpath-modules="$1" --accept-eula-for='.*' \
        --ignore-osdeps --filter-deps=$unneeded --module-only --force --robot "${syntax[@]}" "${@:3}" \
        CUDA-12.4.0.eb GCC-11.3.0.eb gompi-2022b.eb >eb.log 2>&1 || { tail -n 30 eb.log && fail "EasyBuild failed"; }
)

# survey_easybuild lua|tcl MODULEPATH [OPTION...]: the rows are those that people load, from a shell with a toolchain.
survey_easybuild() (
    start_modules "$1"
    export MODULEPATH=$2
    module load gompi/2022b
    report 0 matrix --site "${@:3}"
    assert_json '[.cells[].modules | join(" ")] | sort ==
        ["CUDA/12.4.0", "GCC/11.3.0 CUDA/12.4.0", "GCC/12.2.0 CUDA/12.4.0", "gompi/2022b CUDA/12.4.0"]'
    assert_json 'all(.cells[]; .verdict == "pass" and (.load | startswith("module unload gompi/2022b ")))'
    assert_json 'all(.findings[]; .severity == "note")'
    assert_verdicts_agree
)

# assert_easybuild_site SUBFOLDER [OPTION...]: in both syntaxes. Lmod reads either, and Environment Modules only Tcl.
assert_easybuild_site() {
    install_easybuild_software
    easybuild_tree $APPS/lua Lua "${@:2}"
    survey_easybuild lua "$APPS/lua/$1"
    easybuild_tree $APPS/tcl Tcl "${@:2}"
    survey_easybuild lua "$APPS/tcl/$1" --quick
    survey_easybuild tcl "$APPS/tcl/$1" --quick
}
