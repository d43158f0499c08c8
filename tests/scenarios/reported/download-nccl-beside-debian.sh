# shellcheck shell=bash disable=SC2034
# Debian has no package of NCCL for its toolkit.
machine=debian-11.8
# shellcheck source=tests/support/download.sh
. /opt/project/tests/support/download.sh

steps() {
    nccl_project
    asks_for library-missing 'nccl cuda-version=11.8' make
}
