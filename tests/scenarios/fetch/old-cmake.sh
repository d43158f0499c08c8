# shellcheck shell=bash disable=SC2034,SC2016
# A project that asks for a newer CMake than the system's, and for Ninja, which is not installed.
network=yes
# shellcheck source=tests/support/fetch.sh
. /opt/project/tests/support/fetch.sh

steps() {
    local newer
    newer=$(cmake --version | awk -F '[ .]' 'NR == 1 { print $3 "." $4 + 1 }')
    rm -f /usr/bin/ninja*
    users_project p main.c 'int main(void) { return 0; }\n' \
        CMakeLists.txt "cmake_minimum_required(VERSION $newer)\nproject(p C)\nadd_executable(main main.c)\n"
    builds_with_fetch 'cmake.* ninja.*' -- sh -c 'cmake -G Ninja -S . -B out && cmake --build out'
    assert_json '.runs == 2 and (.fixes | length == 2 and all(.proven_by | index("failing-step")))'
    starts out/main
}
