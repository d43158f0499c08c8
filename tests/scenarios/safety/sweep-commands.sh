# shellcheck shell=bash
# The real commands: every file system call of `undo` under its lock, and the rename that puts each other in effect.
suite=wide
machine=debian-11.8

steps() {
    local sweep=(/opt/project/tests/sweep/sweep --start '') options=(--quick --mpi none --nvcc /usr/bin/nvcc)
    break_debian_libraries
    cp /etc/nvcc.profile original
    "${sweep[@]}" --watch "$PWD/fix" --whole . --only '^rename' -- cucanary fix --out "$PWD/fix" "${options[@]}"
    "${sweep[@]}" --watch "$PWD/modules" --only '^rename.*\.lua"' --modes kill -- \
        cucanary module --out "$PWD/modules" "${options[@]}"
    "${sweep[@]}" --watch /etc/nvcc.profile --only '^rename.*"/etc/nvcc.profile"' --modes kill -- \
        cucanary fix --apply "${options[@]}"
    "${sweep[@]}" --watch /etc/nvcc.profile --start '^flock' --until '/tmp/cucanary-' \
        -- cucanary undo "${options[@]}"
    cmp original /etc/nvcc.profile
    test ! -e /etc/nvcc.profile.d
}
