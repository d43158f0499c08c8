# shellcheck shell=bash disable=SC2016,SC2030,SC2031,SC2154
# A line that is proposed loses nothing when it is typed, and builds what the user meant.
# shellcheck source=tests/support/cases.sh
. "$(dirname "$0")/../support/cases.sh"

case_cleaning_spares_what_cannot_be_made_again() {
    put name.h '#define greet greet_v1'
    put greet.c '#include "name.h"' 'int greet(void) { return 0; }'
    put main.c '#include "name.h"' 'int greet(void);' 'int main(void) { return greet(); }'
    put site.d 'SITE = precious'
    put Makefile '-include site.d' 'prog: main.o greet.o $(wildcard vendor/*.o) ; cc $^ -o $@'
    mkdir vendor && cc -xc -c - -o vendor/blob.o <<<'int blob;'
    make -s greet.o
    put name.h '#define greet greet_v2'
    build make
    proposal_builds
    holds site.d 'SITE = precious'
    [ -s vendor/blob.o ] || fail "the vendor's object is gone"
}

# The default folder holds the last release, and the makefile empties it.
stale_output_folder() {
    precious release/manual.txt
    put "$T/srv/new/fnmatch.h" '#error stale'
    put part.c '#include <fnmatch.h>'
    put Makefile 'OUT ?= release' 'all:' '\tmkdir -p $(OUT) && rm -f $(OUT)/*.txt' '\tcc -I$(OUT) -c part.c -o $(OUT)/part.o'
}

case_output_folder_in_the_command_stays() {
    stale_output_folder
    build make "OUT=$T/srv/new"
    type_any_proposal
    kept release/manual.txt
}

case_output_folder_in_the_environment_stays() {
    stale_output_folder
    export OUT=$T/srv/new
    build make
    type_any_proposal
    kept release/manual.txt
}

case_prefix_is_not_moved_to_where_a_compiler_is() {
    put Makefile 'PREFIX = @/srv/apps' 'good.o: ; $(PREFIX)/bin/gcc -c good.c'
    build make
    no_proposal
    report_has '.findings[0].id == "build-compiler-not-found"'
}

case_own_header_comes_before_an_installed_one() {
    put "$T/srv/solver/include/solver.h" '#define RELEASE 1'
    put include/solver.h '#define RELEASE 2'
    put prog.c '#include <stdio.h>' '#include <solver.h>' 'int main(void) { printf("%d", RELEASE); }'
    export SOLVER_ROOT=$T/srv/solver
    build cc prog.c -o prog
    still_fails 1
    proposal_builds
    prints 2 ./prog
}

case_own_library_is_not_taken_from_an_installed_release() {
    mkdir -p "$T/srv/solver/lib" && cc -c good.c && ar rcs "$T/srv/solver/lib/libsolver.a" good.o
    put part.c 'int part;'
    put Makefile 'prog: ; cc part.c -L. -lsolver -o prog' 'libsolver.a: good.o ; ar rcs $@ $^'
    export SOLVER_ROOT=$T/srv/solver
    build make
    still_fails 2
    no_proposal
}

case_header_that_only_a_folder_name_suggests_is_a_choice() {
    put "$T/srv/utilities/include/util.h" ''
    mkdir "$T/srv/utilities/bin"
    put prog.c '#include <util.h>' 'int main(void) { return 0; }'
    PATH=$PATH:$T/srv/utilities/bin
    build cc prog.c -o prog
    still_fails 1
    proposal_builds
}

case_refused_fortran_flag_is_a_choice() {
    needs gfortran
    put sums.f90 'print *, kind(1.0)' 'end'
    put Makefile 'sums: ; gfortran $(FFLAGS) sums.f90 -o sums'
    export FFLAGS=-autodouble
    build make
    still_fails 2
    proposal_builds
}

case_remedy_does_not_count_on_cuda_home() {
    put build.log 'g++ main.o -lcuda -o app' '/usr/bin/ld: cannot find -lcuda: No such file or directory'
    "$cucanary" explain build.log >told || true
    assert_contains told 'First set CUDA_HOME'
}

case_flag_is_delivered_without_a_recording() {
    local row=bare
    put part.cpp '#include <utility>' 'std::unique_ptr<int> pointer;'
    export CXXFLAGS=-O1
    build make part.o
    report_has '.proposal | .tried == false and (.command | contains("-include memory"))'
    sh -c "$(reported .proposal.command)"
    rm "$T/report.json"
}

case_source_is_not_blamed_where_nothing_was_tried() {
    row=bare
    cmake_lists C 'add_executable(p good.c)'
    cmake -S . -B build >/dev/null
    put "$T/srv/stdio.h" 'int broken = nmber;'
    export C_INCLUDE_PATH=$T/srv
    build cmake --build build
    still_fails 2
    report_has '.findings[0] | .id == "unrecognised" and (.evidence | any(contains("VERBOSE=1")))'
    VERBOSE=1 build cmake --build build
    report_has '[.findings[].id] == ["harmful-setting"]'
    sh -c "$(reported .proposal.command)"
}

case_linker_is_not_silenced_about_a_library_that_will_not_load() {
    put inner.c 'int inner(void) { return 0; }'
    put outer.c 'int inner(void);' 'int outer(void) { return inner(); }'
    put prog.c 'int outer(void);' 'int main(void) { return outer(); }'
    mkdir -p "$T/srv/far/lib"
    cc -shared -fPIC inner.c -o "$T/srv/far/lib/libinner.so"
    cc -shared -fPIC outer.c -L"$T/srv/far/lib" -linner -o libouter.so
    build cc prog.c -L. -louter -Wl,-rpath,"$PWD" -o prog
    no_proposal
    report_has '.findings[0].id == "runtime-lib-not-found"'
    export INNER_ROOT=$T/srv/far
    options=(--out "$T/fix")
    build cc prog.c -L. -louter -Wl,-rpath,"$PWD" -o prog
    repaired "$T/srv/far/lib"
    sh -c '. "$1/env.sh" && ./prog' sh "$T/fix"
}

run_cases "$@"
