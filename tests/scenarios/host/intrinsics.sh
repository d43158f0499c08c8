# shellcheck shell=bash
# conda's own g++ passes the version check and builds ordinary programs, but not with <immintrin.h>.
suite=wide
toolkit=cuda-12.4
expect=gcc-intrinsics-unknown
severity=warning
cure=folder

fault() { use_conda_compiler cuda-12.4; }
build() { build_kernel -include immintrin.h; }
# The compiler that the advice names was tried. conda's own is there under a second name.
verify() {
    local advised
    advised=$(jq -r '.findings[0].remedy | capture("with which it compiles: nvcc -ccbin (?<path>[^ ]+)").path' report.json)
    build_kernel -c -include immintrin.h -ccbin "$advised"
}
