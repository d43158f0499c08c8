# shellcheck shell=bash
# Every file system call of writing a module fails in turn, and the writer is killed at each that writes.
steps() {
    local sweep=(/opt/project/tests/sweep/sweep --watch "$PWD/modules" --whole /__cucanary/
        --needs "$PWD/modules/cuda/12.4.lua" /bin/nvcc)
    "${sweep[@]}" writer module "$PWD/modules" 1
    "${sweep[@]}" --start RENAME_EXCHANGE writer module "$PWD/modules" 2
    assert_contains modules/cuda/12.4.lua 'edition 2'
}
