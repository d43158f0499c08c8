# shellcheck shell=bash disable=SC2034
# A CMake package of a third party is absent.
toolkit=cuda-13.2
# shellcheck source=tests/support/download.sh
. /opt/project/tests/support/download.sh

steps() {
    rm -rf /usr/lib/*/cmake/Boost-*
    printf 'cmake_minimum_required(VERSION 3.18)\nproject(user NONE)\nfind_package(Boost CONFIG REQUIRED)\n' >CMakeLists.txt
    asks_for not-toolchain libboost-devel sh -c 'rm -rf b && cmake -S . -B b'
}
