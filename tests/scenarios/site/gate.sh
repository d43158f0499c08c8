# shellcheck shell=bash disable=SC2016,SC2030,SC2031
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

# refused_with 'JQ FILTER' MESSAGE [OPTION...]: for the baseline with that change.
refused_with() {
    jq "$1" before.json >edited.json
    report 2 "${survey[@]}" --baseline edited.json "${@:3}"
    assert_json --arg message "$2" '.error | contains($message)'
}

gates_that_cannot_fail() {
    refused_with '.cells |= map(select(.verdict == "fail"))' cuda-headers-not-found
    refused_with '.cells = []' 'it lists no stack'
    refused_with '.checked.options -= ["--quick"]' 'leave out --quick'
    refused_with '.checked.options += ["--arch", "70,80"]' 'add --arch 70,80' --arch sm_80
    refused_with '.checked.options += ["--require", "openmp"]' 'add --require openmp'
    refused_with '.checked.options += ["--source", "/opt/tree"]' 'add --source /opt/tree'
    refused_with . 'leave out every stack' --module CUDA/broken
    echo 'cuda: "<13"' >/opt/policy.yaml
    CUCANARY_POLICY=/opt/policy.yaml report 0 "${survey[@]}" --arch H100
    cp report.json strict.json
    report 2 "${survey[@]}" --baseline strict.json --arch sm_90
    assert_json '.error | contains("add --policy /opt/policy.yaml;")'
    report 0 "${survey[@]}" --baseline strict.json --arch sm_80,sm_90 --policy /opt/./policy.yaml
}

part_of_the_site() (
    install_compiler gcc /usr/bin/gcc-11 /usr/bin/g++-11
    install_mpi mpi openmpi
    lua_module $APPS/more/GCC/11 gcc
    lua_module $APPS/more/MPI/1 mpi
    site_module $APPS/more/gate/1
    MODULEPATH+=:$APPS/more
    report 0 matrix --site --quick
    cp report.json whole.json
    report 0 "${survey[@]}" --baseline whole.json --module CUDA/old
    assert_json '.cells[0].modules == ["CUDA/old", "GCC/11"] and .regressions == [] and (.left_out | length) == 6'
    report 0 "${survey[@]}" --baseline whole.json --module CUDA
    forward $APPS/gcc/bin/gcc false
    forward $APPS/gcc/bin/g++ false
    report 1 "${survey[@]}" --baseline whole.json --module gate/1 --module CUDA/old
    assert_json '[.regressions[] | [.stack, .change]] == [["gate/1 CUDA/old GCC/11", "broke"]]'
    rm $APPS/more/GCC/11.lua
    report 1 "${survey[@]}" --baseline whole.json --module CUDA/old
    assert_json '[.regressions[] | [.stack, .change]] == [["GCC/11 CUDA/old", "gone"]]'
)

toolkit_named_by_folder() {
    local pairs=(matrix --quick --nvcc "$APPS/old" --nvcc "$APPS/spare")
    install_toolkit spare 12.4
    report 0 "${pairs[@]}"
    cp report.json pairs.json
    rm -r $APPS/spare
    report 1 "${pairs[@]}" --baseline pairs.json
    assert_json '.left_out == [] and any(.regressions[]; .stack | contains("spare"))'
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
    gates_that_cannot_fail
    part_of_the_site
    toolkit_named_by_folder
    regressions
    for name in matrix pick; do
        cucanary $name --help | grep -e '--nvcc .*repeatable'
    done
}
