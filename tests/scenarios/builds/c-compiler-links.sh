# shellcheck shell=bash disable=SC2034,SC2016
# A makefile takes nvcc's host compiler from GCC, which conda's activation sets to a C compiler.
suite=wide
toolkit=cuda-12.4
# shellcheck source=tests/support/source.sh
. /opt/project/tests/support/source.sh
# shellcheck source=tests/support/rescue.sh
. /opt/project/tests/support/rescue.sh

steps() {
    in_new_folder sample
    printf '#include <new>\nint main(int count, char **) { return !new int[count]; }\n' >main.cu
    printf 'ifdef GCC\nHOST ?= $(GCC)\nendif\nHOST ?= g++\napp: main.cu\n\tnvcc -ccbin $(HOST) main.cu -o app\n' >Makefile
    GCC=/usr/bin/gcc assert_silent .
    export GCC=/usr/bin/gcc-12
    fails_with 'undefined reference' make
    examine 0 .
    assert_finding cxx-runtime-not-linked warning 'the value of GCC'
    left_to_the_user 2 GCC '' make
}
