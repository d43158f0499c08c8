# shellcheck shell=bash
# The commands since release 0.2.0 keep their keys, and its survey compares with today's of the same site.
needs=cuda-12.4
# shellcheck source=tests/support/released.sh
. /opt/project/tests/support/released.sh

steps() {
    sample_site_reports assert_keys_kept
    report 0 diff "$RELEASED/0.2.0/reports/survey.json" survey.json
    assert_json '.unchanged == 2'
    report 1 diff "$RELEASED/0.2.0/reports/survey.json" worse.json
    assert_json '[.broke[].load] == ["module load cuda/12.4"]'
}
