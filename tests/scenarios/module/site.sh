# shellcheck shell=bash disable=SC2119
# module --site on a sound, a broken and a hopeless toolkit module, under both systems.
needs='cuda-12.4 environment-modules'
suite=wide
# shellcheck source=tests/support/site.sh
. /opt/project/tests/support/site.sh

mend_site() (
    local out=/opt/mended-$1
    start_modules "$1"
    export MODULEPATH=$APPS/$1
    report 1 module --site --out "$out" --no-run --dry-run
    test ! -e "$out"
    report 1 module --site --out "$out" --no-run
    assert_json '[.toolkit_modules[] | "\(.name) \(.state)"] | sort == ["CUDA/1 mended", "CUDA/2 sound", "CUDA/3 broken"]'
    assert_json '.toolkit_modules[] | select(.name == "CUDA/1") | .fixes[0].id == "cuda-headers-not-found"'
    [ "$(find "$out/CUDA" -name '[0-9]*' | wc -l)" = 1 ] || fail "it wrote a module that is not needed"
    eval "$(jq -r .use report.json)"

    environment >before
    module load GCC/11 CUDA/1
    build_dynamic_parallelism
    [ "$(host_major) $SITE_SETTING" = '11 kept' ]
    module unload CUDA GCC
    assert_environment_is before

    module load CUDA
    [ "$LOADEDMODULES" = CUDA/3 ] || fail "the default is now $LOADEDMODULES"
    module swap CUDA/3 CUDA/1
    rm "$APPS/$1"/CUDA/3*
    cucanary module --site --out "$out" --no-run | tee again.txt
    assert_contains again.txt 'is up to date'
    report 0 matrix --site --quick --strict --mpi none
    report 0 fix --refresh "$CUDA_HOME"
    module load GCC/11
    [ "$(host_major)" = 11 ] || fail "after --refresh, the module does not follow the compiler"

    site_module "$APPS/$1/CUDA/.version" 'set ModulesVersion 1'
    report 0 module --site --out "$out" --no-run
    module purge
    module unuse "$out"
    mv "$out" "$out-moved"
    module use "$out-moved"
    module load CUDA
    [[ $CUDACXX == "$(command -v nvcc)" && $CUDACXX == "$out-moved"/* ]] || fail "the default gives $(command -v nvcc)"
    build_with_cmake
)

steps() {
    local syntax
    install_toolkit broken 12.4
    install_toolkit sound 12.4
    install_toolkit hopeless 12.4
    sed -i /^INCLUDES/d $APPS/broken/bin/nvcc.profile
    rm $APPS/hopeless/bin/ptxas
    install_compiler gcc-11 /usr/bin/gcc-11 /usr/bin/g++-11
    lua_module $APPS/lua/CUDA/1 broken 'setenv("SITE_SETTING", "kept")' 'setenv("CUDA_HOME", root)'
    # shellcheck disable=SC2016
    tcl_module $APPS/tcl/CUDA/1 broken 'conflict CUDA' 'setenv SITE_SETTING kept' 'setenv CUDA_HOME $prefix'
    for syntax in lua tcl; do
        "${syntax}_module" $APPS/$syntax/CUDA/2 sound
        "${syntax}_module" $APPS/$syntax/CUDA/3 hopeless
        "${syntax}_module" $APPS/$syntax/GCC/11 gcc-11
        mend_site $syntax
    done

    lua_module $APPS/core/GCC/11 gcc-11 "prepend_path('MODULEPATH', '$APPS/branch')"
    lua_module $APPS/branch/CUDA/1 broken
    MODULEPATH=$APPS/core report 1 module --site --out /opt/unwritten --no-run
    assert_json '.toolkit_modules[0] | .state == "broken" and (.reason | contains("--snippet"))'
    test ! -e /opt/unwritten
}
