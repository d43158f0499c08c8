# shellcheck shell=bash
# A module on top of a site's, which brings another toolkit's headers in a flag.
suite=wide
needs='cuda-12.4 cuda-12.9 environment-modules'
# shellcheck source=tests/support/modules.sh
. /opt/project/tests/support/modules.sh

# load_and_unload SYNTAX FOLDER [FIRST]
load_and_unload() (
    start_modules "$1"
    module use "$2"
    [ -z "${3-}" ] || module load "$3"
    environment >before
    module load fixed
    [[ $NVCC_PREPEND_FLAGS == '-Xcompiler -O2 -Xcompiler -g' && $CUDA_HOME == '/opt/my modules/'* ]]
    nvcc -E "$PROGRAMS/kernel.cu" >preprocessed
    ! grep -m 1 cuda-12.9 preprocessed || fail "the other toolkit's headers are still used"
    module unload fixed
    assert_environment_is before

    module load site
    environment >before
    module load fixed
    module unload fixed
    assert_environment_is before
)

steps() {
    site_module /opt/site/site/1 "setenv CUDA_HOME $LAB/cuda-12.4" "prepend-path PATH $LAB/cuda-12.4/bin" \
        "setenv NVCC_PREPEND_FLAGS {-Xcompiler -O2 -I$(target_folder cuda-12.9)/include -Xcompiler -g}"
    export MODULEPATH=/opt/site
    report 1 check --quick --strict --mpi none --module site
    assert_json 'any(.findings[]; .id == "mixed-toolkits" and any(.evidence[]; contains("site/1 sets that, in /opt/site/site/1:4")))'
    for syntax in lua tcl; do
        report 0 module --out "/opt/my modules/$syntax" --syntax $syntax --name fixed --module site --mpi none
        assert_json '[.fixes[].id] == ["mixed-toolkits"]'
        load_and_unload $syntax "/opt/my modules/$syntax"
    done
    # Lmod reads Tcl too, though not from a path with a space, and before it loads any dependency.
    mkdir /opt/plain
    cp -r '/opt/my modules/tcl/fixed' /opt/plain
    load_and_unload lua /opt/plain site
    start_modules lua
    module use /opt/plain
    ! module load fixed || fail "it loaded, with only these flags: $NVCC_PREPEND_FLAGS"
}
