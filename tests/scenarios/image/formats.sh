# shellcheck shell=bash disable=SC2034
# Each format gives its files and its own environment, without root. Shown on a small root, by `probe`.
needs=apptainer
# shellcheck source=tests/support/images.sh
. /opt/project/tests/support/images.sh

other_machines() {
    # A stand-in for RHEL 8's unsquashfs, which has no -o.
    install /dev/stdin /usr/local/bin/unsquashfs <<'END'
#!/bin/sh
case " $* " in *' -o '*) echo "SYNTAX: $0 [options] filesystem" >&2 && exit 1 ;; esac
exec /usr/bin/unsquashfs "$@"
END
    assert_nvcc image.sif /opt/cuda/bin/nvcc 7
    rm /usr/local/bin/unsquashfs
    assert_json 'all(.findings[]; .id != "image-overlay-not-examined")'

    cp image.sif overlay.sif
    PATH=$LAB/apptainer/bin:$PATH apptainer -q overlay create --size 64 overlay.sif
    report 3 probe --root overlay.sif
    assert_json '.verdict == null and .facts.nvcc.version == "12.4.7"'
    assert_finding image-overlay-not-examined warning

    mv /etc/containers/policy.json .
    report 3 check --root docker.tar
    assert_json '.error | contains("cannot load a trust policy")'
    echo '{"default": [{"type": "reject"}]}' >/etc/containers/policy.json
    report 3 check --root docker.tar
    assert_json '.error | contains("allow local docker-archive images")'
    mv policy.json /etc/containers/
}

several_entries() {
    skopeo copy -q oci:layout:tag oci:layout:second
    jq '.manifests += [.manifests[0] | .digest = "sha256:" + "0" * 64 | .platform = {os: "linux", architecture: "s390x"}]' \
        layout/index.json >index.json
    cp index.json layout/
    tar -C layout -cf several.tar .
    assert_nvcc layout /opt/cuda/bin/nvcc 7
    assert_nvcc several.tar /opt/cuda/bin/nvcc 7
    jq 'del(.manifests[].platform)' index.json >layout/index.json
    report 2 check --root layout
    assert_json '.error | contains("holds several images (tag, second, ")'
}

steps() {
    export HOST_ONLY=1
    small_root base
    add_nvcc base/opt/cuda/bin
    # Red Hat's images have folders that their owner cannot write to.
    mkdir -p base/locked/inner && touch base/locked/inner/file && chmod 555 base/locked/inner base/locked
    touch base/etc/deleted
    mkdir -p upper/etc && touch upper/etc/.wh.deleted
    docker_archive docker.tar 'PATH=/opt/cuda/bin:/bin PATCH=7' base upper
    gzip -c docker.tar >'with: colon.tgz'
    skopeo copy -q docker-archive:docker.tar oci:layout:tag
    skopeo copy -q --dest-compress-format zstd docker-archive:docker.tar oci-archive:zstd.tar
    PATH=$LAB/apptainer/bin:$PATH apptainer -q build image.sif docker-archive:docker.tar
    chmod -R a+rX .
    local image
    for image in docker.tar 'with: colon.tgz' layout zstd.tar image.sif; do
        assert_nvcc "$image" /opt/cuda/bin/nvcc 7
    done
    assert_nvcc docker.tar /opt/cuda/bin/nvcc 8 --env PATCH=8

    other_machines
    several_entries

    rm base/etc/deleted
    echo 'PATCH="9"' >base/etc/environment
    echo 'export PATH=/opt/cuda/bin:/bin' >base/etc/profile
    mksquashfs base image.squashfs -quiet -no-progress -p 'etc/null c 666 0 0 1 3'
    assert_nvcc image.squashfs /opt/cuda/bin/nvcc 9
    # In the jail, root cannot make the device either.
    report 0 probe --root image.squashfs

    # An absolute link, and a mount point that the image lacks, both stay inside.
    add_nvcc site/bin
    ln -s /usr/share/site base/opt/link
    assert_nvcc base /usr/share/site/cuda/bin/nvcc 9 --bind site:/opt/link/cuda --nvcc /usr/share/site/cuda/bin/nvcc
    [[ ! -e base/usr/share && ! -e /usr/share/site ]] || fail "a mount point was left"

    head -c 100000 image.squashfs >short.squashfs
    head -c 100000 docker.tar >short.tar
    head -c 5000 image.sif >short.sif
    tar -cf plain.tar base
    mkdir empty
    for image in short.squashfs short.tar short.sif plain.tar empty absent docker://debian /etc/passwd; do
        report 2 check --root "$image"
        assert_json ".error | contains(\"$image\")"
    done
    assert_nothing_left

    rm /usr/bin/umoci /usr/bin/unsquashfs
    report 3 check --root docker.tar
    assert_json '.error | contains("needs umoci")'
    report 3 check --root image.sif
    assert_json '.error | contains("needs unsquashfs")'
}
