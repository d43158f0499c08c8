# shellcheck shell=bash disable=SC2119
# Release 0.2.0's module replaces the loaded compiler. It still loads, `check` tells, and writing it again mends it.
toolkit=cuda-12.4
needs=gcc-15
suite=wide
# shellcheck source=tests/support/released.sh
. /opt/project/tests/support/released.sh

steps() {
    use_conda_compiler gcc-15
    unpack 0.2.0 module-family "$TOOLKIT/bin/nvcc.profile"
    install_compiler gcc-11 /usr/bin/gcc-11 /usr/bin/g++-11
    lua_module /opt/modules/GCC/11 gcc-11
    start_modules lua
    module use /opt/modules
    module load GCC cuda
    [ "$(gcc -dumpversion) $(host_major)" = '12 12' ]
    report 1 check --quick --strict --mpi none
    assert_finding module-compiler-bypassed warning GCC/11

    module purge
    report 0 module --out /opt/modules --name cuda/12.4 --mpi none
    module load GCC cuda
    [ "$(gcc -dumpversion) $(host_major) ${CC-unset}" = '11 11 unset' ]
    report 0 check --quick --strict --mpi none
}
