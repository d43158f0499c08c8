# shellcheck shell=bash disable=SC2016
# A tree with several builds, with none for CUDA, or with parts that were not fetched.
# shellcheck source=tests/support/source.sh
. /opt/project/tests/support/source.sh
toolkit=cuda-12.9

makefile_beside_cmake() {
    mkdir both
    echo 'int main() {}' >both/t.cu
    printf '%s\n' 'project(user LANGUAGES CUDA)' 'add_executable(t t.cu)' >both/CMakeLists.txt
    printf '%s\n' 'CUDA_HOME ?= /opt/absent' 't.o: t.cu; $(CUDA_HOME)/bin/nvcc -c t.cu' >both/Makefile
    fails_with /opt/absent/bin/nvcc make -C both
    examine 0 both
    assert_json '.project | .build_system == "cmake" and .other_builds == ["Makefile"] and (.found_no_cuda | not)'
    assert_json '.project.doubt | contains("Makefile")'
    report 125 exec --output /dev/stdout --quick --no-fix --mpi none -- make -C both
    assert_json '.project | .build_system == "make" and .other_builds == [] and .doubt == null'
    assert_finding cuda-home-incomplete error
}

configure_beside_cmake() {
    mkdir plain
    printf '%s\n' 'project(user LANGUAGES C)' 'add_library(x x.c)' >plain/CMakeLists.txt
    install /dev/stdin plain/configure <<<'#!/bin/sh'
    cucanary --quick --mpi none --source plain >text
    assert_contains text 'not judged    configure;'
    assert_contains text 'none was found in this build'
    assert_contains text 'The build may still fail: the tree can also be built with configure.'
    rm plain/configure
    cucanary --quick --mpi none --source plain | tail -n 2 >text
    assert_contains text 'no CUDA was found'
    assert_contains text 'cucanary build --dry-run -- COMMAND'
}

empty_submodule() {
    local git=(git -c user.name=u -c user.email=u@example.org -c protocol.file.allow=always -c init.defaultBranch=main)
    "${git[@]}" init -q engine
    touch engine/engine.h
    "${git[@]}" -C engine add .
    "${git[@]}" -C engine commit -qm one
    "${git[@]}" init -q top
    "${git[@]}" -C top submodule -q add "$PWD/engine" 'third party/engine'
    "${git[@]}" -C top commit -qm one
    "${git[@]}" clone -q top clone
    examine 0 clone
    assert_finding submodule-not-fetched warning 'third party/engine'
    jq -r '.findings[] | select(.id == "submodule-not-fetched") | .remedy' report.json | GIT_ALLOW_PROTOCOL="file" bash -e
    test -e 'clone/third party/engine/engine.h'
    assert_silent clone
}

steps() {
    makefile_beside_cmake
    configure_beside_cmake
    empty_submodule
}
