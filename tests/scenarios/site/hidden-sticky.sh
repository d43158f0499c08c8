# shellcheck shell=bash disable=SC2016,SC2030,SC2031
# What only the module system knows: which modules are hidden, sticky or virtual, and what the site's own code gives.
needs='cuda-12.4 environment-modules'
# shellcheck source=tests/support/site.sh
. /opt/project/tests/support/site.sh

with_lmod() (
    local tree=$APPS/lua
    lua_module $tree/cuda/12.9 cuda
    echo 'hide_version("cuda/12.9")' >$tree/cuda/.modulerc.lua
    echo 'site_paths("cuda")' >$tree/cuda/12.4.lua
    echo "sandbox_registration{site_paths = function(name) prepend_path('PATH', '$APPS/' .. name .. '/bin') end}" >SitePackage.lua
    lua_module $tree/gcc/11 gcc-11 'add_property("lmod", "sticky")'
    lua_module $tree/gcc/12 gcc-12
    start_modules lua
    export MODULEPATH=$tree LMOD_PACKAGE_PATH=$PWD
    module load gcc/11
    report 0 matrix --site --quick --strict --mpi none
    assert_json '[.cells[].load] == ["module load gcc/12 cuda/12.4", "module load gcc/11 cuda/12.4"]'
    assert_finding modules-hidden note cuda/12.9
    assert_finding module-sticky note gcc/11
    module load gcc/12 cuda/12.4
    [ "$(g++ -dumpversion)" = 12 ] || fail "the line does not replace the sticky compiler"
)

with_environment_modules() (
    local tree=$APPS/tcl
    tcl_module $tree/cuda/12.9 cuda
    tcl_module $APPS/body cuda
    site_module $tree/gpu/switch "switch a { a { prepend-path PATH $APPS/cuda/bin } }"
    site_module $tree/gpu/proc "proc paths {} { prepend-path PATH $APPS/cuda/bin }" paths
    site_module $tree/.modulerc 'module-hide --hard cuda/12.9' "module-virtual cuda/virtual $APPS/body" 'module-tag sticky gcc/11'
    tcl_module $tree/gcc/11 gcc-11 'conflict gcc'
    tcl_module $tree/gcc/12 gcc-12 'conflict gcc'
    start_modules tcl
    export MODULEPATH=$tree
    module load gcc/11
    report 0 matrix --site --quick --strict --mpi none
    assert_json '[.cells[].load] | sort == (["cuda/virtual", "gpu/proc", "gpu/switch"] | map("module load gcc/11 " + .))'
    assert_json '[.findings[].id] | sort == ["module-sticky", "modules-hidden"]'
)

steps() {
    install_toolkit cuda 12.4
    install_compiler gcc-11 /usr/bin/gcc-11 /usr/bin/g++-11
    install_compiler gcc-12 /usr/bin/gcc-12 /usr/bin/g++-12
    with_lmod
    with_environment_modules
}
