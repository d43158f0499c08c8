# shellcheck shell=bash disable=SC2016
# What an earlier build left, or what the machine allows, is in the way.
toolkit=cuda-13.2
# shellcheck source=tests/support/rescue.sh
. /opt/project/tests/support/rescue.sh

cache_from_another_node() {
    mkdir -p /opt/driver /opt/stubs
    gcc -xc -shared -fPIC - -o /opt/stubs/libboard.so <<<'int board(void) { return 0; }'
    cp /opt/stubs/libboard.so /opt/driver
    cmake_project node C 'find_library(BOARD board PATHS /opt/driver /opt/stubs REQUIRED)\noption(TIMERS "" OFF)
add_executable(app m.c)\ntarget_link_libraries(app ${BOARD})' m.c 'int board(void);\nint main(void) { return board(); }\n'
    { cmake -S . -B b -DTIMERS=ON && cmake --build b; } >/dev/null
    rm /opt/driver/libboard.so
    ends_built 'TIMERS' -- sh -c 'cmake -S . -B b && cmake --build b'
    assert_contains b/CMakeCache.txt TIMERS:BOOL=ON
}

object_of_an_older_header() {
    project stale a.h '#define greet greet_v1\n' greet.c '#include "a.h"\nint greet(void) { return 0; }\n' \
        main.c '#include "a.h"\nint greet(void);\nint main(void) { return greet(); }\n' \
        Makefile 'app: main.o greet.o; $(CC) $^ -o $@\n'
    make -s greet.o
    echo '#define greet greet_v2' >a.h
    ends_built 'rm -f .*greet.o' -- make
    assert_json '.findings[0].id == "stale-build-folder"'
}

build_folder_is_roots() {
    cmake_project roots C 'add_executable(app m.c)' m.c 'int main(void) { return 0; }\n'
    cmake -S . -B b >/dev/null
    chmod 1777 .
    RUN_AS=as_user ends_built cmake -- make -C b
    assert_json '.findings[0].id == "folder-not-writable"'
}

# A compiler that dies when it has company stands in for the kernel's killing it for memory.
too_many_jobs() {
    project jobs a.c 'int a;\n' b.c 'int b;\n' Makefile 'CC = ./hungry-cc\nall: a.o b.o\n' hungry-cc '#!/bin/sh
mkdir busy 2>/dev/null || { echo "cc: fatal error: Killed signal terminated program cc1" >&2; exit 1; }
sleep 0.5; rmdir busy; exec cc "$@"\n'
    chmod +x hungry-cc
    ends_built 'make -B -j1' -- make -B -j2
}

flag_in_the_cache_and_the_shell() {
    cmake_project both C 'add_compile_options(-Werror)\nadd_library(a a.c)' a.c 'struct s { char c; long l; } s;\n'
    export CFLAGS='-O1 -Wpadded'
    cmake -S . -B b >/dev/null
    ends_built cmake -- make -C b
}

# One step compiles and links, so taking away one of the two faults only changes its error.
old_module_with_header_and_library() {
    mkdir -p /opt/old/{include,lib}
    echo 'double old_only(void);' >/opt/old/include/math.h
    gcc -xc -shared -fPIC - -o /opt/old/lib/libm.so <<<'int old;'
    project module m.c '#include <math.h>\nint main(int n, char **v) { return cos(n * M_PI); }\n' Makefile 'm: m.c; cc m.c -lm -o m\n'
    CPATH=/opt/old/include LIBRARY_PATH=/opt/old/lib ends_built 'CPATH.*LIBRARY_PATH|LIBRARY_PATH.*CPATH' -- make
}

# As pip does, the script starts another program after nvcc has failed.
script_cleans_up_after_nvcc() {
    project cleans k.cu '#include <utility>\nstd::unique_ptr<int> pointer;\n' go.sh 'ccache nvcc -c k.cu || { /bin/true; exit 1; }\n'
    ends_built 'NVCC_APPEND_FLAGS=.*memory' -- sh go.sh
}

steps() {
    each_case script_cleans_up_after_nvcc cache_from_another_node object_of_an_older_header build_folder_is_roots too_many_jobs \
        flag_in_the_cache_and_the_shell old_module_with_header_and_library
}
