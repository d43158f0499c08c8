# shellcheck shell=bash disable=SC2034
# A root packed by tar or cpio is examined like its folder. No archive fills the disk, or writes outside its own folder.
# shellcheck source=tests/support/images.sh
. /opt/project/tests/support/images.sh

# As Warewulf packs a node's image.
pack_cpio() {
    (cd "$1" && find . | cpio --quiet -o -H newc)
}

each_form() {
    add_nvcc root/opt/cuda/real
    ln -s /opt/cuda/real root/opt/cuda/bin
    echo 'export PATH=/opt/cuda/bin:/bin PATCH=9' >root/etc/profile
    mkdir -p root/locked/inner root/dev && touch root/locked/inner/file && chmod 555 root/locked/inner root/locked
    ln root/usr/bin/cat root/usr/bin/same
    mknod root/dev/null c 1 3
    (cd root && tar -cf ../export.tar -- *)
    tar -C root -czf root.tgz .
    zstd -q export.tar -o 'with: colon'
    pack_cpio root >node.img
    gzip -1k node.img
    xz -0k node.img
    local image
    for image in export.tar root.tgz 'with: colon' node.img node.img.gz node.img.xz; do
        assert_nvcc "$image" /opt/cuda/bin/nvcc 9
    done
    report 0 probe --root node.img.gz
    for image in root.tgz node.img node.img.gz; do
        head -c 300000 $image >short
        report 2 probe --root short
        assert_json '.error | contains("cut short")'
    done
}

# Some names are absolute, some climb, and some pass through a link.
stays_in_its_folder() {
    mkdir -m 777 /opt/outside beside
    ln -s /opt/outside root/door
    touch /opt/outside/file beside/file
    local names=(door door/file /opt/outside/file ../../../../tmp/work/beside/file) name image user
    for name in 1 2 3; do
        (cd root && printf '%s\n' etc door "${names[name]}" | cpio --quiet -o -H newc) >astray$name.cpio
        tar -C root -Pcf astray$name.tar etc door "${names[name]}"
    done
    rm /opt/outside/file beside/file root/door
    for image in astray*; do
        for user in '' as_user; do
            $user cucanary probe --root "$image" >/dev/null 2>&1 || true
            [ -z "$(find /opt/outside beside -mindepth 1)" ] || fail "$image wrote outside its folder"
        done
    done
    report 2 probe --root astray1.cpio
    assert_json '.error | contains("Read-only file system")'
}

leaves_room() {
    mkdir /opt/small
    mount -t tmpfs -o size=100m tmpfs /opt/small
    truncate -s 120M root/large
    tar -C root -c . | zstd -q1 >large.tar
    TMPDIR=/opt/small exits 3 strace -f --seccomp-bpf -e write -Z -o failed cucanary --root large.tar 2>errors
    assert_contains errors "no room in '/opt/small'"
    ! grep ENOSPC failed || fail "the disk was filled"
    [ -z "$(ls -A /opt/small)" ] || fail "something was left"
    TMPDIR=/opt/small report 0 probe --root root.tgz
}

steps() {
    small_root root
    each_form
    stays_in_its_folder
    leaves_room
    rm /usr/bin/cpio
    report 3 check --root node.img
    assert_json '.error | contains("needs cpio")'
    assert_nothing_left
}
