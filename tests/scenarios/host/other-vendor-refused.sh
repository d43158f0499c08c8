# shellcheck shell=bash
# A clang with Intel's macros stands in for icpx. The toolkit's header is real, and refuses it twice.
toolkit=cuda-12.4

steps() {
    printf '#!/bin/sh\nexec clang++-16 -w -D__clang_major__=21 -D__INTEL_CLANG_COMPILER=20250300 -D__INTEL_LLVM_COMPILER=20250300 "$@"\n' >icpx
    chmod +x icpx
    report 1 check --quick --mpi none --ccbin ./icpx
    assert_finding host-compiler-unsupported error 'unsupported Intel ICX compiler'
    assert_no_errors_but host-compiler-unsupported
    ! grep 'accepts clang up to' report.json || fail "its release gets the blame"
}
