# shellcheck shell=bash disable=SC2016,SC2030,SC2031,SC2154
# What the search proposes for a makefile's variable, a standard name, an absent header and an absent folder.
# shellcheck source=tests/support/cases.sh
. "$(dirname "$0")/../support/cases.sh"

# keeps_its_additions TEXT LINE...: the makefile's compiler is out of a script's reach, so only FLAGS can lose -fbogus.
keeps_its_additions() {
    put inc/value.h '#define VALUE 7'
    put prog.c '#include <stdio.h>' '#include "value.h"' 'int main(void) { printf("%d", VALUE + MORE); }'
    program tools/my-gcc 'exec cc "$@"'
    put Makefile "${@:2}" 'prog: ; tools/my-gcc $(FLAGS) prog.c -o prog'
    build make
    report_has --arg text "$1" '(.proposal.command | contains($text)) and (.findings | length == 1)'
    proposal_builds
    prints 8 ./prog
}

case_default_is_replaced_through_the_environment() {
    keeps_its_additions 'FLAGS=-O1 make' 'FLAGS ?= -O1 -fbogus' 'FLAGS += -Iinc' 'prog: FLAGS += -DMORE=1'
}

case_assignment_is_replaced_with_all_that_is_added() {
    keeps_its_additions "make 'FLAGS=-O1 -I\$(INC) -DMORE=1'" 'INC = inc' 'FLAGS = -O1 -fbogus' 'FLAGS += -I$(INC)' \
        'ifdef OTHER' 'FLAGS += -DMORE=2' 'else' 'FLAGS += -DMORE=1' 'endif'
}

case_flags_of_a_later_makefile_are_not_cancelled() {
    program tools/my-gcc 'exec cc "$@"'
    put one/Makefile 'FLAGS = -O1 -fbogus' 'all: ; ../tools/my-gcc $(FLAGS) -c ../good.c'
    put two/Makefile 'FLAGS = -DDOUBLE' 'all: ; ../tools/my-gcc $(FLAGS) ../real.c -o real'
    put Makefile 'all: ; $(MAKE) -C one && $(MAKE) -C two'
    build make
    no_proposal
    report_has '.findings[0].remedy | contains("edit the build")'
}

# gets_header HEADER COMPILER FILE LINE...
gets_header() {
    needs "$2"
    put "${@:3}"
    put Makefile "part.o: ; $2 \$(CPPFLAGS) -c $3"
    build make
    report_has --arg flag "-include $1" '.proposal.command | contains($flag)'
    proposal_builds
}

case_gcc_misses_a_type_of_std() {
    export LANG=C.UTF-8
    gets_header cstdint g++ part.cc '#include <cstddef>' 'std::uint8_t x;'
}

case_gcc_misses_a_function_of_std() {
    gets_header numeric g++ part.cc '#include <cstddef>' 'void f(int *p) { std::iota(p, p + 2, 0); }'
}

case_clang_misses_a_template() {
    gets_header bitset clang++ part.cc '#include <cstddef>' 'using namespace std;' 'bitset<2> bits;'
}

case_c_gets_the_header_of_c() {
    gets_header stdint.h clang part.c 'uint8_t x;'
}

case_own_name_gets_no_standard_header() {
    needs g++
    put part.cc 'int f() { return count; }'
    build g++ -c part.cc
    no_proposal
    report_has '.findings[0].id == "not-toolchain"'
}

case_header_is_found_in_a_python_package() {
    put "$T/srv/venv/lib/python3.12/site-packages/arrays/_core/include/arrays/object.h" ''
    put part.c '#include <arrays/object.h>'
    export VIRTUAL_ENV=$T/srv/venv
    build cc -c part.c
    report_has '.proposal.command | contains("arrays/_core/include")'
    proposal_builds
}

# The index of packages is a script here.
absent_header() {
    needs dpkg
    program "$T/srv/bin/apt-file" 'echo "other-doc: /usr/share/doc/other/arrays/object.h"' \
        'echo "python3-arrays: /usr/lib/python3/dist-packages/arrays/core/include/arrays/object.h"'
    PATH=$T/srv/bin:$PATH
    put binding.c '#include <arrays/object.h>' 'int bind_all(void) { return 0; }'
}

case_package_of_an_absent_header_is_named() {
    absent_header
    build cc -c binding.c
    no_proposal
    report_has '.findings[0].remedy == "as root: apt install python3-arrays"'
}

# optional_binding SWITCH MAIN
optional_binding() {
    absent_header
    cmake_lists C "add_executable(prog $2)" "if (NOT $1)" 'target_sources(prog PRIVATE binding.c)' 'endif()'
    build sh -c 'cmake . && make'
    report_has '.findings | length == 1 and (.[0].remedy | contains("apt install python3-arrays"))'
}

case_switch_that_avoids_an_absent_header_is_a_choice() {
    optional_binding DISABLE_PYTHON good.c
    still_fails 2
    report_has '.proposal | (.command | contains("-DDISABLE_PYTHON=ON")) and (.summary | contains("leaves binding.c out"))'
    proposal_builds
}

slow_switch_that_breaks_the_link_is_not_reported() {
    put main.c 'int bind_all(void);' 'int main(void) { return bind_all(); }'
    optional_binding DISABLE_PYTHON main.c
    no_proposal
}

slow_mpi_is_not_switched_off_for_an_absent_header() {
    optional_binding DISABLE_MPI good.c
    no_proposal
}

case_destination_folder_is_made_first() {
    put Makefile 'install: good ; cp good @/srv/apps/bin/good'
    build make install
    still_fails 2
    absent "$T/srv/apps"
    report_has --arg line "mkdir -p $T/srv/apps/bin && make install" '.proposal.command == $line'
    proposal_builds
    "$T/srv/apps/bin/good"
}

case_one_line_makes_every_destination_folder() {
    put Makefile 'install: good ; cp good @/srv/bin/ && cp good.c @/srv/src/'
    build make install
    proposal_builds
    [ -e "$T/srv/src/good.c" ] || fail "the line did not install all"
}

case_folder_of_objects_is_made_first() {
    put Makefile 'obj/good.o: ; cc -c good.c -o $@'
    build make
    report_has '.proposal.command == "mkdir -p obj && make"'
    proposal_builds
}

case_absent_source_of_a_copy_gets_no_folder() {
    put Makefile 'install: ; cp no-such-file @/srv/apps/file'
    build make
    no_proposal
}

run_cases "$@"
