# shellcheck shell=bash disable=SC2016
# A second `exec` searches for nothing, and still gives a fresh verdict.
suite=wide
machine=debian-11.8

# run_exec STATUS: leaves in `calls` the nvcc commands that it ran.
run_exec() {
    exits "$1" strace -f -e trace=execve -s 200 -o calls cucanary exec --quick --mpi none --format json -o report.json -- true
}

steps() {
    break_debian_libraries
    run_exec 0
    assert_contains calls kernels.cu
    run_exec 0
    exits 1 grep -q kernels.cu calls
    assert_json '.changed == false and any(.fixes[]; .id == "cudadevrt-not-on-nvlink-path" and (.proven_by | length > 0))'
    with_folder=$(jq -r .folder report.json)

    # A folder for another environment is not taken.
    mkdir -p /opt/old && printf '#!/bin/sh\nexit 1\n' >/opt/old/as && chmod +x /opt/old/as
    mv "$with_folder" /tmp/aside
    COMPILER_PATH=/opt/old run_exec 0
    run_exec 0
    assert_json --arg folder "$with_folder" '.folder == $folder and all(.fixes[], .kept[]; .id != "harmful-setting")'

    rm /usr/lib/*-linux-gnu/libcudadevrt.a
    run_exec 125
    assert_finding cudadevrt-missing error
}
