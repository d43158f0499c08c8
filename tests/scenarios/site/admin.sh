# shellcheck shell=bash disable=SC2016,SC2119
# An admin's whole way, by the very commands of docs/site.md: survey, mend, publish, and gate the next image.
suite=wide
needs='cuda-12.4 cuda-13.2 trixie'
# shellcheck source=tests/support/site.sh
. /opt/project/tests/support/site.sh

# step HEADING: runs the code block under it.
step() {
    local commands
    commands=$(recipe "$1" site.md)
    [ -n "$commands" ] || fail "docs/site.md has no step '$1'"
    bash -ec "$commands"
}

# A login shell of a user without root.
user_builds() {
    as_user env -i HOME=/home/user PATH=/usr/bin:/bin bash -lc \
        "cd && module load $1 && nvcc -rdc=true $PROGRAMS/nested.cu -lcudadevrt"
}

log_in() {
    local profile
    for profile in /etc/profile.d/z*.sh; do
        # shellcheck source=/dev/null
        . "$profile"
    done
}

steps() {
    install_toolkit cuda-12.4 12.4
    install_toolkit cuda-13.2 13.2
    # These toolkits are links into the lab, and an image is shown only the folders that modules name.
    local release
    for release in 12.4 13.2; do
        lua_module $APPS/modules/CUDA/$release cuda-$release 'setenv("CUDA_HOME", root)' "setenv('FILES', '$LAB/cuda-$release')"
    done
    sed -i /^INCLUDES/d $APPS/cuda-13.2/bin/nvcc.profile
    echo "export MODULEPATH=$APPS/modules" >/etc/profile.d/z-site.sh
    start_modules lua
    log_in
    mkdir -p /opt/images
    ln -s "$LAB/trixie" /opt/images/next

    step '1. Survey'
    cp survey.json report.json
    assert_cell CUDA/13.2 '.verdict == "fail" and .fixable'
    assert_cell CUDA/12.4 '.verdict == "pass"'
    ! user_builds CUDA || fail "the fault does not break a user's build"

    step '2. Mend'
    step '3. Publish'
    user_builds CUDA
    cp accepted.json report.json
    assert_json '[.cells[].verdict] == ["pass", "pass"]'
    assert_contains stacks.html 'module load CUDA/13.2'

    exits 1 step '4. Gate the next image' >gate.txt
    cat gate.txt
    [ "$(grep -i broke gate.txt | grep -o 'CUDA/[0-9.]*' | sort -u)" = CUDA/12.4 ] || fail "it does not name just CUDA/12.4"
    log_in
    ! builds_in_trixie 'module load CUDA/12.4' || fail "the stack that broke builds in the image"
    builds_in_trixie 'module load CUDA/13.2'
}
