# shellcheck shell=bash disable=SC2016,SC2030,SC2031,SC2154,SC2034
# What a build that passed has made is found and checked, and a sound one gets no word.
# shellcheck source=tests/support/cases.sh
. "$(dirname "$0")/../support/cases.sh"

# made PATH...: just these were checked.
made() {
    report_has --arg paths "$*" '([.made[].path] | sort) == ($paths | split(" ") | sort)'
}

no_word() {
    [ "$built" = 0 ] || fail "exit status $built"
    report_has '.findings == [] and .proposal == null and .trials == 0 and all(.story[]; contains("passed") | not)'
}

# warned ID TEXT
warned() {
    [ "$built" = 0 ] || fail "exit status $built"
    (cd "$T" && assert_finding "$@") || exit
}

needs_a_library() {
    mkdir -p "$T/srv/lib"
    cc -shared -fPIC -xc - -o "$T/srv/lib/libpart.so" <<<'int part(void) { return 0; }'
    put app.c 'int part(void);' 'int main(void) { return part(); }'
    put Makefile 'app: app.c ; cc app.c -L@/srv/lib -lpart -o app'
}

cuda_project() {
    put k.cu '__global__ void k() {} int main() {}'
    put Makefile 'NVCC := $(shell command -v no-nvcc)' "$@"
}

case_a_library_that_the_loader_lacks() {
    needs_a_library
    build make
    warned runtime-lib-not-found warning "$T/srv/lib"
    exits 127 ./app
    proposal_builds
    ./app
}

case_strict_makes_it_a_failure() {
    needs_a_library
    options=(--strict --no-retry)
    build make
    [ "$built" = 1 ] || fail "exit status $built"
    report_has '.status == 0 and .verdict == "fail" and .trials == 0 and .proposal.tried == false'
    sh -c "$(reported .proposal.command)"
    ./app
}

case_a_line_remakes_no_file_of_the_user() {
    needs_a_library
    put example.ini example
    precious params.ini
    printf 'app: params.ini\nparams.ini: ; cp example.ini $@\n' >>Makefile
    options=(--no-retry)
    build make
    sh -c "$(reported .proposal.command)"
    kept params.ini
    ./app
}

case_a_line_gets_past_the_commands_own_mkdir() {
    needs_a_library
    build sh -c 'mkdir out && cd out && cc ../app.c -L'"$T/srv/lib -lpart -o app"
    proposal_builds
    out/app
}

case_an_older_library_comes_first() {
    needs_a_library
    mkdir "$T/srv/old"
    cc -shared -fPIC -xc - -o "$T/srv/old/libpart.so" <<<'int other;'
    LD_LIBRARY_PATH=$T/srv/old build make
    warned undefined-symbol warning 'defines part'
}

case_a_program_that_was_only_touched_is_never_removed() {
    needs_a_library
    make -s
    put Makefile 'all: ; touch app; echo -L@/srv/lib'
    build make
    warned runtime-lib-not-found warning app
    no_proposal
    options=(--no-retry)
    build sh -c 'touch app; echo -L'"$T/srv/lib"
    [[ $(reported .proposal.command) != *'rm '* ]] || fail "an untried line removes it"
}

case_no_program_is_started() {
    put trap.c '#include <stdio.h>' '__attribute__((constructor)) void f(void) { fopen("@/srv/started", "w"); }' \
        'void PyInit_trap(void) {}' 'int main(void) {}'
    build sh -c 'cc trap.c -o trap && cc -shared -fPIC trap.c -o trap.so'
    no_word
    made trap trap.so
    absent "$T/srv/started"
}

case_its_own_libraries_and_plugins_are_sound() {
    put part.c 'int of_the_host(void);' 'int part(void) { return of_the_host(); }'
    put app.c 'int part(void);' 'int of_the_host(void) { return 0; }' 'int main(void) { return part(); }'
    put Makefile 'app: app.c lib/libpart.so ; cc app.c -Llib -lpart -o app' \
        'lib/libpart.so: ; mkdir lib && cc -shared -fPIC part.c -o $@'
    build make -s
    no_word
    made app lib/libpart.so
    touch app.c
    build make -s
    no_word
    made app
    build make
    no_word
    made
}

case_an_extension_that_lacks_a_source() {
    put ext.c 'void launch(void), PyErr_Print(void);' 'void PyInit_ext(void) { launch(); PyErr_Print(); }'
    put k.cu 'void launch() {}'
    build cc -shared -fPIC ext.c -o ext.so
    warned undefined-symbol warning 'add that file'
    report_has '.findings | tostring | contains("PyErr") | not'
    exits 1 "$cucanary" inspect ext.so
}

