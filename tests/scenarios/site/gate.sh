# shellcheck shell=bash disable=SC2016
# A nightly job: only a regression fails it, each format says which, and nothing fails open.
needs='cuda-12.4 cuda-13.2'
# shellcheck source=tests/support/site.sh
. /opt/project/tests/support/site.sh

survey=(matrix --site --quick --mpi none)

without_modules() {
    ln -s $APPS/old /usr/local/cuda
    MODULEPATH='' report 0 "${survey[@]}" --ccbin g++
    assert_finding no-modules-found note 'MODULEPATH is not set'
    rm /usr/local/cuda
}

one_is_known_to_fail() {
    report 0 "${survey[@]}"
    assert_json '.findings == [] and ([.cells[] | [.verdict, .fixable, .quick]] | sort)
        == [["fail", true, true], ["pass", false, true], ["pass", false, true]]'
    cp report.json before.json
    cucanary "${survey[@]}" --baseline before.json >text
    assert_contains text '(fix may cure it)'
    assert_contains text 'no regression'
    cucanary "${survey[@]}" --format junit >junit.xml
    [ "$(grep -c 'classname="cucanary.stack"' junit.xml)" = 3 ] || fail "JUnit lacks a stack"
    assert_contains junit.xml 'failures="0" errors="0" skipped="1"'
}

each_warning_once() {
    CUDAARCHS=8.0 cucanary "${survey[@]}" --format html >page.html
    [ "$(grep -c '<summary>.*<code>arch-variable-refused' page.html)" = 1 ] || fail "the warning is not there once"
    assert_contains page.html 'In 3 stacks'
    assert_contains page.html '<small>cuda-headers-not-found</small></a></td>'
}

metrics_side_by_side() {
    local name
    for name in old new; do
        cucanary probe --mpi none --nvcc $APPS/$name --format prometheus >"printed-$name.prom"
        cucanary probe --mpi none --nvcc $APPS/old --format prometheus --output "$name.prom"
    done
    [ -z "$(sed '/^#/d; s/ [^ ]*$//' ./*.prom | sort | uniq -d)" ] || fail "two files share a series"
}

eval_fails() {
    local command
    for command in 'env --module CUDA/old' 'pick --quiet' 'env --no-such-option'; do
        # shellcheck disable=SC2086
        [ "$(cucanary $command --quick --mpi none --arch sm_35)" = false ] || fail "eval goes on after $command"
    done
    exits 1 tcsh -fc 'eval "`cucanary env --as csh --no-such-option`"'
    [ -z "$(cucanary env --as cmake --no-such-option)" ] || fail "CMake gets a shell's word"
    cucanary pick --quick | grep 'passed --quick just now'
}

regressions() {
    cp $APPS/old/bin/nvcc.profile $APPS/broken/bin/
    report 0 "${survey[@]}" --baseline before.json
    assert_json '.regressions == []'
    sed -i /^INCLUDES/d $APPS/old/bin/nvcc.profile
    rm "$MODULEPATH/CUDA/new.lua"
    report 1 "${survey[@]}" --baseline before.json
    assert_json '[.regressions[] | [.stack, .change]] == [["CUDA/old", "broke"], ["CUDA/new", "gone"]]'
    assert_json '.regressions[0].reason | contains("cuda-headers-not-found")'
    exits 1 cucanary "${survey[@]}" --baseline before.json --format junit >junit.xml
    assert_contains junit.xml 'tests="3" failures="2"'
    report 0 probe --mpi none --nvcc $APPS/new
    cp report.json facts.json
    report 2 "${survey[@]}" --baseline facts.json
}

steps() {
    local name
    install_toolkit old 12.4
    install_toolkit new 13.2
    install_toolkit broken 12.4
    sed -i /^INCLUDES/d $APPS/broken/bin/nvcc.profile
    for name in old new broken; do lua_module $APPS/modules/CUDA/$name $name; done
    start_modules lua
    export MODULEPATH=$APPS/modules
    without_modules
    one_is_known_to_fail
    each_warning_once
    metrics_side_by_side
    eval_fails
    regressions
    for name in matrix pick; do
        cucanary $name --help | grep -e '--nvcc .*repeatable'
    done
}
