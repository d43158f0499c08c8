# shellcheck shell=bash disable=SC2016
# `undo` on a fix folder must not take the fixes from everyone.
machine=debian-11.8

refused() {
    report 2 undo "$@"
    assert_json '.error | tostring | contains("cucanary undo --nvcc /usr/bin/nvcc")'
    cmp applied /etc/nvcc.profile
}

steps() {
    cp /etc/nvcc.profile original
    report 0 fix --apply --quick --mpi none
    cp /etc/nvcc.profile applied
    report 0 fix --out /tmp/fix --quick --mpi none
    ln -s /tmp/fix/bin/nvcc linked
    for nvcc in /tmp/fix /tmp/fix/bin/nvcc /tmp/fix/real/nvcc ./linked; do
        refused --nvcc $nvcc
    done
    # shellcheck source=/dev/null
    . /tmp/fix/env.sh
    refused
    report 0 undo --nvcc /usr/bin/nvcc
    cmp original /etc/nvcc.profile
}
