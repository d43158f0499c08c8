# shellcheck shell=bash disable=SC2034
# The fix folder for an image, installed by the lines that `fix` prints, cures the user's build there.
suite=wide
needs=images
# shellcheck source=tests/support/images.sh
. /opt/project/tests/support/images.sh

image=$LAB/images/12.9

# Does what an engine would with COPY and ENV, and then runs a command in the result.
run_in_built_image() {
    local word line variables=(PATH=/usr/local/cuda/bin:/usr/bin:/bin) copies=()
    while read -r word line; do
        case $word in
        COPY) copies+=(--ro-bind "$PWD/${line% *}" "${line#* }") ;;
        ENV) variables+=("$(xargs <<<"$line")") ;;
        esac
    done <lines
    bwrap --overlay-src "$image" --tmp-overlay / --dev /dev --proc /proc "${copies[@]}" --ro-bind "$PROGRAMS" /src \
        --chdir /tmp env -i "${variables[@]}" "$@"
}

steps() {
    cp -a "$image" /tmp/image
    image=/tmp/image
    local before
    before=$(fingerprint "$image")
    touch lines
    ! logged run_in_built_image nvcc /src/kernel.cu || fail "the image is not broken"

    RUN_AS=nobody report 0 fix --root "$image" --out cuda-fix
    assert_json '.changed and .fixes[0].id == "glibc-c23-math-noexcept" and .folder == "/tmp/work/cuda-fix"'
    assert_json '.install.apptainer | index("    . /opt/cucanary/fix/env.sh")'
    jq -r '.fixes[].files[]' report.json | xargs ls
    ! grep -rE '/tmp/(work|image|cucanary-)' cuda-fix || fail "the folder names a path of the host"
    jq -r '.install.containerfile[]' report.json >lines
    run_in_built_image nvcc -rdc=true /src/nested.cu -lcudadevrt

    jq -r '.install.apptainer | .[1:index("%environment")][]' report.json | APPTAINER_ROOTFS=/tmp/rootfs sh -e
    diff -r --no-dereference cuda-fix /tmp/rootfs/opt/cucanary/fix

    RUN_AS=nobody report 0 fix --root "$image" --refresh cuda-fix
    assert_json '.changed == false'
    RUN_AS=nobody report 2 fix --refresh cuda-fix

    exits 7 cucanary exec --root "$image" --bind "$PROGRAMS:/src" -- \
        sh -c 'nvcc /src/kernel.cu -o /tmp/kernel && cat && exit 7' <<<'from the host' >output
    [ "$(cat output)" = 'from the host' ] || fail "the command's streams are not its own"
    exits 125 cucanary exec --no-fix --root "$image" -- true
    [ "$(fingerprint "$image")" = "$before" ] || fail "the image was changed"
    assert_nothing_left
}
