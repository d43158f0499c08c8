# shellcheck shell=bash
suite=wide
toolkit=cuda-12.4
needs=cuda-12.0
expect=cudadevrt-missing
evidence=damaged

fault() {
    truncate -s 500000 "$(target_folder cuda-12.4)/lib/libcudadevrt.a"
    LIBRARY_PATH=$(target_folder cuda-12.0)/lib
    export LIBRARY_PATH
}
build() { build_dynamic_parallelism; }
verify() {
    report 1 fix --apply --mpi none
    assert_json '.fixes == [] and .changed == false'
}
