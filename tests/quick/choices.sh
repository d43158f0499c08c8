# shellcheck shell=bash disable=SC2016,SC2031,SC2154
# A pass is a real pass: what is built or tested is the user's choice, and the failure stands.
# shellcheck source=tests/support/cases.sh
. "$(dirname "$0")/../support/cases.sh"

case_gpu_code_is_not_switched_off() {
    put Makefile 'ifdef USE_CUDA' 'GPU = bad.o' 'endif' 'prog: good.o $(GPU) ; cc $^ -o $@'
    export USE_CUDA=1
    build make
    still_fails 2
    absent prog
    no_proposal
}

slow_cpu_package_is_not_installed_instead() {
    python_package 'if os.getenv("FORCE_CUDA"): subprocess.check_call(["cc", "-c", "gpu.c"])'
    put gpu.c '#include <no_such_header.h>'
    export FORCE_CUDA=1
    build "$pip" install "${offline[@]}" .
    prints none installed_kind
    still_fails 1
    no_proposal
}

case_cmake_switch_is_not_dropped() {
    cmake_lists NONE 'if(WITH_CUDA)' 'find_package(NoSuchPackage REQUIRED)' 'endif()'
    program go.sh 'cmake -S . -B out $CMAKE_ARGS'
    export CMAKE_ARGS=-DWITH_CUDA=on
    build ./go.sh
    still_fails 1
}

case_tests_are_not_switched_off() {
    program selftest 'echo "1 test failed"; exit 1'
    put Makefile 'all: good' 'ifdef RUN_TESTS' '\t./selftest' 'endif'
    export RUN_TESTS=1
    build make
    still_fails 2
    no_proposal
}

case_assertions_are_not_switched_off() {
    put check.c '#include <assert.h>' 'int main(void) { assert(1 == 2); }'
    program go.sh 'cc -DNDEBUG $CFLAGS check.c -o check && ./check || exit 1'
    export CFLAGS=-UNDEBUG
    build ./go.sh
    still_fails 1
}

case_commit_hook_still_refuses() {
    needs git
    git init -q
    program lint.sh '[ -z "$STRICT" ] || cc -Wall -Werror -c unused.c'
    build_words ./lint.sh
    program .git/hooks/pre-commit "exec ${words[*]@Q}"
    export STRICT=1
    git add unused.c
    ! git -c user.name=a -c user.email=a@example.org commit -m first || fail "the commit went through"
    STRICT='' git -c user.name=a -c user.email=a@example.org commit -m first
}

# stays_enabled FLAG MACRO: the code that it enables has an undeclared name.
stays_enabled() {
    put part.c "#ifdef $2" 'int rank(void) { return wrold; }' '#endif' 'int main(void) { return 0; }'
    export CFLAGS=$1
    build make part
    still_fails 2
}

case_mpi_definition_is_not_dropped() {
    stays_enabled -DUSE_MPI USE_MPI
}

case_openmp_is_not_dropped() {
    stays_enabled -fopenmp _OPENMP
}

case_parallel_wrapper_stays_on_the_path() {
    program "$T/hdf5/h5pcc" 'exec cc -DPARALLEL "$@"'
    put io.c '#ifdef PARALLEL' '#include <no_such_header.h>' '#endif' 'int main(void) { return 0; }'
    put Makefile 'CC := $(if $(shell command -v h5pcc),h5pcc,cc)' 'io:'
    export PATH=$T/hdf5:$PATH
    build make
    still_fails 2
}

# only_proposed PROGRAM FLAGS: make stops for these flags, and a line that builds is given.
only_proposed() {
    export CFLAGS=$2
    build make "$1"
    still_fails 2
    proposal_builds
    "./$1"
}

case_werror_is_only_proposed() {
    only_proposed unused '-Wall -Werror'
}

case_werror_stands_under_strict() {
    options=(--strict)
    only_proposed unused '-Wall -Werror'
}

