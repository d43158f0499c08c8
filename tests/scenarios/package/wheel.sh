# shellcheck shell=bash disable=SC2034
# Installed from the wheel by an ordinary user, with the checkout out of sight, cucanary names and cures the founding case.
# shellcheck source=tests/support/founding.sh
. /opt/project/tests/support/founding.sh
machine=debian-11.8

steps() {
    /opt/project/packaging/notices notices >/dev/null
    /opt/project/packaging/wheel /run/build/cucanary-static "$(uname -m)" "$(cucanary --version | cut -d' ' -f2)" notices .
    as_user env HOME="$PWD" PATH=/usr/bin PIP_NO_INDEX=1 bash -ec "$(recipe 'The wheel' install.md)"
    ls cucanary/cucanary-*.dist-info/licenses/LGPL-3
    cp -r "$PROGRAMS" programs
    PROGRAMS=$PWD/programs
    break_debian_libraries
    mount -t tmpfs none /opt/project
    mount -t tmpfs none /run/build
    mount -t tmpfs none /usr/local/bin
    export PATH=$PWD/cucanary/bin:$PATH
    hash -r

    ! logged build_dynamic_parallelism || fail "the profile is not broken"
    RUN_AS=nobody report 1 check --quick --mpi none
    assert_finding cudadevrt-not-on-nvlink-path error
    RUN_AS=nobody report 0 fix --quick --mpi none --out /tmp/work/fix
    # shellcheck source=/dev/null
    (. fix/env.sh && build_dynamic_parallelism)
}
