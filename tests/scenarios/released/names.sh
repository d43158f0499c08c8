# shellcheck shell=bash
# Every command, option, exit status, id and JSON key of each release is still there.
machine=cluster
toolkit=cuda-12.9
# shellcheck source=tests/support/released.sh
. /opt/project/tests/support/released.sh

steps() {
    list_options | assert_kept options
    list_findings | assert_kept findings
    list_canaries | assert_kept canaries
    list_schema_keys | assert_kept keys-schema
    # These end in the statuses 0, 1 and 2.
    sample_reports assert_keys_kept

    exits 3 cucanary probe --mpi none --output /dev/full
    exits 7 cucanary exec --no-fix --quick --mpi none -- sh -c 'exit 7'
    exits 125 cucanary exec --no-fix --quick --mpi none --arch sm_20 -- true
    exits 126 cucanary exec --no-fix --quick --mpi none -- ./report.json
    exits 127 cucanary exec --no-fix --quick --mpi none -- no-such-program
}
