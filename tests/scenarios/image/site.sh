# shellcheck shell=bash disable=SC2034,SC2016
# A site's modules in an image that has no module system: it sees only what they name, and what it lacks is named.
needs='trixie cuda-13.2'
# shellcheck source=tests/support/site.sh
. /opt/project/tests/support/site.sh

steps() {
    local tree=$APPS/modules root=(--quick --root "$LAB/trixie")
    install_toolkit cuda 13.2
    lua_module $tree/CUDA/13.2 cuda
    mkdir -p $APPS/colleague $APPS/mpi/bin $APPS/needed/lib
    touch $APPS/colleague/notes
    cp /usr/bin/opal_wrapper $APPS/mpi/bin/mpicc
    start_modules lua
    export MODULEPATH=$tree
    echo "[ ! -e $APPS/colleague ] || exit 1" >>"$LAB/trixie/etc/profile"

    report 0 matrix --site "${root[@]}" --mpi none
    assert_json --arg apps $APPS --arg lab "$LAB" '.cells[0].verdict == "pass"
        and .shared == [$apps + "/cuda", $apps + "/modules/CUDA/13.2.lua", $lab + "/cuda-13.2"]'
    # Also where the shell has it loaded already.
    module load CUDA
    report 0 check "${root[@]}" --module CUDA/13.2 --mpi none
    assert_json --arg apps $APPS '.facts | .nvcc.path == $apps + "/cuda/bin/nvcc" and .os.version == "13"'
    report 2 check "${root[@]}" --module absent
    assert_json '.error | contains("cannot load the module")'

    lua_module $tree/OpenMPI/4 mpi
    report 1 check "${root[@]}" --module CUDA --module OpenMPI --require mpi
    assert_finding tool-lacks-library error 'mpicc cannot start: the image lacks libopen-pal.so.40, of the package libopenmpi3'
    assert_no_errors_but tool-lacks-library
    report 0 matrix --site "${root[@]}"
    assert_json 'any(.cells[].findings[]; .summary | endswith("of the package libopenmpi3"))'

    # As Spack links: no module names the library's folder.
    echo 'int needed(void) { return 0; }' | gcc -xc - -shared -o $APPS/needed/lib/libneeded.so
    echo 'int needed(void); int main(void) { return needed(); }' |
        gcc -xc - -L$APPS/needed/lib -Wl,-rpath,$APPS/needed/lib -lneeded -o $APPS/mpi/bin/mpicc
    cucanary exec "${root[@]}" --module CUDA --module OpenMPI --mpi none -- mpicc

    mkdir -p /home/admin/{bin,.ssh}
    touch /home/admin/bin/tool
    echo 'append_path("PATH", "/home/admin/bin")' >$tree/scripts.lua
    report 0 probe --root "$LAB/trixie" --module CUDA --module scripts
    assert_json '[.shared[] | select(startswith("/home"))] == ["/home/admin/bin"]'

    ln -sf /usr/bin/mpicc.openmpi $APPS/mpi/bin/mpicc
    report 1 check "${root[@]}" --module CUDA --module OpenMPI
    assert_finding module-dead error "the link $APPS/mpi/bin/mpicc -> /usr/bin/mpicc.openmpi leads nowhere"
    ln -s /absent "$LAB/trixie/opt/cuda"
    report 1 check "${root[@]}" --nvcc /opt/cuda
    assert_finding nvcc-not-found error 'the link /opt/cuda -> /absent dangles'

    rm "$LAB"/trixie/usr/lib/*/libmpfr.so*
    report 1 check "${root[@]}" --module CUDA
    assert_finding tool-lacks-library error 'cc1plus cannot start: the image lacks libmpfr.so.6, of the package libmpfr6'
    assert_no_errors_but tool-lacks-library
}