case_format_check_is_only_proposed() {
    put format.c '#include <stdio.h>' 'int main(int argc, char **argv) { if (argc > 1) printf("%s", 1); }'
    only_proposed format -Werror=format
}

# two_objects LINE...: value.o compiles and main.c does not, for what these lines do. Both must agree on `real`.
two_objects() {
    put value.c "$@" 'real value(void) { return 1.5; }'
    put main.c "$@" '#include <stdio.h>' '_Static_assert(sizeof(real) == 4, "");' 'real value(void);' \
        'int main(void) { printf("%g\n", value()); }'
    put Makefile 'prog: value.o main.o ; cc $^ -o $@'
}

case_definition_gives_no_mixed_program() {
    two_objects '#ifdef DOUBLE' 'typedef double real;' '#else' 'typedef float real;' '#endif'
    export CFLAGS=-DDOUBLE
    build make
    type_any_proposal
    [ ! -e prog ] || prints 1.5 ./prog
    still_fails 2
}

case_repair_gives_no_mixed_program() {
    two_objects '#include <real.h>'
    put "$T/old/real.h" 'typedef double real;'
    put "$T/new/real.h" 'typedef float real;'
    export CPATH=$T/old:$T/new
    build make
    repaired "$T/old"
    prints 1.5 ./prog
    report_has '[.set_aside[].from | sub(".*/"; "")] == ["value.o"]'
}

# target_is_no_pass LINE...: make leaves the target of this rule, and would call it up to date.
target_is_no_pass() {
    put t.c 'int main(void) { return 3; }'
    put Makefile "$@"
    build make
    still_fails 2
    no_proposal
}

case_failed_self_test_is_no_pass() {
    target_is_no_pass 't: t.c' '\tcc t.c -o t' '\t./t'
}

case_failed_generator_is_no_pass() {
    target_is_no_pass 'result.txt: t ; ./t >result.txt'
}

# renewed STATUS COMMAND...: the folder was configured with -Werror, and the line that renews it builds.
renewed() {
    build "${@:2}"
    report_has 'any(.findings[]; .id == "stale-build-folder") and all(.findings[]; .id != "not-toolchain")'
    proposal_builds
    still_fails "$1"
}

slow_autotools_folder_is_renewed_with_its_options() {
    needs autoconf
    put configure.ac 'AC_INIT([p], [1])' AC_PROG_CC 'AC_SUBST([with_gpu])' 'AC_ARG_WITH([gpu])' \
        'AC_CONFIG_FILES([Makefile])' AC_OUTPUT
    put Makefile.in 'CFLAGS = @CFLAGS@' 'OPTIONS = @prefix@ @with_gpu@' 'unused:'
    autoconf
    export CFLAGS='-Wall -Werror'
    ./configure --prefix="$T/srv/sw" --with-gpu=big
    renewed 2 make
    assert_contains Makefile "OPTIONS = $T/srv/sw big"
    ./unused
}

slow_cmake_folder_is_renewed_with_its_options() {
    cmake_lists C 'option(USE_CUDA "" OFF)' 'add_executable(prog unused.c)' \
        'file(WRITE ${CMAKE_BINARY_DIR}/options "${USE_CUDA} ${CMAKE_INSTALL_PREFIX} ${SITE} ${CMAKE_BUILD_TYPE}")'
    put site.cmake 'set(SITE north)'
    export CFLAGS='-Wall -Werror'
    cmake -S . -B out -DUSE_CUDA=ON -DCMAKE_INSTALL_PREFIX="$T/srv/sw" -DCMAKE_TOOLCHAIN_FILE="$PWD/site.cmake" \
        -DCMAKE_BUILD_TYPE=Release
    renewed 2 cmake --build out
    holds out/options "ON $T/srv/sw north Release"
    out/prog
}

