# shellcheck shell=bash disable=SC2016,SC2030,SC2031,SC2119
# module --site again after the site has changed: it removes what is of no more use, and nothing of the admin's.
needs='cuda-12.4 environment-modules'
suite=wide
# shellcheck source=tests/support/site.sh
. /opt/project/tests/support/site.sh

# mend STATUS 'NAME STATE, ...' [OPTION...]
mend() {
    report "$1" module --site --out "$out" --quick "${@:3}"
    assert_json --arg states "$2" '[.toolkit_modules[] | "\(.name) \(.state)"] | sort | join(", ") == $states'
}

assert_default() (
    module load CUDA
    [ "$LOADEDMODULES" = "$1" ] || fail "the default is $LOADEDMODULES, not $1"
    build_kernel
)

# CUDA/1 is mended, and CUDA/2 is sound and the default.
start_site() {
    tree=$APPS/$syntax-$1 out=/opt/mended-$syntax-$1
    "${syntax}_module" "$tree/CUDA/1" broken
    "${syntax}_module" "$tree/CUDA/2" sound
    export MODULEPATH=$tree
    mend 0 'CUDA/1 mended, CUDA/2 sound'
    MODULEPATH=$out:$tree
}

retired() (
    start_site retired
    mend 0 'CUDA/2 sound' --module CUDA/2
    assert_default CUDA/2
    mkdir "$tree-less"
    MODULEPATH=$tree-less mend 3 'CUDA/1 unknown'
    mv "$tree" "$tree-unmounted"
    mend 3 'CUDA/1 unknown'
    mv "$tree-unmounted" "$tree"

    rm "$tree/CUDA/1$ending"
    mend 0 'CUDA/1 retired, CUDA/2 sound' --dry-run
    cp "$out/CUDA/1$ending" wrapper
    echo >>"$out/CUDA/1$ending"
    mend 1 'CUDA/1 broken, CUDA/2 sound'
    test -e "$out/CUDA/1$ending"
    cp wrapper "$out/CUDA/1$ending"
    cucanary module --site --out "$out" --quick | tee said
    assert_contains said "$out/CUDA/1$ending was removed"
    test ! -e "$out/CUDA"
    assert_default CUDA/2
)

repaired() (
    start_site repaired
    local nvcc
    nvcc=$(jq -r '.toolkit_modules[].folder // empty' report.json)/bin/nvcc
    cp $APPS/broken/bin/nvcc.profile broken.profile
    cp $APPS/{sound,broken}/bin/nvcc.profile
    mend 0 'CUDA/1 sound, CUDA/2 sound'
    assert_json --arg file "$out/CUDA/1$ending" '.changed and [.toolkit_modules[].removed[]] == [$file]'
    test ! -e "$out/CUDA"
    NVCC=$nvcc build_dynamic_parallelism
    mend 0 'CUDA/1 sound, CUDA/2 sound'
    assert_json '.changed | not'
    cp broken.profile $APPS/broken/bin/nvcc.profile
    mend 0 'CUDA/1 mended, CUDA/2 sound'
)

admins_lines() (
    start_site lines
    local rc=$out/CUDA/.modulerc
    site_module "$tree/CUDA/.version" 'set ModulesVersion 1'
    mend 0 'CUDA/1 mended, CUDA/2 sound'
    [ -e "$rc" ] || site_module "$rc"
    echo 'module-version CUDA/1 old' >>"$rc"
    rm "$tree/CUDA/.version"
    mend 0 'CUDA/1 mended, CUDA/2 sound'
    assert_contains "$rc" 'module-version CUDA/1 old'
    assert_default CUDA/2

    sed -i '/^module-version.*default/d' "$rc"
    echo 'module-version "CUDA/1" default' >>"$rc"
    cp "$rc" edited
    mend 0 'CUDA/1 mended, CUDA/2 sound'
    assert_default CUDA/1
    rm "$tree/CUDA/1$ending"
    mend 0 'CUDA/1 retired, CUDA/2 sound'
    cmp edited "$rc"
)

other_trees() (
    start_site trees
    local alone=(module --quick --mpi none --syntax "$syntax" --nvcc "$APPS/broken" --name CUDA/1) place
    cp -a "$tree" "$tree-before"
    ln -s "$tree" "$tree-link"
    for place in "$tree" "$tree-link" "$tree/mended" "$tree-link/new/mended" "$tree-before" $APPS; do
        report 2 module --site --out "$place" --quick
        assert_json '.error | contains("a folder of its own")'
    done
    diff -r "$tree-before" "$tree"

    cp "$out/CUDA/1$ending" wrapper
    report 2 "${alone[@]}" --out "$out"
    assert_json '.error | contains("--site wrote it")'
    cmp wrapper "$out/CUDA/1$ending"
    rm "$out/CUDA/1$ending"
    report 0 "${alone[@]}" --out "$out"
    cp "$out/CUDA/1$ending" alone
    mend 1 'CUDA/1 broken, CUDA/2 sound'
    cmp alone "$out/CUDA/1$ending"

    report 0 "${alone[@]}" --out "$out-alone"
    report 2 module --site --out "$out-alone" --quick
    MODULEPATH=$out-alone
    out=/opt/unwritten mend 0 'CUDA/1 sound'
)

unloadable() (
    tree=$APPS/$syntax-unloadable out=/opt/unwritten
    "${syntax}_module" "$tree/CUDA/2" sound
    "${syntax}_module" "$tree/CUDA/3" sound 'no such command'
    site_module "$tree/CUDA/4" 'error "ask the help desk"'
    echo 'this is not Lua' >"$tree/CUDA/5.lua"
    export MODULEPATH=$tree
    mend 1 'CUDA/2 sound, CUDA/3 broken, CUDA/4 broken, CUDA/5 broken'
    assert_finding module-unloadable warning 'ask the help desk'
)

steps() {
    install_toolkit broken 12.4
    install_toolkit sound 12.4
    sed -i /^INCLUDES/d $APPS/broken/bin/nvcc.profile
    (
        syntax=lua ending=.lua
        start_modules lua
        unloadable
        repaired
        other_trees
        retired
    )
    syntax=tcl ending=''
    start_modules tcl
    admins_lines
}
