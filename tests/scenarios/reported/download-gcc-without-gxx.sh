# shellcheck shell=bash disable=SC2034
# The system has gcc and no C++ compiler. The one to get is of its version, and not the newest that nvcc accepts.
toolkit=wheels-13.0
# shellcheck source=tests/support/download.sh
. /opt/project/tests/support/download.sh

steps() {
    local major
    major=$(gcc -dumpversion)
    rm -f /usr/bin/{,*-}{g++,c++,clang++}{,-[0-9]*} /usr/lib{,exec}/gcc/*/*/cc1plus
    rule "nvcc -c $PROGRAMS/kernel.cu"
    asks_for cc1plus-missing "gxx=$major" make
    assert_finding cc1plus-missing error "apt install g++ g++-$major"
}
