# shellcheck shell=bash disable=SC2016,SC2030,SC2031
# A flag that holds a secret breaks nvcc. Every form of the fix removes it, and none spells it or its neighbour's.
toolkit=cuda-12.4
needs=environment-modules
# shellcheck source=tests/support/secrets.sh
. /opt/project/tests/support/secrets.sh
# shellcheck source=tests/support/modules.sh
. /opt/project/tests/support/modules.sh

CURED='-DAPI_KEY=hunter1 -DMONKEY=1'

assert_cured() {
    [ "$1" = "$CURED" ] || fail "the flags are: $1"
}

with_folder() (
    # shellcheck source=/dev/null
    . stored/fix/env.sh
    assert_cured "$NVCC_APPEND_FLAGS"
    build_kernel
)

with_exports() (
    local form
    for form in sh csh cmake; do
        cucanary env --as $form --out stored/fix "${flags[@]}" >stored/env.$form 2>>stored/words
    done
    assert_cured "$(sh -c 'eval "$(cat stored/env.sh)"; printenv NVCC_APPEND_FLAGS')"
    assert_cured "$(tcsh -fc 'eval "`cat stored/env.csh`"; printenv NVCC_APPEND_FLAGS')"
    printf 'include(stored/env.cmake)\nmessage("$ENV{NVCC_APPEND_FLAGS}")\n' >show.cmake
    assert_cured "$(cmake -P show.cmake 2>&1)"
    exits 2 cucanary env --as cmake-presets --out stored/fix "${flags[@]}" >>stored/words 2>&1
    assert_contains stored/words 'would have to spell out NVCC_APPEND_FLAGS'
)

# The flags come from a module that the new one depends on.
with_module() (
    site_module /opt/site/flags/1 "setenv NVCC_APPEND_FLAGS {$NVCC_APPEND_FLAGS}"
    unset NVCC_APPEND_FLAGS
    start_modules "$1"
    module use /opt/site
    cucanary module --module flags/1 --out "stored/$1" --syntax "$1" "${flags[@]}" >>stored/words
    module use "$PWD/stored/$1"
    module load cuda
    assert_cured "$NVCC_APPEND_FLAGS"
)

# The manifest keeps what a variable held only if it is a toolchain's, and holds no secret.
with_variables() (
    export NVCC_APPEND_FLAGS='' DB='host=db user=hunter3' TMPDIR=/absent
    mv "$TOOLKIT/bin/ptxas" /opt
    printf '#!/bin/sh\n[ -z "$DB" ] || exit 1\nexec /opt/ptxas "$@"\n' >"$TOOLKIT/bin/ptxas"
    chmod +x "$TOOLKIT/bin/ptxas"
    cucanary fix --out stored/variables "${flags[@]}" >>stored/words
    cp stored/variables/manifest.json report.json
    assert_json '[.fixes[].environment[] | [.variable, .was]] | sort == [["DB", null], ["TMPDIR", "/absent"]]'
)

steps() {
    flags=(--mpi none)
    mkdir stored
    export NVCC_APPEND_FLAGS='-DAPI_KEY=hunter1 --password=hunter2 -DMONKEY=1'
    report 0 fix --out stored/fix "${flags[@]}"
    cp report.json stored
    assert_no_secret stored
    with_folder
    assert_cured "$(tcsh -fc 'source stored/fix/env.csh; printenv NVCC_APPEND_FLAGS')"
    report 0 fix --out stored/fix "${flags[@]}"
    assert_json '.changed == false and (.fixes | length) == 1'
    with_exports
    with_module lua
    with_module tcl
    with_variables
    assert_no_secret stored
}
