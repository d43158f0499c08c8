# shellcheck shell=bash disable=SC2016,SC2154
# Every form of the report names the cure or the proposal.
# shellcheck source=tests/support/cases.sh
. "$(dirname "$0")/../support/cases.sh"

# Each format has its own escapes and line breaks.
letters() {
    sed -E 's/&[#a-zA-Z0-9]+;//g' | tr -cd '[:alnum:]'
}

# told FORM: the letters of what `build` says about go.sh, without the command's own output.
told() {
    local options=(--format "$1") words
    [ "$1" != quiet ] || options=(-q)
    build_words ./go.sh
    { "${words[@]}" 2>&1 || true; } | { grep -vxFf "$T/plain.log" || true; } | letters
}

# every_form_matches PATTERN
every_form_matches() {
    local form silent=()
    ! ./go.sh 2>"$T/plain.log" || fail "it builds without help"
    for form in quiet junit markdown html prometheus yaml; do
        [[ $(told $form) =~ $1 ]] || silent+=("$form")
    done
    [ ${#silent[@]} = 0 ] || fail "not told in: ${silent[*]}"
}

case_cure_is_named_in_every_form() {
    program go.sh 'cc $CFLAGS -c good.c'
    export CFLAGS='-O1 -fbogus'
    every_form_matches 'fbogus.*CFLAGS|CFLAGS.*fbogus'
}

case_proposal_is_named_in_every_form() {
    program go.sh 'cc $CFLAGS -c unused.c'
    export CFLAGS='-Wall -Werror'
    build ./go.sh
    proposal_builds
    every_form_matches "$(reported .proposal.command | letters)|$(reported .proposal.summary | letters)"
}

# blames ID TEXT: the only finding is that, and its evidence has the text.
blames() {
    report_has --arg id "$1" --arg text "$2" '[.findings[].id] == [$id] and any(.findings[0].evidence[]; contains($text))'
}

# A stand-in for CMake's own probe of the GPU, which fails harmlessly on a machine without one.
failed_probe='file(APPEND ${CMAKE_BINARY_DIR}/CMakeFiles/CMakeError.log "Asking failed with the following output:\nNo CUDA devices found.\n")'

case_harmless_probe_is_not_blamed() {
    local options=(--no-retry)
    cmake_lists NONE "$failed_probe" 'message(STATUS "Asking - failed")' 'find_package(NoSuchPackage REQUIRED)'
    build cmake -S . -B out
    blames not-toolchain NoSuchPackage
    report_has '.findings[0].remedy | contains("If NoSuchPackage is installed")'
    cmake_lists NONE "$failed_probe" 'message(STATUS "Asking - failed")' 'add_subdirectory(absent)'
    build cmake -S . -B out
    blames not-toolchain absent
}

case_probe_that_stopped_cmake_is_read() {
    local options=(--no-retry)
    cmake_lists NONE "$failed_probe" 'message(STATUS "Asking - failed")' 'message(FATAL_ERROR "giving up")'
    build cmake -S . -B out
    blames gpu-not-found 'No CUDA devices found'
}

case_harmless_check_of_meson_is_not_blamed() {
    local options=(--no-retry)
    needs meson ninja
    put meson.build "project('p', 'c')" "meson.get_compiler('c').compiles('#include <cudnn.h>', name: 'cuDNN')" \
        "dependency('no-such-package', method: 'pkg-config')"
    build meson setup out
    blames not-toolchain no-such-package
    report_has '.findings[0].remedy | contains("If no-such-package is installed")'
}

# stops_later COMMAND: without -Werror the build gets past a warning that speaks of errors, and on to this command.
stops_later() {
    put noisy.c '#warning old' 'int on_error(void) { int error; return 0; }'
    put Makefile 'all:' '\tcc $(CFLAGS) -Wall -c noisy.c' "\t$1"
    export CFLAGS=-Werror
    build make
}

case_later_failure_is_quoted() {
    stops_later 'cp absent.txt notes.txt'
    report_has '.proposal.summary | contains("a trial stopped later: cp: cannot stat")'
}

case_later_download_is_put_down_to_the_trial() {
    needs curl
    stops_later 'curl -sS http://127.0.0.1:9/data'
    report_has '.proposal.summary | contains("a trial, which has no network, stopped later: curl:")'
}

case_configure_gives_up_for_an_earlier_check() {
    put checks 'configure:10: checking for cufftPlan1d in -lcufft' '/usr/bin/ld: cannot find -lcufft' \
        'configure:12: failed program was:' 'configure:14: result: no' 'configure:20: checking for zlib.h' \
        'zlib.h: No such file or directory' 'configure:22: result: no' 'configure:30: checking for mpi.h' \
        'configure:32: result: yes'
    program configure 'cp checks config.log' 'echo "configure: error: this option makes sense only with a GPU"' \
        "echo \"See 'config.log' for more details\"" 'exit 1'
    build ./configure
    report_has '.findings[0].evidence[0] | contains("cannot find -lcufft")'
}

run_cases "$@"
