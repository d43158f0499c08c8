# shellcheck shell=bash disable=SC2016
# As root, another user's fragment is not merged, even if it is gone, or root's, by the time its path is looked at again.
toolkit=cuda-12.4
suite=wide
# shellcheck source=tests/support/proof.sh
. /opt/project/tests/support/proof.sh

# fix_while_renaming OPENING FROM TO ARGUMENT...
fix_while_renaming() {
    any_report env LD_PRELOAD="$PWD/rename_after_open.so" WATCHED_NAME=90-site.profile WATCHED_OPENING="$1" \
        RENAME_FROM="$2" RENAME_TO="$3" cucanary fix "${@:4}" --quick --mpi none
}

plant_fragment() {
    mkdir -p "$(dirname "$1")"
    echo 'INCLUDES += -DTHEIRS $(_SPACE_)' | install -o 65534 -m 644 /dev/stdin "$1"
}

assert_not_merged() {
    nvcc --dryrun x.cu 2>said.txt
    ! grep -qF -e -DTHEIRS said.txt || fail "another user's fragment was merged"
}

# The fragment may be read more than once, so it is swapped after each reading in turn.
in_a_fix_folder() {
    local fragment=/opt/fix/nvcc.profile.d/90-site.profile opening noticed=
    for ((opening = 1; ; opening++)); do
        rm -rf /opt/fix
        writer folder /opt/fix
        plant_fragment $fragment
        echo '# harmless' >/opt/roots
        fix_while_renaming $opening /opt/roots $fragment --out /opt/fix
        ! grep -rqF -e -DTHEIRS /opt/fix/real || fail "another user's fragment was merged"
        ! grep -qF 'changed while it was being read' report.json || noticed=yes
        [ ! -e /opt/roots ] || break
    done
    [ "$status" = 2 ] || fail_on_report "exit status $status, not 2"
    [ -n "$noticed" ] || fail "no swap between two readings was noticed"
}

# Here it vanishes after each reading in turn.
beside_the_profile() {
    local fragment=$TOOLKIT/bin/nvcc.profile.d/90-site.profile opening
    for ((opening = 1; ; opening++)); do
        plant_fragment "$fragment"
        fix_while_renaming $opening "$fragment" "$TOOLKIT/gone" --apply
        assert_not_merged
        [ ! -e "$fragment" ] || break
    done
    [ "$status" = 2 ] || fail_on_report "exit status $status, not 2"
}

steps() {
    build_shim rename_after_open
    in_a_fix_folder
    beside_the_profile
}
