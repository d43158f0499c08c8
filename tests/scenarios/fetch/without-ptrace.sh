# shellcheck shell=bash disable=SC2034,SC2016
# Where ptrace is forbidden, only the compiler's step can be tried. A failure of CMake itself then gets a line.
network=yes
suite=wide
toolkit=cuda-12.4
# shellcheck source=tests/support/fetch.sh
. /opt/project/tests/support/fetch.sh

steps() {
    install -D /dev/stdin /opt/strict/cucanary <<<$'#!/bin/sh\nexec refuse namespaces,landlock,ptrace /usr/local/bin/cucanary "$@"'
    PATH=/opt/strict:$PATH
    users_project p w.cu '#include <cuda_profiler_api.h>\nint main() {}\n' Makefile 'w: w.cu\n\tnvcc w.cu -o w\n'
    builds_with_fetch profiler-api-for-cuda-12.4 -- make
    assert_json '.confinement == "outputs-in-scratch"'

    rm -f /usr/bin/ninja*
    users_project with-cmake CMakeLists.txt 'cmake_minimum_required(VERSION 3.18)\nproject(p NONE)\n'
    user_builds 1 --fetch -- cmake -G Ninja -S . -B out
    assert_json '.proposal.tried == false'
    as_user sh -c "$(jq -r .proposal.command report.json)" || fail "the line does not build"
}
