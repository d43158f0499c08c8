# shellcheck shell=bash
# The broken Debian 11.8: each module system loads the module, a CMake RDC project builds, and unloading restores all.
suite=wide
machine=debian-11.8
needs=environment-modules
# shellcheck source=tests/support/modules.sh
. /opt/project/tests/support/modules.sh

write_module() (
    umask 077
    # This shell's faults are not the module's.
    NVCC_APPEND_FLAGS=--no-such-flag CUDA_HOME=/nowhere TMPDIR=/nowhere \
        report 0 module --out "/opt/my $1" --syntax "$1" --arch '7.5 8.0+PTX' --mpi none
    assert_json '.changed and all(.findings[]; .severity == "note") and .fixes[0].id == "cudadevrt-not-on-nvlink-path"'
    assert_json ".module.load == [\"module use '/opt/my $1'\", \"module load cuda/11.8.89\"]"
    [ -z "$(find "/opt/my $1" ! -type l ! -perm -o=r)" ] || fail "not readable by everyone"
    ! grep -rE '/tmp/|/root|/nowhere' "/opt/my $1" || fail "it refers to this shell's folders"
)

use_module() (
    start_modules "$1"
    export NVCC_APPEND_FLAGS='-Xcompiler -O2 -Xcompiler -g' CUDA_HOME='/my/a:b  c/' CUDAARCHS='70;70'
    module use "/opt/my $1"
    environment >before
    module --terse avail 2>listed
    [ "$(grep -c 'cuda.*[^/]$' listed)" = 1 ] || fail "more than the module is listed: $(cat listed)"
    module help cuda 2>help.txt
    assert_contains help.txt 'Fixed cudadevrt-not-on-nvlink-path'
    module load cuda
    [ "$CUDAARCHS $TORCH_CUDA_ARCH_LIST $("$CUDAHOSTCXX" -dumpversion)" = '75-real;80 7.5;8.0+PTX 11' ]
    [ "$(command -v nvcc)" = "$CUDA_HOME/bin/nvcc" ]
    [ -z "${CPATH-}${CC-}${LD_LIBRARY_PATH-}" ]
    CUDAARCHS=80 build_with_cmake
    if [ "$1" = lua ]; then
        report 0 module --out "/opt/my $1" --arch '7.5 8.0+PTX' --mpi none
        assert_json '.changed == false and .fixes[0].id == "cudadevrt-not-on-nvlink-path"'
    fi
    module unload cuda
    assert_environment_is before

    # Without the names that rsync -C drops.
    mkdir "/opt/moved-$1"
    tar -C "/opt/my $1" --exclude-vcs --exclude={'*.so','*.a','*.o','*.orig',core} -c . | tar -C "/opt/moved-$1" -x
    rm -r "/opt/my $1"
    module use "/opt/moved-$1"
    module load cuda/11.8.89
    build_dynamic_parallelism -dlto
)

steps() {
    break_debian_libraries
    ! logged build_dynamic_parallelism >build.log || fail "the fault does not break the build"
    for syntax in lua tcl; do
        write_module $syntax
        use_module $syntax
    done
}
