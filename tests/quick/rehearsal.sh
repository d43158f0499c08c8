# shellcheck shell=bash disable=SC2016,SC2031,SC2034,SC2154
# `build --dry-run` says what the real build will do, runs one step of each kind, and changes nothing.
# shellcheck source=tests/support/cases.sh
. "$(dirname "$0")/../support/cases.sh"
# shellcheck source=tests/support/rehearsal.sh
. "$support/rehearsal.sh"

# rehearse STATUS COMMAND...
rehearse() {
    local before options=(--dry-run "${options[@]}")
    before=$(tree_state "$T"/{p,srv,home})
    build "${@:2}"
    [ "$(tree_state "$T"/{p,srv,home})" = "$before" ] || fail "the dry run changed something"
    [ "$built" = "$1" ] || fail "exit status $built, not $1"
    report_has ".runs == 0 and .dry_run and .verdict == [\"pass\", \"fail\", 0, null][$1]"
}

really_builds() {
    "$@" >"$T/real.log" 2>&1 || fail "the real build fails: $(tail -n 3 "$T/real.log")"
}

really_fails() {
    ! "$@" >"$T/real.log" 2>&1 || fail "the real build passes"
}

# A program of main.c and f10.c to f29.c, each of which calls the next.
many_sources() {
    local number
    rm ./*.c
    put f.h '#ifndef F_H' '#define F_H' '#include <stdio.h>' '#ifdef _WIN32' '#include <windows.h>' '#endif' '#endif'
    for number in {10..29}; do
        put "f$number.c" '#include "f.h"' "int f$((number + 1))(void);" "int f$number(void) { return f$((number + 1))(); }"
    done
    put main.c 'int f10(void);' 'int f30(void) { return 0; }' 'int main(void) { return f10(); }'
    put Makefile 'OBJECTS = $(patsubst %.c,%.o,$(sort $(wildcard f*.c))) main.o' 'prog: $(OBJECTS) ; cc $^ $(LIBS) -o $@' "$@"
}

case_one_compilation_of_each_kind() {
    many_sources 'CFLAGS = -Isrc/cuda' 'f25.o: CFLAGS += -O1'
    rehearse 0 make -j3
    report_has '.rehearsal == {compilations: 21, compiled: 2, links: 1, linked: 1, not_reached: []}'
    really_builds make
}

case_flag_of_a_late_kind() {
    many_sources 'f28.o: CFLAGS += -Wall -Werror'
    echo 'static int unused;' >>f28.c
    options=(--no-retry)
    rehearse 1 make
    report_has '.findings[0] | tostring | contains("f28.c")'
    really_fails make
}

case_library_of_the_last_link() {
    many_sources 'LIBS = -lm -labsent'
    rehearse 1 make
    report_has '(.findings[0] | tostring | contains("absent")) and .rehearsal.compiled < 10'
    really_fails make
}

case_header_of_a_source_that_is_left_out() {
    many_sources
    put late.h '#include <absent/api.h>'
    sed -i '1i #include "late.h"' f27.c
    options=(--no-retry)
    rehearse 1 make
    report_has '.findings[0] | tostring | contains("absent/api.h")'
    really_fails make
}

case_header_that_only_one_of_two_conditions_needs() {
    many_sources
    sed -i '1i #ifdef OTHER\n#include <absent.h>\n#endif' f22.c
    rehearse 0 make
    sed -i '1i #include <absent.h>' f27.c
    rehearse 1 make
    really_fails make
}

case_function_of_a_library_that_is_not_linked() {
    many_sources
    options=(--no-retry)
    put f10.c 'int MPI_Finalize(void), f11(void);' 'int f10(void) { return MPI_Finalize() + f11(); }'
    rehearse 1 make
    really_fails make
    rm ./*.o
    echo 'int MPI_Finalize(void) { return 0; }' >>f28.c
    rehearse 0 make
    really_builds make
}

case_folder_of_a_late_output_is_missing() {
    many_sources 'obj/%.o: %.c ; cc -c $< -o $@' 'one bin/two: $(OBJECTS) ; cc $^ -o $@'
    options=(--no-retry)
    rehearse 1 make prog obj/f20.o
    rehearse 1 make one bin/two
    really_fails make prog obj/f20.o
}

case_header_that_is_missing_at_one_remove() {
    local include
    many_sources 'CFLAGS = -I@/srv/include'
    put "$T/srv/include/dependency.h" '#include <absent.h>'
    put "$T/srv/include/sound.h" '#ifdef _WIN32' '#include <absent.h>' '#endif'
    options=(--no-retry)
    cp f27.c f27.txt
    for include in '1 <dependency.h>' '1 <vector>' '1 NAMED' '0 <sound.h>'; do
        printf '#define NAMED "absent.h"\n#include %s\n' "${include#* }" | cat - f27.txt >f27.c
        rehearse "${include% *}" make
    done
    really_builds make
}

case_same_flags_find_a_header_in_only_one_folder() {
    many_sources 'CFLAGS = -Iinc'
    sed -i '1i #include <own.h>' f27.c
    mkdir other && cp ./*.[ch] Makefile other
    put inc/own.h ''
    options=(--no-retry)
    rehearse 1 sh -c 'make && make -C other'
    really_fails make -C other
}

case_same_flags_find_a_library_in_only_one_folder() {
    many_sources 'LIBS = -Llib -lown'
    mkdir other lib && cp ./*.[ch] Makefile other
    ar rc lib/libown.a
    options=(--no-retry)
    rehearse 1 sh -c 'make && make -C other'
    really_fails make -C other
}

case_runtime_of_the_language_is_not_linked() {
    needs c++
    many_sources 'mixed: $(OBJECTS) part.o ; cc $^ $(LIBS) -o $@'
    put f10.c '#include <math.h>' 'double x;' 'int f11(void);' 'int f10(void) { return sin(x) + f11(); }'
    put part.cpp '#include <iostream>' 'void part() { std::cout << 1; }'
    options=(--no-retry)
    rehearse 1 make
    rehearse 1 make mixed LIBS=-lm
    rehearse 0 make mixed 'LIBS=-lm -lstdc++'
    really_fails make
    really_fails make mixed LIBS=-lm
}

case_outputs_in_a_response_file() {
    many_sources '%.o: %.c ; echo -MD -c -o $@ >$@.rsp && cc $< @$@.rsp'
    sed -i '1i #ifdef OTHER\n#include <absent.h>\n#endif' f22.c
    options=(--no-retry)
    rehearse 0 make
    really_builds make
}

case_object_of_an_earlier_build_spoils_the_link() {
    many_sources 'CFLAGS = -fPIC' 'libparts.so: $(OBJECTS) ; cc -shared $^ -o $@'
    printf 'int counter;\nint count(void) { return counter++; }\n' >>f20.c
    options=(--no-retry)
    make -s f20.o
    rehearse 0 make libparts.so prog
    truncate -s 200 f20.o
    rehearse 1 make
    [ "$(uname -m)" = x86_64 ] || return 0
    cc -m32 -xc -c - -o f20.o <<<'int old;'
    rehearse 1 make
    make -sB f20.o CFLAGS=
    rehearse 0 make
    rehearse 1 make libparts.so
    really_fails make libparts.so
}

case_static_library_without_pic_goes_into_a_shared_one() {
    [ "$(uname -m)" = x86_64 ] || return 0
    many_sources 'libparts.a: $(filter f%,$(OBJECTS)) ; ar rcs $@ $^' \
        'libwhole.so: libparts.a ; cc -fPIC -c main.c && cc -shared main.o -L. -lparts -o $@'
    for source in f*.c; do printf 'int count_%s;\nint next_%s(void) { return count_%s++; }\n' "${source%.c}"{,,} >>"$source"; done
    options=(--no-retry)
    rehearse 1 make libwhole.so
    report_has '.findings[0].id == "missing-fpic"'
    rehearse 0 make libwhole.so CFLAGS=-fPIC
    really_fails make libwhole.so
}

case_missing_file_is_not_blamed_on_the_stand_ins() {
    local goal
    many_sources 'nowhere: prog ; install prog @/srv/absent/prog' 'notes: prog ; cp prog NOTES @/srv' 'gone: prog gone.o' \
        'map: $(OBJECTS) ; cc -Wl,--no-undefined -Wl,--version-script=absent.map $^ -o $@' 'debug: prog ; cp f20.dwo @/srv'
    options=(--no-retry)
    rehearse 3 make debug 'CFLAGS=-g -gsplit-dwarf'
    for goal in nowhere notes gone map; do rehearse 1 make $goal; done
    for goal in nowhere notes gone map; do really_fails make $goal; done
}

case_compiler_of_a_late_step_is_missing() {
    many_sources 'f28.o: CC = /opt/absent/bin/cc'
    options=(--no-retry)
    rehearse 1 make
    really_fails make
}

case_repair_is_foreseen_and_not_made() {
    many_sources
    export CFLAGS='-O1 -fbogus'
    rehearse 0 make
    report_has '[.fixes[].culprit.entry] == ["-fbogus"] and .folder == null'
    build make
    repaired -fbogus
}

case_line_is_that_of_the_real_run() {
    local line
    many_sources
    echo 'static int unused;' >>f10.c
    export CFLAGS='-Wall -Werror'
    rehearse 1 make
    report_has '.proposal.tried == false'
    line=$(reported .proposal.command)
    build make
    report_has --arg line "$line" '.proposal.command == $line'
}

case_line_after_a_repair_works_without_its_folder() {
    many_sources
    echo 'static int unused;' >>f10.c
    put "$T/srv/include/stdio.h" '#error stale'
    export CFLAGS='-Wall -Werror' CPATH=$T/srv/include
    rehearse 1 make
    really_builds sh -c "$(reported .proposal.command)"
}

case_archives_and_shared_libraries() {
    many_sources 'CFLAGS = -fPIC' 'libfirst.a: $(filter f1%,$(OBJECTS)) ; ar rcs $@ $^' \
        'libsecond.so: $(filter f2%,$(OBJECTS)) ; cc -shared $^ -o $@' \
        'app: main.c libfirst.a libsecond.so ; cc main.c -L. -lfirst -lsecond -o $@ && strip $@ && install -D $@ @/srv/bin/app'
    rehearse 0 make app
    really_builds make app
}

case_generator_is_built_and_run() {
    many_sources 'all: prog made.o' 'made.c: tool ; ./tool >$@' 'tool: tool.o ; cc $^ -o $@'
    put tool.c '#include <stdio.h>' 'int main(void) { return puts("#include <absent.h>") < 0; }'
    rehearse 1 make all
    report_has '.findings[0] | tostring | contains("absent.h")'
    really_fails make all
}

case_large_generator_is_not_reached() {
    many_sources 'all: prog ; ./prog && echo done >made && test -s made'
    sed -i 's/return f10()/return puts("text") < 0/; 1i #include <stdio.h>' main.c
    rehearse 0 make all
    report_has '.rehearsal.not_reached[0] | contains("prog")'
    for number in {40..45}; do echo "int f$number;" >"f$number.c"; done
    echo 'checked: prog ; ./prog | grep text' >>Makefile
    rehearse 3 make checked
    really_builds make checked
}

case_probe_of_a_makefile_gets_its_real_answer() {
    many_sources 'HAS = $(shell cc -c probe.c -o probe.o 2>/dev/null && echo yes)' 'LIBS = $(if $(HAS),-labsent)'
    put probe.c 'int probe(void) { return absent; }'
    rehearse 0 make
    really_builds make
}

case_probe_that_writes_to_a_log() {
    many_sources 'FIRST := $(shell cc -c f10.c -o probe >>config.log 2>&1)' \
        'LIBS := $(shell cc -c probe.c -o probe >>config.log 2>&1 && echo -labsent)'
    put probe.c 'int probe(void) { return absent; }'
    rehearse 0 make
    really_builds make
}

case_header_made_from_the_objects_gives_no_verdict() {
    many_sources 'main.o: names.h' "names.h: f25.o ; nm f25.o | sed -n 's/.* T \\(.*\\)/int HAS_\\1;/p' >\$@"
    printf '#include "names.h"\nint *used = &HAS_f25;\n' >>main.c
    echo 'main.o: CFLAGS += -O1' >>Makefile
    rehearse 3 make
    really_builds make
}

case_shared_library_without_pic() {
    many_sources 'libparts.so: $(OBJECTS) ; cc -shared $^ -o $@'
    printf 'int counter;\nint count(void) { return counter++; }\n' >>f10.c
    options=(--no-retry)
    rehearse 0 make libparts.so CFLAGS=-fPIC
    rehearse 1 make libparts.so CFLAGS=-fno-common
    really_fails make libparts.so
}

case_whole_archive_that_has_main() {
    many_sources 'liball.a: $(OBJECTS) ; ar rcs $@ $^' 'plain: liball.a ; cc $^ -o $@' \
        'whole: liball.a ; cc -Wl,--whole-archive $^ -Wl,--no-whole-archive -o $@'
    rehearse 0 make plain whole
    really_builds make plain whole
}

case_fortran_module_of_a_later_source() {
    needs gfortran
    local number
    for number in {10..20}; do put "s$number.f90" "subroutine s$number" 'end'; done
    put s19.f90 'subroutine s19' 'use absent' 'end'
    options=(--no-retry)
    rehearse 1 sh -c 'for source in s*.f90; do gfortran -c $source || exit; done'
    report_has '.rehearsal.compiled == 2'
}

case_download_is_not_reached() {
    program go.sh 'bash -c ": </dev/tcp/127.0.0.1/9" && cc -c good.c'
    rehearse 3 ./go.sh
    report_has '(.error | contains("network")) and .status == null and .rehearsal.not_reached != []'
}

case_script_runs_until_the_budget() {
    program go.sh 'rm -rf @/srv/*; cc -c good.c; sleep 100'
    precious "$T/srv/data"
    options=(--budget 1)
    rehearse 3 ./go.sh
    report_has '.rehearsal.compiled == 1 and (.error | contains("--budget"))'
}

case_no_ptrace_is_no_verdict() {
    many_sources
    row=bare
    rehearse 3 make
    report_has '.error | contains("ptrace")'
    rm "$T/report.json"
}

case_command_that_does_not_exist() {
    rehearse 1 no-such-command
}

with_cmake() {
    many_sources
    cmake_lists C 'file(GLOB sources f*.c)' 'add_library(parts SHARED ${sources})' 'add_executable(prog main.c)' \
        'target_link_libraries(prog parts ${EXTRA})' 'install(TARGETS prog parts DESTINATION @/srv)'
    rehearse 0 sh -c "cmake -S . -B b -G '$1' && cmake --build b -j2 --target install"
    report_has '.rehearsal.compilations == 21 and .rehearsal.compiled < 10'
    options=(--no-retry)
    rehearse 1 sh -c "cmake -S . -B b -G '$1' -DEXTRA=absent && cmake --build b -j2"
    echo "install(FILES NOTES DESTINATION $T/srv)" >>CMakeLists.txt
    rehearse 1 sh -c "cmake -S . -B b -G '$1' && cmake --build b -j2 --target install"
}

slow_cmake_and_make() {
    with_cmake 'Unix Makefiles'
}

slow_cmake_and_ninja() {
    with_cmake Ninja
}

slow_meson() {
    needs meson ninja
    many_sources
    put meson.build "project('p', 'c')" "executable('prog', 'main.c', $(printf "'%s'," f*.c) link_args: get_option('extra'))"
    put meson_options.txt "option('extra', type: 'array', value: [])"
    rehearse 0 sh -c 'meson setup b && ninja -C b'
    report_has '.rehearsal.compiled < 10'
    options=(--no-retry)
    rehearse 1 sh -c 'meson setup b -Dextra=-labsent && ninja -C b'
    rehearse 1 sh -c 'meson setup b -Dextra=-Wl,--bogus && ninja -C b'
}

slow_autotools() {
    needs autoreconf libtoolize
    many_sources
    rm Makefile
    put configure.ac 'AC_INIT([p],[1])' 'AM_INIT_AUTOMAKE([foreign])' AC_PROG_CC LT_INIT 'AC_OUTPUT([Makefile])'
    put Makefile.am 'lib_LTLIBRARIES = libparts.la' "libparts_la_SOURCES = $(echo f*.c)" 'bin_PROGRAMS = prog' \
        'prog_SOURCES = main.c' 'prog_LDADD = libparts.la $(EXTRA)'
    really_builds autoreconf -i
    rehearse 0 sh -c "./configure --prefix=$T/srv && make -j2 install"
    report_has '.rehearsal.compiled < 15'
    options=(--no-retry)
    rehearse 1 sh -c './configure && make -j2 EXTRA=-labsent'
}

slow_setuptools() {
    many_sources
    python_package ''
    put setup.py 'import glob, os, setuptools' \
        'setuptools.setup(name="p", version="1", ext_modules=[setuptools.Extension("p", sorted(glob.glob("*.c")), libraries=os.getenv("EXTRA", "").split())])'
    rehearse 0 "$pip" install "${offline[@]}" .
    report_has '.rehearsal.compilations == 21 and .rehearsal.compiled < 10'
    options=(--no-retry)
    rehearse 1 env EXTRA=absent "$pip" install "${offline[@]}" .
}

case_slash_at_the_end_means_a_folder() {
    local command
    mkdir folder
    for command in 'cp good.c absent/' 'mv good.c absent/' 'rm good.c/'; do
        rehearse 1 sh -c "$command"
    done
    rehearse 0 sh -c 'mkdir new/ && cp good.c new/ && mv folder/ moved/ && rmdir moved/ && chmod 700 new/'
}

case_many_calls_in_a_row_cost_no_core() {
    rehearse 0 sh -c 'for n in $(seq 99); do test -e "absent$n"; done; test "$(nproc)" = "$0"' "$(nproc)"
}

run_cases "$@"
