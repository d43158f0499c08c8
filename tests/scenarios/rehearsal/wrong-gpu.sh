# shellcheck shell=bash disable=SC2034,SC2016
# A build passes, and yet has no code for the GPU.
toolkit=cuda-13.2
# shellcheck source=tests/support/rescue.sh
. /opt/project/tests/support/rescue.sh

# finds ID [OPTION...] -- COMMAND...: an empty ID stands for a sound build.
finds() {
    rescue $((${#1} > 0)) --no-retry --mpi none --arch A100 "${@:2}"
    assert_json --arg id "$1" '(.findings[0].id // "") == $id'
}

library_of_an_earlier_build() {
    project library main.c 'int main(void) { return 0; }\n' Makefile \
        'app: main.c libk.so; cc main.c -Wl,--no-as-needed,-rpath,$(CURDIR) -L. -lk -o $@
libk.so: k.cu; nvcc -arch=sm_$(SM) -shared -Xcompiler -fPIC $< -o $@\n'
    make -s libk.so SM=90
    finds no-kernel-image -- make SM=80
    make -sB libk.so SM=80
    finds '' -- make SM=80
}

object_of_an_earlier_build() {
    project object Makefile 'app: k.o; nvcc -arch=sm_$(SM) $< -o $@\nk.o: k.cu; nvcc -arch=sm_$(SM) -c $<\n'
    make -s k.o SM=90
    finds no-kernel-image --dry-run -- make SM=80
    finds '' --dry-run -- make -B SM=80
    finds no-kernel-image -- make SM=80
}

device_link_without_the_architecture() {
    project link Makefile 'app: k.o; nvcc $(LINK) $< -o $@\nk.o: k.cu; nvcc -arch=sm_80 -dc $<\n'
    finds '' --dry-run -- make LINK=-arch=sm_80
    finds dlink-arch-mismatch --dry-run -- make
    finds dlink-arch-mismatch -- make
}

makefile_that_the_command_does_not_read() {
    project beside Makefile 'ARCH = sm_90\napp: k.cu; nvcc -arch=$(ARCH) $< -o $@\n'
    finds no-kernel-image -- sh -c 'nvcc -arch=sm_90 k.cu -o app'
    bash -c "$(jq -r .proposal.command report.json)"
    cucanary inspect --arch A100 app
}

steps() {
    each_case library_of_an_earlier_build object_of_an_earlier_build device_link_without_the_architecture \
        makefile_that_the_command_does_not_read
}
