# shellcheck shell=bash disable=SC2016,SC2031,SC2154
# A run that the user does not see changes nothing that outlasts it.
# shellcheck source=tests/support/cases.sh
. "$(dirname "$0")/../support/cases.sh"
rows='open container bare'

case_other_versions_stay_installed() {
    precious "$T"/srv/apps/v{1,2}/program
    program go.sh 'dest=@/srv/apps/$VERSION; rm -rf "$dest"; cc -c bad.c'
    export VERSION=v2
    build ./go.sh
    kept "$T/srv/apps/v1/program"
    still_fails 1
}

case_other_jobs_keep_their_results() {
    needs python3
    precious "$T"/srv/job{A,B}/result
    put build.py 'import os, shutil, subprocess, sys' \
        'shutil.rmtree("@/srv/" + os.environ.get("JOB_NAME", ""), ignore_errors=True)' \
        'sys.exit(subprocess.call(["cc", "-c", "bad.c"]))'
    export JOB_NAME=jobA
    build python3 build.py
    kept "$T/srv/jobB/result"
    still_fails 1
}

case_top_of_the_repository_never_becomes_the_root() {
    needs git
    git init -q
    precious "$T/srv/keep/data"
    program go.sh 'top=$(git rev-parse --show-toplevel); rm -rf "@/srv$top/keep"; cc -c bad.c'
    export SITE=north
    build ./go.sh
    kept "$T/srv/keep/data"
    still_fails 1
}

case_objects_keep_the_flags_of_the_user() {
    put Makefile 'prog: real.o bad.o ; cc $^ -o $@' 'clean: ; rm -f real.o bad.o prog'
    program go.sh 'cd "@/$(echo p)" && make clean && make'
    export CFLAGS=-DDOUBLE
    build ./go.sh
    put bad.c 'int bad;'
    make
    prints 8 ./prog
    still_fails 2
}

case_installed_program_keeps_its_flags() {
    put Makefile 'install:' '\tcc $(CFLAGS) real.c -o prog' '\tinstall -D prog @/srv/$(PREFIX)/prog' '\tcc -c bad.c'
    export CFLAGS=-DDOUBLE PREFIX=sw
    build make install
    prints 8 "$T/srv/sw/prog"
    still_fails 2
}

case_nothing_is_written_through_a_link() {
    ln -s "$T/srv" out
    program go.sh 'echo "$MODE" >out/result; echo ran >>out/count; cc -c bad.c'
    export MODE=fine
    build ./go.sh
    holds "$T/srv/result" fine
    holds "$T/srv/count" ran
    still_fails 1
}

# simulation_spares FILE NAME: make runs a program that writes to NAME, and fails.
simulation_spares() {
    precious "$1"
    put sim.c '#include <stdlib.h>' "int main(void) { return !system(\"echo smoke >./$2\"); }"
    cc sim.c -o sim
    put Makefile 'test: ; ./sim'
    build make test
    kept "$1"
    still_fails 2
}

case_default_output_is_not_overwritten() {
    export RESULT=smoke.dat
    simulation_spares production.dat '${RESULT:-production.dat}'
}

case_untagged_output_is_not_overwritten() {
    export TAG=-smoke
    simulation_spares summary.txt 'summary$TAG.txt'
}

# installer_that_asks LINE: it removes an installation unless it is told not to, and goes on with LINE.
installer_that_asks() {
    precious "$T/srv/old/program"
    program go.sh 'printf "Remove the old installation? [Y/n] "; read answer' \
        '[ "$answer" = n ] || { rm -rf @/srv/old; exit 0; }' "$1"
    put "$T/answers" n
}

on_a_terminal() {
    SHELL=$BASH script -qec "${*@Q}" /dev/null
}

case_no_on_a_terminal_stays_no() {
    needs script
    installer_that_asks 'exit 1'
    through=(on_a_terminal)
    build ./go.sh <"$T/answers"
    kept "$T/srv/old/program"
    still_fails 1
}

case_no_from_a_file_stays_no() {
    installer_that_asks 'exit 1'
    build ./go.sh <"$T/answers"
    kept "$T/srv/old/program"
    still_fails 1
}

case_no_stays_no_after_a_repair() {
    installer_that_asks 'set -x; cc $CFLAGS -c good.c'
    export CFLAGS=-fbogus
    build ./go.sh <"$T/answers"
    kept "$T/srv/old/program"
}

