# shellcheck shell=bash disable=SC2016
# One entry of CPATH hides a header of the C library. No CUDA is installed, and none is needed.
# shellcheck source=tests/support/rescue.sh
. /opt/project/tests/support/rescue.sh

old=/opt/old-sdk/include

each_is_rescued() {
    in_new_folder "$1" && hello_sources
    "prepare_$1" >/dev/null
    ! (cp -r . ../alone-"$1" && cd ../alone-"$1" && sh -c "$2") >/dev/null 2>&1 || fail "$1 builds without help"
    rescued CPATH $old sh -c "$2"
    assert_json '.runs == 2 and .trials <= 6'
    assert_json --arg step "$3" 'any(.story[]; contains("failed in the \($step)"))'
    assert_json '.story | map(select(test("may fail|The command failed") | not))[0] | contains("run again") and contains("--no-retry")'
}

prepare_make() { :; }
prepare_cmake() { :; }
prepare_ninja() { :; }
prepare_meson() { echo "project('hello', 'c'); executable('hello', 'main.c', 'greet.c')" | tr ';' '\n' >meson.build; }
prepare_script() { printf '#!/bin/sh -e\nmkdir obj\ncc -c main.c -o obj/main.o\ncc obj/main.o greet.c\n' >go && chmod +x go; }
prepare_autotools() {
    printf 'AC_INIT(hello, 1)\nAC_PROG_CC\nAC_CONFIG_FILES(Makefile)\nAC_OUTPUT\n' >configure.ac
    mv Makefile Makefile.in && autoconf
}
prepare_pip() {
    echo 'from setuptools import *; setup(name="hello", ext_modules=[Extension("hello", ["greet.c"])])' >setup.py
}

# No compiler fails, so only the whole command shows the fault. No toolchain documents the variable.
script_above() {
    in_new_folder above
    printf 'import os\nexit(os.getenv("SOLVER_MODE") == "old" and "error: the old mode is gone")\n' >../generate.py
    SOLVER_MODE=old left_to_the_user 1 SOLVER_MODE '' python3 ../generate.py
}

steps() {
    script_above
    mkdir -p $old /opt/new/include
    echo 'typedef old_file_t FILE;' >$old/stdio.h
    export CPATH=/opt/new/include:$old:/opt/gone CFLAGS='-O1 -g'
    each_is_rescued make 'make -j4 && ./hello' 'compilation of greet.c'
    rm ./*.o hello && with_the_folder make
    each_is_rescued cmake 'cmake -B build && cmake --build build' 'compilation of greet.c'
    each_is_rescued ninja 'mkdir build && cd build && cmake -G Ninja .. && ninja' 'compilation of greet.c'
    each_is_rescued meson 'meson setup build && meson compile -C build' 'compilation of greet.c'
    each_is_rescued script ./go 'compilation of greet.c'
    each_is_rescued autotools './configure && make' 'configuration by configure'
    each_is_rescued pip 'pip wheel --no-build-isolation --no-deps --no-index .' 'compilation of greet.c'
}
