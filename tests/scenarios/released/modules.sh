# shellcheck shell=bash
# Release 0.1.0's module files still load, and cucanary knows them as its own.
machine=debian-11.8
needs=environment-modules
# shellcheck source=tests/support/released.sh
. /opt/project/tests/support/released.sh

use_module() (
    start_modules "$1"
    module use /opt/modules
    environment >before
    module load cuda/11.8.89
    assert_in_effect
    build_dynamic_parallelism -dlto
    module unload cuda
    assert_environment_is before
)

steps() {
    local syntax
    break_debian_libraries
    for syntax in lua tcl; do
        unpack 0.1.0 module-$syntax
        use_module $syntax
        local old=/opt/modules/.cucanary/.svn/cuda/11.8.89-gcc11-1300a5-$syntax
        echo 'SITE_MARK = 1' >"$old/nvcc.profile.d/90-site.profile"
        report 0 module --out /opt/modules --syntax $syntax --mpi none --arch sm_80
        assert_keys_kept module
        assert_fixes cudadevrt-not-on-nvlink-path device-lto-broken
        # Build folders record this path.
        NVCC=$old/bin/nvcc build_dynamic_parallelism
        rm -r /opt/modules/.cucanary
        grep SITE_MARK "$(jq -r .folder report.json)"/nvcc.profile.d/90-site.profile
        use_module $syntax
        rm -r /opt/modules
    done
}
