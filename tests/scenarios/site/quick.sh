# shellcheck shell=bash disable=SC2016
# Stacks are found by what their modules give, under both module systems, and no other module is loaded.
suite=wide
needs='cuda-12.4 cuda-13.2 gcc-15 environment-modules'
# shellcheck source=tests/support/site.sh
. /opt/project/tests/support/site.sh

# No name tells what its module gives. The MPI is behind its compiler.
write_tree() {
    local tree=$1
    tcl_module "$tree/top/gpu/old" cuda-12.4 'setenv CUDA_HOME $prefix'
    tcl_module "$tree/top/gpu/new" cuda-13.2 'setenv CUDA_HOME $prefix'
    tcl_module "$tree/top/tools/next" gcc-15
    tcl_module "$tree/top/tools/stable" gcc-12 "prepend-path MODULEPATH $tree/stable"
    tcl_module "$tree/stable/messages/1" mpich
    other_modules tcl "$tree/top" 100
}

with_system() (
    start_modules "$1"
    export MODULEPATH=$APPS/modules/top
    report 0 matrix --site --quick
    [ ! -e /tmp/loaded ] || fail "an application's module was loaded"
    assert_json '[.cells[].modules | join(" ")] == ["tools/next gpu/new", "tools/stable gpu/new",
        "tools/stable gpu/new messages/1", "gpu/new", "tools/next gpu/old", "tools/stable gpu/old",
        "tools/stable gpu/old messages/1", "gpu/old"]'
    assert_json '[.cells[] | select(.verdict == "fail") | [.load, .findings[0].id]]
        == [["module load tools/next gpu/old", "host-gcc-too-new"]]'
    assert_cell 'tools/stable gpu/old messages/1' '(.mpi | test("MPICH")) and (.archs | index("sm_70"))'

    # What the shell has loaded is in no stack, and the line takes it away.
    module load tools/next gpu/new
    report 0 pick --quick --arch V100
    assert_json '.stack.load == "module unload gpu/new tools/next && module load tools/stable gpu/old"'
    assert_json '[.rejected[].findings[0].id] | unique == ["arch-removed", "host-gcc-too-new"]'
    assert_json '.checked | .modules == ["tools/next", "gpu/new"] and .options == ["--arch", "V100", "--quick"]'
    report 1 check --quick --arch V100 --mpi none
    assert_finding arch-removed error 'module load tools/stable gpu/old'
    module switch gpu/new gpu/old
    report 1 check --quick --mpi none
    assert_finding host-gcc-too-new error 'module load tools/stable gpu/old'
    report 1 pick --quick --arch sm_35
    assert_json '.stack == null and (.rejected | length) == 6'
)

steps() {
    install_toolkit cuda-12.4 12.4
    install_toolkit cuda-13.2 13.2
    install_compiler gcc-12 /usr/bin/gcc-12 /usr/bin/g++-12
    install_compiler gcc-15 "$LAB"/gcc-15/bin/*-conda-linux-gnu-gcc "$LAB"/gcc-15/bin/*-conda-linux-gnu-g++
    install_mpi mpich mpich
    write_tree $APPS/modules
    with_system lua
    with_system tcl
}
