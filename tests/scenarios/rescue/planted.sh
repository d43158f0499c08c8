# shellcheck shell=bash
# A few of the cases of `make test-planted`.
suite=wide
toolkit=cuda-13.2

steps() {
    /opt/project/tests/planted/run /usr/local/bin/cucanary 2 3
}
