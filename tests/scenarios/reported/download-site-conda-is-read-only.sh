# shellcheck shell=bash disable=SC2034
# The toolkit is the site's conda prefix, which the user cannot write.
toolkit=cuda-12.4
# shellcheck source=tests/support/download.sh
. /opt/project/tests/support/download.sh

steps() {
    nccl_project
    asks_for library-missing 'nccl cuda-version=12.4' make
    assert_json '.findings[0].remedy | contains("install -p") | not'
}
