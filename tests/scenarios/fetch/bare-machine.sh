# shellcheck shell=bash disable=SC2034,SC2016
# No toolkit, no compiler and no CMake: only make.
network=yes
suite=wide
# shellcheck source=tests/support/fetch.sh
. /opt/project/tests/support/fetch.sh

steps() {
    rm -f /usr/bin/{*g++*,*gcc*,c++,cc,clang*,cmake,ld,ld.*,as}
    users_project p t.cu "$PROGRAM_SOURCE" CMakeLists.txt \
        'cmake_minimum_required(VERSION 3.18)\nproject(p CXX CUDA)\nadd_executable(t t.cu)\n'
    builds_with_fetch 'cmake.* cuda-.* gcc-.*' --arch 80 -- sh -c "$WITH_CMAKE"
    starts out/t
}
