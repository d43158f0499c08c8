# shellcheck shell=bash disable=SC2016,SC2034
# An ordinary user types the commands of docs/failing-build.md, and sees the output that the page shows.
suite=wide
network=yes
machine=debian-11.8
# shellcheck source=tests/support/fetch.sh
. /opt/project/tests/support/fetch.sh

PAGE=failing-build.md

# type_in COMMAND: the user's variables last from one command to the next, as in one terminal.
type_in() {
    echo "\$ $1" >>/tmp/work/typed
    as_user bash -c ". ~/variables; $1"'; status=$?; export -p >~/variables; exit $status' 2>&1 </dev/null | tee -a /tmp/work/screen
}

# step HEADING STATUS...: types each command of the block under it, which must end with the next of these statuses.
# In the block's other lines, "..." stands for any text.
step() {
    local heading=$1 line
    shift
    : >/tmp/work/screen
    while IFS= read -r line; do
        if [[ $line = '$ '* ]]; then
            exits "$1" type_in "${line#$ }"
            shift
        else
            [[ $(</tmp/work/screen) = *${line//.../*}* ]] || fail "$PAGE shows a line that was not printed: $line"
        fi
    done < <(recipe "$heading" $PAGE | sed '/^\$ /!s/[][*?\\]/\\&/g')
    [ $# = 0 ] || fail "$PAGE lacks a command under '$heading'"
}

steps() {
    users_project solver \
        solver.cpp '#include <complex>\nint solve() { return std::complex<int>(1).real(); }\n' \
        legacy.cu '__global__ void step() {}\nint main() {}\n' \
        multi.cu '#include <nccl.h>\nint main() { int version; return ncclGetVersion(&version); }\n' \
        Makefile 'GPU_CC = 30
solver: k.o solver.o\n\tnvcc -arch=sm_80 -rdc=true $^ -lcudadevrt -o $@
k.o: k.cu\n\tnvcc -arch=sm_80 -rdc=true -c $<
legacy: legacy.cu\n\tnvcc -arch=sm_$(GPU_CC) $< -o $@
multi: multi.cu\n\tnvcc -arch=sm_80 $< -lnccl -o $@
clean:\n\trm -f *.o solver legacy multi\n'
    cp "$PROGRAMS/nested.cu" k.cu
    break_debian_libraries
    mkdir -p /opt/old-sdk/include
    echo 'this is no C++' >/opt/old-sdk/include/complex
    install -D /run/build/cucanary-static "/home/user/cucanary-$(cucanary --version | cut -d' ' -f2)-linux-$(uname -m)"
    mount -t tmpfs none /usr/local/bin
    echo 'export CPATH=/opt/old-sdk/include' >/home/user/variables
    chown -R 65534:65534 /home/user
    ! as_user bash -c '. ~/variables && make' || fail "the project builds without help"
    as_user make clean

    step '1. Install' 0 0
    step '2. Check the toolchain' 1
    step '3. Build' 0
    step '4. Keep the fix' 0 0 0
    step '5. Make a choice' 2 0
    step '6. Rehearse a long build' 1
    [ ! -e "$STORE" ] || fail "the rehearsal fetched something"
    step '7. Fetch what is missing' 0
    starts ./multi
    step '8. Explain a log' 2 1
    grep '^\$ ' "/opt/project/docs/$PAGE" | diff - /tmp/work/typed || fail "a command of $PAGE was not typed"
}
