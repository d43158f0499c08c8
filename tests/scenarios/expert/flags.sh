# shellcheck shell=bash disable=SC2016
# The cure is one flag more or less for the failing step, given in a way that the build reads.
toolkit=cuda-13.2
# shellcheck source=tests/support/rescue.sh
. /opt/project/tests/support/rescue.sh

SUMS="subroutine sums(x, v)\ninclude 'mpif.h'\nreal :: x, v(4), y, w(4)\ninteger :: e
call MPI_Reduce(x, y, 1, MPI_REAL, MPI_SUM, 0, MPI_COMM_WORLD, e)
call MPI_Reduce(v, w, 4, MPI_REAL, MPI_SUM, 0, MPI_COMM_WORLD, e)\nend\n"

cub_under_an_old_standard() {
    project cub c.cu '#include <cub/version.cuh>\n#include <cub/util_cpp_dialect.cuh>\n' \
        Makefile 'c.o: c.cu; nvcc -std=c++14 -c c.cu\n'
    ends_built 'std=c..17' -- make -B
}

makefile_reads_no_fortran_flags() {
    project unread sums.f90 "$SUMS" Makefile 'sums.o: sums.f90; mpif90 -O2 -c sums.f90\n'
    ends_built 'OMPI_FC=.*allow-argument-mismatch' --require mpi --no-run -- make -B
}

makefile_sets_its_fortran_flags() {
    project set sums.f90 "$SUMS" Makefile 'FFLAGS = -O2\nsums.o: sums.f90; mpif90 $(FFLAGS) -c $<\n'
    PATH=${PATH/$TOOLKIT\/bin:/} ends_built allow-argument-mismatch -- make
}

nvcc_flag_reaches_mpicc() {
    project pic h.c '#include <mpi.h>\nint start(void) { return MPI_Init(0, 0); }\n' Makefile 'PIC = -Xcompiler -fPIC
all: h.o k.o\nh.o: h.c; mpicc -O2 $(PIC) -c $<\nk.o: k.cu; nvcc -O2 $(PIC) -c $<\n'
    ends_built 'Xcompiler from mpicc.*Makefile:1' -- make
}

include_that_a_header_no_longer_brings() {
    project include a.cpp '#include <cstddef>\nstd::size_t most() { return std::numeric_limits<int>::max(); }\n' \
        Makefile 'a.o: a.cpp\n'
    ends_built 'include.*limits' -- make
}

warnings_as_errors_in_an_argument() {
    project argument a.c 'int one(int unused) { return 1; }\n' Makefile 'CFLAGS = -O2\na.o: a.c\n'
    ends_built "CFLAGS=-O0 -Wall -Wextra -Werror -Wno-error=unused-parameter" -- make CFLAGS='-O0 -Wall -Wextra -Werror'
}

old_library_in_an_argument() {
    mkdir /opt/old && gcc -xc -shared -fPIC - -o /opt/old/libm.so <<<'int old;'
    project old-library m.c '#include <math.h>\nint main(int n, char **v) { return cos(n); }\n' \
        Makefile 'm: m.c; cc $(CFLAGS) m.c -lm -o m\n'
    ends_built 'make CFLAGS=-O0\)?$' -- make CFLAGS='-O0 -L/opt/old'
}

compiler_in_an_argument() {
    project compiler a.c 'int a;\n' Makefile 'a.o: a.c\n'
    ends_built 'make\)?$' -- make CC=icc
}

steps() {
    each_case cub_under_an_old_standard makefile_reads_no_fortran_flags makefile_sets_its_fortran_flags \
        nvcc_flag_reaches_mpicc include_that_a_header_no_longer_brings warnings_as_errors_in_an_argument \
        old_library_in_an_argument compiler_in_an_argument
}
