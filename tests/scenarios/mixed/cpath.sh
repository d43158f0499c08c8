# shellcheck shell=bash
suite=wide
machine=debian-11.8
needs=cuda-12.4
expect=mixed-toolkits
evidence='CPATH has'
explains=nothing
cure=both

fault() { CPATH=/opt/mine:$(target_folder cuda-12.4)/include:/opt/theirs && export CPATH; }
after_folder() {
    test "$CPATH" = /opt/mine:/opt/theirs
    # In a shell that has the fix in effect, writing it again must not lose it.
    report 0 fix --out /tmp/fix --mpi none
    assert_json '.changed == false'
}
