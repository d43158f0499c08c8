# shellcheck shell=bash disable=SC2016
# CMake writes CFLAGS into its cache at the first configuration.
# shellcheck source=tests/support/rescue.sh
. /opt/project/tests/support/rescue.sh

steps() {
    hello_sources
    export CFLAGS='-O1 -Dputs=site_puts'
    left_to_the_user 2 CFLAGS -Dputs=site_puts sh -c 'echo mine >notes.txt; cmake -B new && cmake --build new'
    new/hello
    test -e notes.txt

    export CFLAGS='-O1 -fbogus'
    rescued CFLAGS -fbogus sh -c 'cmake -B refused && cmake --build refused'
    assert_json '[.set_aside[].from] == ["/tmp/work/refused/CMakeCache.txt"]'

    export CFLAGS='-O1 -include old.h' && touch /usr/include/old.h
    cmake -B old -DMY_SETTING=kept >/dev/null 2>&1
    echo '#error too old' >>/usr/include/old.h
    cp old/CMakeCache.txt cache.before
    rescue 2 -- cmake --build old
    assert_finding stale-build-folder error -DMY_SETTING=kept
    cmp cache.before old/CMakeCache.txt

    # The user has mended the variable, and only the folder remembers.
    export CFLAGS=-O1
    rescue 2 -- cmake --build old
    assert_finding stale-build-folder error /tmp/work/old
    type_the_line
    assert_contains old/CMakeCache.txt MY_SETTING:UNINITIALIZED=kept
}
