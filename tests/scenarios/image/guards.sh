# shellcheck shell=bash disable=SC2034,SC2016
# The root is read-only, a signal leaves nothing behind, and what cannot work is refused by name.
# shellcheck source=tests/support/images.sh
. /opt/project/tests/support/images.sh

nothing_is_written() {
    mkdir -m 777 site root/open root/open/mounted
    mount -t tmpfs -o mode=777 tmpfs root/open/mounted
    printf '#!/bin/sh\ntouch /new /open/new /open/mounted/new /site/new /etc/new\necho ran >&2\nexit 1\n' |
        install /dev/stdin root/usr/bin/nvcc
    local before user
    before=$(fingerprint root && fingerprint site)
    for user in '' nobody; do
        RUN_AS=$user report 1 check --root root --bind site:/site
        assert_contains report.json 'Read-only file system'
        # As before Linux 5.12.
        exits 1 ${user:+as_user} strace -f --seccomp-bpf -o /dev/null -e mount_setattr -e inject=mount_setattr:error=ENOSYS \
            cucanary --root root --bind site:/site >output
        assert_contains output 'Read-only file system'
    done
    [ "$(fingerprint root && fingerprint site)" = "$before" ] || fail "the root was changed"
    umount root/open/mounted
}

only_loopback() {
    ip link add outer type veth peer name other || ip tuntap add outer mode tun
    printf '#!/bin/sh\necho "error: has" $(ip -brief link show up) "and $(ip -brief link show outer 2>&1)"\nexit 1\n' |
        install /dev/stdin root/usr/bin/nvcc
    for user in '' nobody; do
        RUN_AS=$user report 1 check --root root
        assert_contains report.json 'has lo '
        assert_contains report.json 'does not exist'
    done
}

sleepers() {
    grep -lsa '^sleep.4242' /proc/[0-9]*/cmdline
}

signal_leaves_nothing() {
    printf '#!/bin/sh\ntrap "" TERM\nsetsid sleep 4242 &\nsleep 4242\n' | install /dev/stdin root/usr/bin/nvcc
    mksquashfs root image.squashfs -quiet -no-progress
    local pid tries=0
    cucanary --root image.squashfs &
    pid=$!
    until [ -n "$(sleepers)" ]; do
        [ $((tries += 1)) -lt 600 ] || fail "the image's nvcc never ran"
        sleep 0.05
    done
    kill -TERM $pid
    exits 143 wait $pid
    [ -z "$(sleepers)" ] || fail "a process was left"
    assert_nothing_left
}

refusals() {
    report 2 fix --apply --root root
    assert_json '.error | contains("read-only")'
    report 2 explain --root root /etc/passwd
    report 2 check --root root --bind absent:/site
    report 2 check --root root --bind site:relative
    report 2 check --root root --env NO_VALUE
    mkdir mine && touch mine/notes
    report 2 fix --root root --out mine

    # In a user namespace of our own, the limit is ours to set.
    exits 3 unshare --user --map-root-user sh -c 'echo 0 >/proc/sys/user/max_user_namespaces &&
        exec setpriv --bounding-set -all --inh-caps -all cucanary --root image.squashfs --arch sm_80' 2>errors
    assert_contains errors 'namespaces are not allowed here (user.max_user_namespaces'
    assert_contains errors 'image.squashfs /opt/cucanary-static check --arch sm_80'

    # The ELF header of another CPU.
    printf '\x2b' | dd of=root/usr/bin/sh bs=1 seek=18 conv=notrunc status=none
    report 3 check --root root
    assert_json '.error | contains("another CPU")'
}

steps() {
    small_root root setsid ip
    nothing_is_written
    only_loopback
    signal_leaves_nothing
    refusals
}
