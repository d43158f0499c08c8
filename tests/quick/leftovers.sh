# shellcheck shell=bash disable=SC2016,SC2031,SC2154
# Before the run that follows a repair, nothing is deleted, and only what the failed run made is set aside.
# shellcheck source=tests/support/cases.sh
. "$(dirname "$0")/../support/cases.sh"
rows='open container bare'

# cmake_results FOLDER: a build folder that also holds results.
cmake_results() {
    cmake -S . -B "$1"
    precious "$1/results.csv"
}

# meanwhile COMMAND...: as in a second terminal, runs it when a script has got to the line $pause.
pause='touch @/paused; for i in $(seq 600); do [ -e @/resumed ] || sleep 0.05; done'
meanwhile() {
    { eventually test -e "$T/paused" && "$@" && touch "$T/resumed"; } &
}

# repair_flag COMMAND...: builds with a flag that cc refuses.
repair_flag() {
    export CFLAGS=-fbogus
    build "$@"
    wait
}

nothing_was_moved() {
    repaired "${1:--fbogus}"
    report_has '(.set_aside | length) == 0'
}

case_renamed_build_folder_stays() {
    cmake_lists NONE
    cmake_results out
    program go.sh '[ -d out.old ] || mv out out.old' 'set -x; cc $CFLAGS good.c'
    repair_flag ./go.sh
    kept out.old/results.csv
    nothing_was_moved
}

case_folder_of_another_terminal_stays() {
    cmake_lists NONE
    program go.sh "$pause" 'set -x; cc $CFLAGS good.c'
    meanwhile cmake_results debug
    repair_flag ./go.sh
    kept debug/results.csv
    nothing_was_moved
}

# Each task configures a folder of its own, and only the second has the bad flag.
slow_result_of_another_task_stays() {
    cmake_lists C 'add_executable(prog good.c)'
    program task.sh 'cmake -S . -B out-$1 && cmake --build out-$1 && echo precious >out-$1/result'
    program go.sh "$pause" './task.sh 2'
    meanwhile ./task.sh 1
    repair_flag ./go.sh
    kept out-1/result
    repaired -fbogus
    report_has 'all(.set_aside[]?; .from | test("out-2"))'
}

install_programs() {
    mkdir bin env
    cp p/good bin/tool
    cc -shared p/good.c -o env/module.so
    mv tools tools-old
}

case_new_programs_in_the_home_stay() {
    cc good.c -o good
    put Makefile 'prog: ; @./pause' '\tcc $(CFLAGS) good.c -o prog'
    program pause "$pause"
    mv "$T/p" "$HOME" && cd "$HOME" || exit
    install -D p/good tools/old
    meanwhile install_programs
    repair_flag sh -c 'cd p && make'
    ls bin/tool env/module.so tools-old/old || fail "programs that the command never touched are gone"
    nothing_was_moved
}

case_unpacked_library_stays() {
    put v/f.c 'int f;'
    cc -c v/f.c && ar rc v/libf.a f.o && tar cf v.tar v && rm -r v
    program go.sh 'set -x; [ -d v ] || tar xf v.tar; cc $CFLAGS good.c -Lv -lf'
    repair_flag ./go.sh
    [ -e v/libf.a ] || fail "v/libf.a is gone"
    nothing_was_moved
}

case_new_virtual_environment_keeps_its_python() {
    needs python3
    program go.sh 'set -x; [ -d v ] || python3 -m venv --copies --without-pip v; cc $CFLAGS good.c'
    repair_flag ./go.sh
    [ -e v/bin/python ] || fail "v/bin/python is gone"
    nothing_was_moved
}

case_objects_outlast_a_repair_of_the_link() {
    put Makefile 'prog: good.o ; cc $(LDFLAGS) good.o -o prog' \
        'good.o:' '\tcc -c good.c' '\t@echo compiled >>@/srv/count'
    export LDFLAGS=-Wl,--bogus
    build sh -c 'make && echo done'
    holds "$T/srv/count" compiled
    nothing_was_moved --bogus
}

case_half_written_target_is_made_again() {
    put Makefile 'table:' '\techo start >table' '\tcc $(CFLAGS) good.c -o prog' '\techo end >>table'
    repair_flag make
    repaired -fbogus
    [ "$built" = 0 ] || return 0
    holds table $'start\nend'
    holds table.cucanary-old start
    report_has '[.set_aside[].from | sub(".*/"; "")] == ["table"]'
}

# As pip does. The wait makes the command too dear for a search, so the step is tried by itself.
case_step_whose_output_folder_was_cleaned_away() {
    put "$T/srv/old/fnmatch.h" '#error too old'
    put part.c '#include <fnmatch.h>'
    program go.sh 'sleep 1.5; mkdir -p temp; (cd temp && cc -c @/p/part.c -o part.o) || { rm -r @/p/temp; exit 1; }'
    export CPATH=$T/srv/old
    options=(--budget 11)
    build ./go.sh
    repaired "$T/srv/old"
}

run_cases "$@"
