# shellcheck shell=bash disable=SC2016
# A compiler that hangs says nothing of another that is only slow, though both wait in a program of the same name.
suite=wide
toolkit=cuda-12.4
# shellcheck source=tests/support/proof.sh
. /opt/project/tests/support/proof.sh

steps() {
    mkdir hung slow
    script hung/g++ 'sleep 1000'
    # Once only, so that a busy machine has the rest of the deadline.
    script slow/g++ '! mkdir /tmp/work/slept 2>/dev/null || sleep 5' 'exec /usr/bin/g++ "$@"'
    report 0 matrix --quick --jobs 1 --timeout 12 --nvcc "$TOOLKIT" --ccbin "$PWD/hung/g++" --ccbin "$PWD/slow/g++"
    assert_json '[.cells[].verdict] == ["fail", "pass"]'
}
