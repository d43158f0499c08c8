# shellcheck shell=bash disable=SC2016
# Debian 13 brings gcc 14 and a glibc that CUDA 12 does not know.
suite=wide
machine=trixie
toolkit=cuda-13.2
needs=cuda-12.9
# shellcheck source=tests/support/rescue.sh
. /opt/project/tests/support/rescue.sh

new_gcc_rejects_old_c() {
    project old-c sum.c '#include <stddef.h>\nstruct table { int (*sum)(void *, int); };
static int on_gpu(void *p, size_t n) { return p && n; }\nvoid fill(struct table *t) { t->sum = on_gpu; }\n' \
        Makefile 'CFLAGS = -O2\nsum.o: sum.c; $(CC) $(CFLAGS) $(CPPFLAGS) -c $<\n'
    ends_built env.sh -- make
    assert_json '.proposal.summary | test("-Wno-error=incompatible-pointer-types")'
}

nvcc_named_by_its_path() {
    rm "$LAB"/cuda-12.9/bin/*-conda-linux-gnu-*
    export PATH=$LAB/cuda-12.9/bin:${PATH/$TOOLKIT\/bin:/}
    project named Makefile 'k.o: k.cu; $(NVCC) -arch=sm_80 -c k.cu\n'
    fails_alone "make -B NVCC=$LAB/cuda-12.9/bin/nvcc" 'exception specification'
    ends_built . -- make -B NVCC="$LAB/cuda-12.9/bin/nvcc"
}

steps() {
    each_case new_gcc_rejects_old_c nvcc_named_by_its_path
}
