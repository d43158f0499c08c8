# shellcheck shell=bash disable=SC2034
# Real caches that pose as nvcc and as the host compiler.
toolkit=cuda-12.4
needs='conda-sccache-0.11 pypi-sccache'
suite=wide

# posing CACHE NAME...
posing() {
    local name
    rm -rf /opt/links && mkdir /opt/links
    for name in "${@:2}"; do ln -s "$1" "/opt/links/$name"; done
    export PATH=/opt/links:$PATH
}

sccache_works() (
    posing "$LAB/conda-sccache-0.11/bin/sccache" nvcc
    build_kernel -c
    report 0 check --mpi none --strict
    assert_canary nvcc-sccache pass
    "$LAB/conda-sccache-0.11/bin/sccache" --stop-server
)

sccache_fails() (
    posing "$LAB/conda-sccache-0.11/bin/sccache" nvcc gcc g++
    ! build_kernel -c || fail "sccache can run itself"
    report 1 check --mpi none
    assert_finding compiler-cache-unusable error 'sccache fails'
    assert_no_errors_but compiler-cache-unusable
    ! grep 'nstall g++' report.json || fail "the compiler gets the blame"
)

copy_of_a_current_sccache() (
    mkdir /opt/copy && cp "$LAB/pypi-sccache/bin/sccache" /opt/copy/nvcc
    export PATH=/opt/copy:$PATH
    build_kernel -c
    report 0 check --mpi none --strict
    assert_canary nvcc-sccache pass
    "$LAB/pypi-sccache/bin/sccache" --stop-server
)

module_pins_what_is_behind() (
    posing /usr/bin/ccache nvcc gcc g++
    report 0 module --quick --mpi none --out /opt/modules
    assert_json '.facts.host_compiler.path == "/usr/bin/g++"'
    ! grep -r /opt/links /opt/modules || fail "the module depends on the links"
)

steps() {
    sccache_works
    copy_of_a_current_sccache
    sccache_fails
    module_pins_what_is_behind
}