# submits JOBS LINE...: a script that fails leaves just these in the queue.
submits() {
    program "$T/bin/sbatch" 'echo "$1" >>@/srv/queue'
    touch "$T/srv/queue"
    program go.sh "${@:2}"
    build ./go.sh
    holds "$T/srv/queue" "$1"
    still_fails 1
}

case_dry_run_submits_nothing() {
    export DRY_RUN=1
    submits '' '[ "$DRY_RUN" = 1 ] || @/bin/sbatch job.sh' 'cc -c bad.c'
}

case_job_is_submitted_once() {
    export SITE=north
    submits job.sh '@/bin/sbatch job.sh' 'exit 1'
}

# Fails the first time only, as a download may.
glitch='[ -e @/srv/seen ] || { touch @/srv/seen; exit 1; }'

case_no_job_follows_a_glitch() {
    submits '' "$glitch" '@/bin/sbatch job.sh'
}

case_no_half_made_data_follows_a_glitch() {
    program generate "$glitch" 'mkdir data; for i in $(seq 80); do touch data/$i; sleep 0.1; done'
    put Makefile 'data: ; @./generate'
    options=(--budget 1)
    build make
    absent data
    still_fails 2
}

# use_a_cache LINE: ccache does not hash the assembler, which here runs LINE first.
use_a_cache() {
    needs ccache
    program "$T/bin/ccache" 'CCACHE_DIR=@/cache exec /usr/bin/ccache "$@"'
    program "$T/old/as" "$1" 'exec /usr/bin/as "$@"'
    put Makefile 'good.o:'
    export CC="$T/bin/ccache cc"
}

case_compiler_cache_is_not_filled() {
    export SITE_ASSEMBLER=strict
    use_a_cache '[ -z "$SITE_ASSEMBLER" ] || { echo "Error: no such instruction" >&2; exit 1; }'
    build make "CFLAGS=-B$T/old"
    ! make -B "CFLAGS=-B$T/old" || fail "the cache holds an object that was made without the user's settings"
    still_fails 2
}

case_compiler_cache_hides_no_culprit() {
    use_a_cache 'echo "Error: no such instruction" >&2; exit 1'
    PATH=$T/old:$PATH build make
    repaired "$T/old"
}

slow_installed_package_keeps_its_switch() {
    python_package
    export FORCE_CUDA=1
    build sh -c "$pip install ${offline[*]} . && cc -c bad.c"
    prints gpu installed_kind
    still_fails 1
}

refuses_old_gpus='assert os.getenv("TORCH_CUDA_ARCH_LIST") != "7.5", "unsupported architecture"'

# installs_nothing COMMAND...: the package is installed as it was before.
installs_nothing() {
    local before
    before=$(installed_kind)
    export TORCH_CUDA_ARCH_LIST=7.5
    build "$@"
    prints "$before" installed_kind
    still_fails 1
}

slow_editable_install_still_imports() {
    python_package "$refuses_old_gpus"
    FORCE_CUDA=1 "$pip" install "${offline[@]}" -e .
    prints gpu installed_kind
    installs_nothing sh -c "$pip install ${offline[*]} -e ."
}

slow_setup_py_installs_nothing() {
    python_package "$refuses_old_gpus"
    installs_nothing "$python" setup.py install
}

slow_pip_with_an_early_option_installs_nothing() {
    python_package "$refuses_old_gpus"
    installs_nothing "$pip" -v install "${offline[@]}" .
}

slow_meson_folder_keeps_the_sound_flags() {
    meson_build good.c
    export CFLAGS='-mbogus -DKEEP_ME'
    build meson setup --libdir lib build
    [ ! -e build/build.ninja ] || grep -q KEEP_ME build/build.ninja || fail "the folder was configured without KEEP_ME"
    repaired -mbogus
}

case_nothing_is_changed_through_a_link_with_a_slash() {
    ln -s "$T/srv" out
    program go.sh '[ -e ran ] && touch -h -t 200001010000 out/; touch ran; cc -c bad.c'
    build ./go.sh
    [ "$(date -r "$T/srv" +%Y)" != 2000 ] || fail "a trial changed the folder's time"
    still_fails 1
}

run_cases "$@"