slow_meson_folder_is_renewed_with_its_options() {
    meson_build unused.c
    put meson_options.txt "option('gpu', type: 'boolean', value: false)"
    export CFLAGS='-Wall -Werror'
    meson setup --prefix "$T/srv/sw" -Dgpu=true out
    renewed 1 ninja -C out
    meson introspect --buildoptions out >"$T/options.json"
    prints "true $T/srv/sw" jq -r 'from_entries | "\(.gpu) \(.prefix)"' "$T/options.json"
    out/prog
}

case_installed_header_does_not_replace_the_projects() {
    put include/solver.h 'int solve(void) typo;'
    put "$T/srv/include/solver.h" 'int solve(void);'
    put part.c '#include <solver.h>'
    put Makefile 'part.o:'
    export CPATH=$PWD/include:$T/srv/include
    build make
    still_fails 2
}

case_installed_library_does_not_pass_a_test() {
    put new.c 'int answer(void) { return 1; }'
    put old.c 'int answer(void) { return 0; }'
    put test.c 'int answer(void);' 'int main(void) { return answer(); }'
    mkdir "$T/srv"/{new,old}
    cc -shared -fPIC new.c -o "$T/srv/new/libanswer.so" && cc -shared -fPIC old.c -o "$T/srv/old/libanswer.so"
    cc test.c -L"$T/srv/old" -lanswer -o test
    export LD_LIBRARY_PATH=$T/srv/new:$T/srv/old
    build ./test
    still_fails 1
}

case_every_half_written_target_is_made_again() {
    put Makefile 'all: a b' 'a b: ; echo start >$@ && cc $(CFLAGS) -c good.c -o $@.x && echo end >>$@'
    export CFLAGS=-fbogus
    build make -k
    repaired -fbogus
    holds a $'start\nend'
    holds b $'start\nend'
}

case_result_of_a_probe_is_made_again() {
    put Makefile 'all: config.h good.o' 'config.h: ; cc $(CFLAGS) -c good.c -o /dev/null 2>/dev/null && echo yes >$@ || echo no >$@'
    export CFLAGS=-fbogus
    build make
    repaired -fbogus
    holds config.h yes
}

case_line_reads_the_same_answers() {
    put answers n
    precious old/data
    put unused.c 'void f(void) { int unused; }'
    program go.sh 'read -r answer; [ "$answer" = n ] || rm -r @/p/old' 'cc -Wall $CFLAGS -c unused.c'
    export CFLAGS=-Werror
    build ./go.sh <answers
    proposal_builds
    kept old/data
}

case_local_clone_works_in_a_trial() {
    needs git
    git init -q library && cp good.c library && git -C library add . && git -C library -c user.name=a -c user.email=a@b commit -qm one
    program go.sh 'rm -rf @/p/clone; git clone -q library clone && cc $CFLAGS -c clone/good.c'
    export CFLAGS=-fbogus
    build ./go.sh
    repaired -fbogus
}

slow_options_outlast_a_cache_that_only_make_would_renew() {
    needs cmake
    put "$T/srv/old/fnmatch.h" '#error too old'
    put part.c '#include <fnmatch.h>'
    put CMakeLists.txt 'cmake_minimum_required(VERSION 3.13)' 'project(p C)' 'option(TOOLS "" OFF)' 'add_library(part part.c)'
    export CPATH=$T/srv/old
    build sh -c '[ -d out ] || cmake -S . -B out -DTOOLS=ON; make -C out'
    repaired "$T/srv/old"
    assert_contains out/CMakeCache.txt TOOLS:BOOL=ON
}

case_configure_that_passes_without_mpi_is_no_repair() {
    put "$T/srv/include/mpi.h" ''
    program tools/mpicc 'test -n "$CPATH" && exec cc "$@"'
    program configure 'if tools/mpicc -c good.c; then echo "configure: error: MPI needs a solver" >&2; exit 1; fi'
    export CPATH=$T/srv/include
    build ./configure
    still_fails 1
    report_has '.proposal.summary | contains("gives up a check of mpicc")'
}

run_cases "$@"
