# shellcheck shell=bash
# Every file system call of writing a fix folder fails in turn, and the writer is killed at each that writes.
suite=wide
steps() {
    chmod 755 .
    local sweep=(/opt/project/tests/sweep/sweep --watch "$PWD/fix")
    "${sweep[@]}" --whole . writer folder "$PWD/fix" 1

    echo 'INCLUDES += -DSITE' >fix/nvcc.profile.d/90-site.profile
    mkdir fix/notes && echo "the site's own" >fix/notes/why
    chmod 2775 fix
    "${sweep[@]}" --whole . writer folder "$PWD/fix" 2
    "${sweep[@]}" --no-exchange --start RENAME_EXCHANGE --needs "$PWD/fix/real/nvcc.profile" /files/ \
        writer folder "$PWD/fix" 1
    assert_contains fix/notes/why "the site's own"
    test "$(stat -c %a fix)" = 2775

    # A folder that was made for us, as a mount point is, is filled in place.
    rm -r fix && mkdir fix
    "${sweep[@]}" --only '^(mkdir|rename|unlink|rmdir)' writer folder "$PWD/fix" 1
}
