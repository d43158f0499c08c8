# shellcheck shell=bash
# As fetch.sh, for a user who has the system's pip and no conda.
# shellcheck source=tests/support/fetch.sh
. /opt/project/tests/support/fetch.sh

users_project() {
    python3 -m pip --version >/dev/null || skip "pip is not installed"
    project "$@"
    chown -R 65534:65534 .
}
