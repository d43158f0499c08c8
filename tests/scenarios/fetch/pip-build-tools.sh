# shellcheck shell=bash disable=SC2034,SC2016
# CMake, Ninja and Meson from their wheels.
network=yes
suite=wide
# shellcheck source=tests/support/pip_alone.sh
. /opt/project/tests/support/pip_alone.sh

steps() {
    local newer
    newer=$(cmake --version | awk -F '[ .]' 'NR == 1 { print $3 "." $4 + 1 }')
    rm -f /usr/bin/{ninja*,meson}
    users_project p main.c 'int main(void) { return 0; }\n' \
        CMakeLists.txt "cmake_minimum_required(VERSION $newer)\nproject(p C)\nadd_executable(main main.c)\n"
    builds_with_fetch 'cmake.* ninja.*' -- sh -c 'cmake -G Ninja -S . -B out && cmake --build out'
    starts out/main

    users_project with-meson main.c 'int main(void) { return 0; }\n' meson.build "project('p', 'c')\nexecutable('main', 'main.c')\n"
    builds_with_fetch 'cmake.* meson.* ninja.*' -- sh -c 'meson setup out && meson compile -C out'
    starts out/main
}