case_a_loader_of_its_own_has_its_own_folders() {
    needs_a_library
    local loader
    make -s
    loader=$(readelf -l app | sed -n 's/.*interpreter: \(.*\)]/\1/p')
    # A stand-in: only a loader that was built for this prefix would really search it.
    cp "$loader" "$T/srv/lib/ld.so"
    build cc app.c "-L$T/srv/lib" -lpart "-Wl,--dynamic-linker,$T/srv/lib/ld.so" -o app
    no_word
}

# The command waits while something else writes in the same places.
beside_another_job() {
    (eventually test -e "$T/srv/begun" && eval "$1" && touch "$T/srv/done") &
    program "$T/srv/wait" 'touch @/srv/begun' 'until [ -e @/srv/done ]; do sleep 0.02; done'
}

case_another_jobs_files_are_left_out() {
    needs_a_library
    mkdir -p "$T"/srv/apps/{bin,include}
    cc app.c -L"$T/srv/lib" -lpart -o "$T/srv/broken"
    put Makefile 'all:' '\t@@/srv/wait' '\tmkdir $(O) && cc good.c -o $(O)/solver' '\t@install -p $(O)/solver $(PREFIX)/bin'
    beside_another_job 'mkdir theirs debug && touch debug/CMakeCache.txt &&
        tee theirs/solver debug/good stranger "$T/srv/apps/bin/stranger" <"$T/srv/broken" >/dev/null &&
        chmod +x theirs/solver debug/good stranger "$T/srv/apps/bin/stranger"'
    build make O=ours "PREFIX=$T/srv/apps"
    no_word
    made ours/solver "$T/srv/apps/bin/solver"
}

case_the_project_next_door_is_left_out() {
    put 'my one/Makefile' 'all: ; @@/srv/wait; cc ../good.c -o "an app"'
    put two/solver.c ''
    beside_another_job 'cc good.c -o two/solver'
    build make -C 'my one'
    report_has '[.made[].path] == ["my one/an app"]'
}

case_a_program_that_is_written_beside_the_tree() {
    needs_a_library
    options=(--no-retry)
    mkdir "$T"/srv/{scratch,bin} .out
    ln -s "$T/srv/scratch" linked
    for folder in linked .out ../srv/bin; do
        put Makefile "BIN = $folder" 'all: ; cc app.c -L@/srv/lib -lpart -o $(BIN)/solver'
        build make -s
        warned runtime-lib-not-found warning solver
    done
    rm Makefile
    put go.sh 'cc app.c -L@/srv/lib -lpart -o ../srv/bin/other'
    build sh go.sh
    warned runtime-lib-not-found warning other
}

case_cmake_links_a_program_beside_the_tree() {
    cmake_lists C 'set(CMAKE_RUNTIME_OUTPUT_DIRECTORY @/srv/tools)' 'add_executable(prog good.c)'
    cmake -S . -B out >/dev/null
    CLICOLOR_FORCE=1 build cmake --build out
    made "$T/srv/tools/prog"
}

case_a_home_folder_is_not_walked() {
    cd "$HOME"
    mkdir deep
    beside_another_job 'cc "$T/p/good.c" -o deep/good'
    build sh -c "$T/srv/wait && cc $T/p/good.c -o good"
    made good
}

case_cmakes_probes_are_left_out_and_its_prefix_is_not() {
    cmake_lists C 'add_executable(prog good.c)' 'install(TARGETS prog DESTINATION deep/down)'
    cmake -S . -B "$T/srv/out" "-DCMAKE_INSTALL_PREFIX=$T/srv/apps" >/dev/null
    put k.cu ''
    build cmake -S . -B fresh
    no_word
    made
    build cmake --build "$T/srv/out" --target install
    no_word
    made "$T/srv/out/prog" "$T/srv/apps/deep/down/prog"
}

case_make_ignores_an_empty_nvcc() {
    cuda_project 'gpu: ; $(NVCC) -O2 k.cu -o gpu' 'clean: ; -rm gpu' 'help: ; @echo make gpu'
    build make
    warned nothing-built warning nvcc-not-found
    build make -s gpu
    warned nothing-built warning O2
    for harmless in clean help -n; do
        build make $harmless
        no_word
    done
    options=(--arch sm_90)
    build make
    [ "$built" = 1 ] || fail "exit status $built"
}

case_a_makefile_falls_back_to_the_cpu() {
    cuda_project 'all: cpu $(if $(NVCC),gpu)' 'cpu: ; cc good.c -o cpu' 'gpu: ; nvcc k.cu -o gpu'
    build make
    warned built-without-gpu warning 'no nvcc'
    build make
    no_word
    for purpose in cpu USE_CUDA=0 NO_GPU=1 CPU_ONLY=yes; do
        build make -B $purpose
        no_word
    done
    WITH_CUDA=OFF build make -B
    no_word
    sed -i '1i GPU = 0' Makefile
    build make -B
    no_word
}

run_cases "$@"
